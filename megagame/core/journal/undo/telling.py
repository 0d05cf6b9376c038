"""An undo in words: for Control beforehand, and for the players concerned after."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from django.core.exceptions import ObjectDoesNotExist

from megagame.core.journal.undo.inverse import lines_of
from megagame.core.journal.undo.rows import model_of
from megagame.core.kit import notices, numbers
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Told
from megagame.core.kit.words import signed
from megagame.core.models import (
    Announcement,
    Balance,
    Clock,
    Entry,
    GameRow,
    Holder,
    HouseRule,
    Seat,
    recording,
)
from megagame.core.models.recording import Change


def _pairs(changes: Sequence[Change]) -> Iterator[list[GameRow | None]]:
    """Each row before the undo and after it, whichever of them is in the database now."""
    ids = defaultdict(list)
    for change in changes:
        ids[model_of(change)].append(change["id"])
    stored = {row["id"]: row for model in ids for row in recording.stored(model, ids[model])}
    for change in changes:
        yield [
            None if side is None else model_of(change)(**stored.get(change["id"], {}) | side)
            for side in (change["before"], change["after"])
        ]


def _kernel(scene: Scene, now: GameRow | None, then: GameRow | None) -> Iterator[Told]:
    match now, then:
        case Clock(), Clock() if (now.turn, now.phase) != (then.turn, then.phase):
            yield Told(f"It is {scene.system.moment(then.turn, then.phase)} again.")
        case Clock(), Clock() if now.status != then.status:
            yield Told(f"The clock is {then.status} again.")
            if now.nothing_is_secret:
                yield Told("The books close, but everyone may have read them.", secret=True)
        case Announcement(), None:
            yield Told(f"{now.to} may have read: {now.text}", secret=True)
        case HouseRule(), _:
            setting = scene.system.setting(now.name)
            yield Told(f"“{setting.label}” goes back to {getattr(then, 'value', setting.default)}.")
        case Seat(), None:
            yield Told(f"{now} leaves the game.")
        case None, Seat():
            yield Told(f"{then} is back in the game.")


def _net(entries: Sequence[Entry]) -> Counter[tuple[str, str]]:
    net: Counter[tuple[str, str]] = Counter()
    for line in reversed(lines_of(entries)):
        net[line.holder_id, line.tracker] -= line.delta
    return net


def in_words(scene: Scene, entries: Sequence[Entry], changes: Sequence[Change]) -> list[Told]:
    """`changes` are the undo's own."""
    told = []
    net = _net(entries)
    holders = Holder.objects.exclude(kind=Holder.BANK).in_bulk({pk for pk, _ in net})
    for (pk, name), delta in net.items():
        if delta and (holder := holders.get(pk)):
            tracker = scene.system.tracker(name)
            owners = numbers.owners(scene, holder, tracker)
            told.append(Told(f"{holder}: {tracker.moved(delta)}.", owners))
    for now, then in _pairs(changes):
        # What it points at may itself be coming or going, and is then told of in its own right.
        with suppress(ObjectDoesNotExist):
            told += [*_kernel(scene, now, then), *scene.system.narrate(now, then)]
    return list({(each.text, *each.to): each for each in told}.values())


def debts(scene: Scene, entries: Sequence[Entry]) -> Iterator[str]:
    """Once these have been undone: the numbers that this has taken below zero, or further."""
    net = _net(entries)
    owing = Balance.objects.filter(holder__in={pk for pk, _ in net}, value__lt=0)
    for each in owing.exclude(holder__kind=Holder.BANK).select_related("holder"):
        if net[each.holder_id, each.tracker] < 0:
            tracker = scene.system.tracker(each.tracker)
            owed = f"{signed(tracker.shown(each.value))} {tracker.label_after(each.value)}"
            yield f"{each.holder} would have {owed}."


def tell(act: Act, entries: Sequence[Entry]) -> None:
    if any(each.moved_time for each in entries):
        return  # A rewind is everyone's business, and its undoing is announced as a whole.
    words: dict[Seat, list[str]] = defaultdict(list)
    for seat in Seat.objects.filter(pk__in=[entry.seat_id for entry in entries]):
        words[seat] = ["That includes something that you did."]
    for each in in_words(act, entries, recording.current().close()):
        for seat in each.to:
            words[seat].append(each.text)
    for seat, lines in words.items():
        if not seat.is_control:
            with notices.for_good():
                notices.tell(act, seat, " ".join(["Control has undone some play.", *lines[:8]]))
