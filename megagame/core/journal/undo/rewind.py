"""Puts the whole game back to just after an entry, by running the journal backwards."""

from django.db.models import F, Sum

from megagame.core.journal.undo import inverse
from megagame.core.kit.scene import Act
from megagame.core.models import Entry, Line, Receipt, kept_sql


def rewind(act: Act, point: Entry, forget: bool = False) -> None:
    """With `forget`, the later entries are deleted, and no lines are left to show for it."""
    later = Entry.objects.filter(game=act.game, number__gt=point.number)
    entries = [inverse.Past(*row) for row in later.values_list(*inverse.Past._fields)]
    moved = Line.objects.filter(entry__in=later).order_by().values_list("holder", "tracker")
    reason = f"Everything since {point.opened} began"
    lines = [
        Line(holder_id=holder, tracker=tracker, before=0, after=total, reason=reason)
        for holder, tracker, total in moved.annotate(total=Sum(F("after") - F("before")))
    ]
    inverse.restore(act, inverse.reversal_of(entries), lines)
    marks = inverse.Marks(act, entries)
    if forget:
        ids = [each.pk for each in entries]
        kept_sql.delete_many(Line, "entry", [act.entry.pk, *ids])
        kept_sql.delete_many(Receipt, "entry", ids)
        kept_sql.delete_many(Entry, "id", ids)
    marks.write()
    act.set_time(point.time)
