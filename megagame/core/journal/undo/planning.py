"""Undoes an entry, with whatever the journal shows to depend on it."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from django.db import transaction

from megagame.core.journal.undo import inverse
from megagame.core.journal.undo.rows import Cell, cells_of
from megagame.core.kit import ledger
from megagame.core.kit.command import deadlines_only
from megagame.core.kit.errors import Refused
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Fault
from megagame.core.models import Entry, Line, recording

# Taking one thing away can break another invariant, but such chains are short.
LONGEST_CHAIN = 8
# What every entry that opens a phase is taken to write.
PHASE: Cell = ("", "phase")


def check_undoable(act: Act, entry: Entry) -> None:
    if entry.undone:
        raise Refused("That has already been undone.")
    command = act.system.commands.get(entry.command)
    if command is None or command.final:
        raise Refused(command.final if command else "That isn't something that can be undone.")


def undo(act: Act, entry: Entry) -> list[Entry]:
    """Returns all that has gone, newest first."""
    check_undoable(act, entry)
    faults: Sequence[str] = [inverse.MOVED_ON]
    may_go_alone = not _is_an_earlier_phase(entry)
    if may_go_alone and not (faults := _attempt(act, [entry], set())):
        return [entry]
    # What was wrong already is no reason to refuse. That is rare, so it is looked for only now.
    known_faults = set(inverse.broken_invariants(act))
    if may_go_alone and known_faults and not (faults := _attempt(act, [entry], known_faults)):
        return [entry]
    since, chosen = Since(entry), [entry]
    for tries in range(LONGEST_CHAIN):
        wider = since.with_dependents(chosen)
        if wider == chosen:
            wider = since.with_dependents([*chosen, *since.to_blame(faults, chosen)])
        if wider == chosen and (tries or not since.loose_ends):
            break
        chosen = wider
        _check_none_is_final(act, chosen)
        if not (faults := _attempt(act, chosen, known_faults, since.loose_ends)):
            return chosen
    raise Refused(f"Later play depends on it. If it were undone: {faults[0]}")


def _is_an_earlier_phase(entry: Entry) -> bool:
    """Phases go back in order, even where the clock happens to read as this one left it."""
    later = Entry.objects.filter(game=entry.game_id, number__gt=entry.number, undone=False)
    return bool(entry.opened) and later.exclude(opened="").exists()


def _attempt(
    act: Act, entries: list[Entry], known_faults: set[str], excused: Collection[Cell] = ()
) -> Sequence[str]:
    try:
        with transaction.atomic():
            inverse.reverse(act, entries, known_faults, excused)
    except inverse.Blocked as blocked:
        recording.current().rolled_back()
        act.reshape()
        return blocked.faults
    return ()


def _check_none_is_final(act: Act, entries: list[Entry]) -> None:
    """What only a deadline gives is final by itself, and still goes with whatever led to it."""
    for entry in entries:
        command = act.system.commands.get(entry.command)
        if command and command.final and command.who is not deadlines_only:
            raise Refused(
                f"Later play depends on it, and #{entry.number} can't be undone: {entry.summary}"
            )


class Since:
    """An entry, and those after it that still stand."""

    def __init__(self, entry: Entry) -> None:
        log = Entry.objects.filter(game=entry.game_id, number__gte=entry.number)
        everything = list(log.order_by("number"))
        ids = {each.pk for each in everything}
        # An undo of something since, and that something, cancel out.
        cancelled = {
            each
            for each in everything[1:]
            if each.undone or (each.flips and each.flips.keys() <= ids)
        }
        # But for what the undo then added: the pause after a rewind, or a minute on the clock.
        self.loose_ends = cells_of(c for each in cancelled if each.flips for c in each.changes)
        self.lines = Line.objects.filter(entry__in=log)
        paid = set(self.lines.values_list("entry", flat=True))
        self.standing = [
            each
            for each in everything
            if each == entry or (each not in cancelled and (each.changes or each.pk in paid))
        ]
        self.cells = {
            each: cells_of(each.changes) | ({PHASE} if each.opened else set())
            for each in self.standing
        }

    def with_dependents(self, chosen: Collection[Entry]) -> list[Entry]:
        """Add each entry that wrote a field which those wrote, or used a row which they made."""
        wanted, found = set(chosen), []
        written: set[Cell] = set()
        made: set[str] = set()
        for entry in self.standing:
            if (
                entry in wanted
                or not written.isdisjoint(self.cells[entry])
                or any(topic.partition(":")[2] in made for topic in entry.topics)
            ):
                found.append(entry)
                written |= self.cells[entry]
                made |= {each["id"] for each in entry.changes if each["before"] is None}
        return found[::-1]

    def to_blame(self, faults: Sequence[str], chosen: Collection[Entry]) -> Iterator[Entry]:
        rest = sorted(set(self.standing) - set(chosen), key=lambda each: each.number)
        rows = {pk for fault in faults if isinstance(fault, Fault) for pk in fault.rows}
        yield from (each for each in rest if any(c["id"] in rows for c in each.changes))
        for fault in faults:
            if isinstance(fault, ledger.OutOfRange):
                yield from self._spending(fault, rest)

    def _spending(self, fault: ledger.OutOfRange, rest: list[Entry]) -> Iterator[Entry]:
        """The latest entries that pushed the number that way, as many as make up the gap."""
        moved: Counter[str] = Counter()
        for line in self.lines.filter(holder=fault.holder_id, tracker=fault.tracker):
            moved[line.entry_id] += line.delta
        gap = fault.by
        for entry in reversed(rest):
            if gap * fault.by > 0 and moved[entry.pk] * fault.by > 0:
                gap -= moved[entry.pk]
                yield entry
