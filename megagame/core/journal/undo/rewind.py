"""Puts the whole game back to just after an entry, by running the journal backwards."""

from collections import Counter

from django.db.models import F, Sum

from megagame.core.journal.undo import inverse
from megagame.core.journal.undo.rows import Reversal
from megagame.core.kit.scene import Act, Scene
from megagame.core.models import Entry, Line, Receipt, kept_sql
from megagame.core.models.recording import Change


class Stretch:
    """The journal since an entry, boiled down. Read it before the lock: a rewind tops it up."""

    def __init__(self, scene: Scene, point: Entry) -> None:
        self.point, self.seen = point, point.number
        # Oldest first.
        self.entries: list[inverse.Past] = []
        # By row, one change that stands for all of its changes.
        self.net: dict[str, Change] = {}
        self.moved: Counter[tuple[str, str]] = Counter()
        self.read_on(scene)

    def read_on(self, scene: Scene) -> None:
        later = Entry.objects.filter(game=scene.game, number__gt=self.seen)
        for changes, *past in later.reverse().values_list("changes", *inverse.Past._fields):
            self.entries.append(inverse.Past(*past))
            for change in changes:
                self._fold(change)
        lines = Line.objects.filter(entry__in=later).order_by().values_list("holder", "tracker")
        for holder, tracker, total in lines.annotate(total=Sum(F("after") - F("before"))):
            self.moved[holder, tracker] += total
        self.seen = scene.game.entries

    def _fold(self, change: Change) -> None:
        net = self.net.setdefault(change["id"], change)
        if net["before"] is not None and change["before"]:
            net["before"] = change["before"] | net["before"]
        # A rewind asks only whether the row is there.
        net["after"] = None if change["after"] is None else {}
        if net["before"] is None and net["after"] is None:
            del self.net[change["id"]]


def rewind(act: Act, stretch: Stretch, forget: bool = False) -> None:
    """With `forget`, the later entries are deleted, and no lines are left to show for it."""
    stretch.read_on(act)
    reason = f"Everything since {stretch.point.opened} began"
    lines = [
        Line(holder_id=holder, tracker=tracker, before=0, after=total, reason=reason)
        for (holder, tracker), total in stretch.moved.items()
    ]
    inverse.restore(act, Reversal([*reversed(stretch.net.values())]), lines)
    marks = inverse.Marks(act, stretch.entries[::-1])
    if forget:
        ids = [each.pk for each in stretch.entries]
        kept_sql.delete_many(Line, "entry", [act.entry.pk, *ids])
        kept_sql.delete_many(Receipt, "entry", ids)
        kept_sql.delete_many(Entry, "id", ids)
        marks.forget(ids)
    marks.write()
    act.set_time(stretch.point.time)
