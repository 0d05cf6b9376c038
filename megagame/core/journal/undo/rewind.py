"""Puts the whole game back to just after an entry, by running the journal backwards."""

from django.db.models import F, Sum

from megagame.core.journal.undo import inverse
from megagame.core.kit.scene import Act
from megagame.core.models import Entry, Line


def rewind(act: Act, point: Entry) -> None:
    later = Entry.objects.filter(game=act.game, number__gt=point.number)
    entries = list(later.only("changes", "flips", "undone"))
    moved = Line.objects.filter(entry__in=later).order_by().values_list("holder", "tracker")
    reason = f"Everything since {point.opened} began"
    lines = [
        Line(holder_id=holder, tracker=tracker, before=0, after=total, reason=reason)
        for holder, tracker, total in moved.annotate(total=Sum(F("after") - F("before")))
    ]
    inverse.restore(act, inverse.reversal_of(entries), lines)
    inverse.Marks(act, entries).write()
    act.set_time(point.time)
