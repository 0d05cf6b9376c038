"""Finds the later entries that must go if one is undone."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from megagame.core import recording
from megagame.core.errors import Refused
from megagame.core.models import Entry, Game
from megagame.core.scene import Act
from megagame.core.transactions import rehearsed
from megagame.core.undo import inverse

# How many later entries are tried, when only an invariant says that something is in the way.
MOST_TRIED = 30


@dataclass
class Plan:
    # Newest first.
    entries: list[Entry]
    faults: list[str] = field(default_factory=list)
    tangled: bool = False

    @property
    def badness(self) -> tuple[bool, int]:
        return self.tangled, len(self.faults)


def check_undoable(act: Act, entry: Entry) -> None:
    if entry.undone:
        raise Refused("That has already been undone.")
    command = act.system.commands.get(entry.command)
    if command is None or command.final:
        raise Refused(command.final if command else "That isn't something that can be undone.")


@contextmanager
def rehearsal(act: Act) -> Iterator[Act]:
    """An act of its own on a locked game. All that it does is taken back."""
    with rehearsed(), recording.record():
        yield Act(Game.objects.get(pk=act.game.pk), act.seat)


def _attempt(act: Act, entries: list[Entry]) -> Plan:
    with rehearsal(act) as trial:
        try:
            inverse.reverse(trial, entries)
        except inverse.Blocked as blocked:
            return Plan(entries, blocked.faults, blocked.tangled)
    return Plan(entries)


def _mentions(entry: Entry) -> set[str]:
    return {topic.partition(":")[2] for topic in entry.topics} - {""}


def _with_dependents(chosen: set[Entry], later: list[Entry]) -> list[Entry]:
    """Add each entry that wrote a field which those wrote, or used a row which they made."""
    written: dict[str, set[str]] = defaultdict(set)
    made: set[str] = set()
    found = []
    for entry in later:
        fields = {
            each["id"]: {*(each["after"] or each["before"] or ())} - inverse.model_of(each).rearmed
            for each in entry.changes
        }
        if (
            entry in chosen
            or made & _mentions(entry)
            or any(written[pk] & fields[pk] for pk in fields)
        ):
            found.append(entry)
            made |= {each["id"] for each in entry.changes if each["before"] is None}
            for pk in fields:
                written[pk] |= fields[pk]
    return found[::-1]


def plan(act: Act, entry: Entry) -> Plan:
    check_undoable(act, entry)
    if not (alone := _attempt(act, [entry])).faults:
        return alone

    since = list(Entry.objects.filter(game=act.game, number__gte=entry.number).order_by("number"))
    ids = {each.pk for each in since}
    # An undo of something since, and that something, cancel out.
    later = [
        each
        for each in since
        if each == entry or not (each.undone or (each.flips and each.flips.keys() <= ids))
    ]
    best = _attempt(act, _with_dependents({entry}, later))

    related = _mentions(entry)
    likeliest = sorted(later, key=lambda each: (-len(related & _mentions(each)), -each.number))
    for other in [each for each in likeliest if each not in best.entries][:MOST_TRIED]:
        if not best.faults:
            break
        trial = _attempt(act, _with_dependents({*best.entries, other}, later))
        best = trial if trial.badness < best.badness else best
    return best
