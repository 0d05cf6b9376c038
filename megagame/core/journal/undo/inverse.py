"""Reverses journal entries, whatever commands made them."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from megagame.core.journal.undo.rows import Cell, Reversal
from megagame.core.kit import ledger
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Fault
from megagame.core.models import Entry, Line, kept_sql
from megagame.core.models.recording import batches

MOVED_ON = "What it changed has changed again since."


class Past(NamedTuple):
    """As much of an entry as it takes to mark it undone. A rewind reads thousands."""

    pk: str
    flips: dict[str, bool]
    undone: bool


class Blocked(Exception):
    """Reversing these alone would lose later play, or break the game."""

    def __init__(self, faults: Sequence[str]) -> None:
        self.faults = faults


def broken_invariants(scene: Scene) -> list[str]:
    return [fault for check in scene.system.invariants for fault in check(scene)]


class Marks:
    """Which entries count as undone once these, given newest first, are taken back."""

    def __init__(self, act: Act, entries: Sequence[Entry | Past]) -> None:
        ids = list({pk for entry in entries for pk in entry.flips})
        self.now = {entry.pk: entry.undone for entry in entries}
        for some in batches(ids):
            self.now |= Entry.objects.filter(pk__in=some).values_list("pk", "undone")
        self.act, self.then, self.moved_on = act, dict(self.now), False
        for entry in entries:
            self.moved_on |= any(self.then[pk] != undone for pk, undone in entry.flips.items())
            self.then |= {entry.pk: True} | {pk: not undone for pk, undone in entry.flips.items()}

    def forget(self, deleted: Iterable[str]) -> None:
        for pk in deleted:
            del self.then[pk]

    def write(self) -> None:
        """The act's own entry remembers them, for undoing it in its turn."""
        flips = {pk: undone for pk, undone in self.then.items() if undone != self.now[pk]}
        kept_sql.update_many(Entry, "undone", ["id"], [(flag, pk) for pk, flag in flips.items()])
        self.act.entry.flips = flips


def restore(act: Act, rows: Reversal, lines: Iterable[Line]) -> ledger.Reversed:
    """Put rows back as they were, and post the lines' opposites."""
    numbers = ledger.Reversed(act, lines)
    rows.write()
    act.reshape()
    numbers.write()
    return numbers


def reverse(
    act: Act, entries: Sequence[Entry], known_faults: Collection[str], excused: Collection[Cell]
) -> None:
    """Newest first. If it raises Blocked, the caller must roll back what it has written."""
    changes = [change for each in entries for change in reversed(each.changes)]
    rows, marks = Reversal(changes, excused), Marks(act, entries)
    if rows.moved_on or marks.moved_on:
        raise Blocked([Fault(MOVED_ON, *rows.moved_on)])
    if clashes := set(rows.clashes(act.game)):
        raise Blocked([Fault(MOVED_ON, *clashes)])
    numbers = restore(act, rows, lines_of(entries))
    faults = [*numbers.faults(), *broken_invariants(act)]
    if new := [fault for fault in faults if fault not in known_faults]:
        raise Blocked(new)
    marks.write()
    for entry in entries:
        if entry.moved_time:
            act.set_time(entry.time)
    for rearm in act.system.rearm:
        rearm(act)


def lines_of(entries: Sequence[Entry]) -> list[Line]:
    """Newest first."""
    return [line for some in batches(entries) for line in Line.objects.filter(entry__in=some)]
