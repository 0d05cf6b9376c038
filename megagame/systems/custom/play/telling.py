"""Whoever is affected is told, once for each command."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from itertools import islice

from megagame.core.kit.audiences import PUBLIC
from megagame.core.kit.notices import notify_each
from megagame.core.kit.scene import Act
from megagame.core.kit.words import listed, whose
from megagame.systems.custom.formulas.board import Move, Thing
from megagame.systems.custom.formulas.lexicon import Measure
from megagame.systems.custom.play.seeing import Sight, keys_of, owner_key

MOST_SAID, MOST_TEXT = 8, 2500
UNEXPLAINED = "Nobody says why"


def net(moves: Iterable[Move]) -> Counter[tuple[Thing, Measure]]:
    found: Counter[tuple[Thing, Measure]] = Counter()
    for each in moves:
        found[each.thing, each.measure] += each.delta
    return found


def change(thing: Thing, measure: Measure, delta: int, now: int | None = None) -> str:
    """With `now`, it doesn't say what the number was."""
    tracker = measure.tracker
    what = tracker.moved(delta) if now is None else f"{tracker.label}: {tracker.said(now)}"
    return f"{whose(thing)} {what}"


def some(things: list[str]) -> str:
    return listed([*things[:MOST_SAID], *["more"] * (len(things) > MOST_SAID)])


class News:
    def __init__(self) -> None:
        self._told: dict[tuple[str, str, str], None] = {}
        # Those who have an order's result already.
        self.spared: set[str] = set()

    def tell(self, key: str, text: str, link: str = "") -> None:
        if key and text.strip():
            self._told[key, text[:MOST_TEXT], link] = None

    def mark(self) -> int:
        return len(self._told)

    def heard(self, mark: int, keys: Container[str], hush: Container[str]) -> list[str]:
        """What these have been told since the mark. Those to `hush` are then sent none of it."""
        lately = [each for each in islice(self._told, mark, None) if each[0] in keys]
        for each in (it for it in lately if it[0] in hush):
            del self._told[each]
        return [text for _, text, _ in lately]

    def of_numbers(self, sight: Sight, moves: list[Move], taken: Container[Thing]) -> None:
        """A place's new owner isn't told how its numbers moved, which would say what they were."""
        changes: dict[str, list[str]] = defaultdict(list)
        causes: dict[str, dict[str, None]] = defaultdict(dict)
        told = set()
        for (thing, measure), delta in net(moves).items():
            is_wanted = delta and owner_key(thing) not in self.spared and thing not in taken
            if is_wanted and sight.sees(keys_of(thing), thing, measure.tracker.name):
                changes[owner_key(thing)].append(change(thing, measure, delta))
                told.add((thing, measure))
        for each in (it for it in moves if (it.thing, it.measure) in told):
            causes[owner_key(each.thing)][UNEXPLAINED if each.veiled else each.reason] = None
        for key, said in changes.items():
            self.tell(key, f"{some([*causes[key]])}: {some(said)}.", "numbers/panel-statement")

    def of_owner(self, place: Thing, was: Thing | None) -> None:
        for team in filter(None, (was, place.side)):
            self.tell(team.key, f"{place} now belongs to {place.side or 'nobody'}.", "map")

    def send(self, act: Act) -> None:
        notify_each(act, self._told)
        act.news += (text for key, text, _ in self._told if key == PUBLIC)
        self._told = {}
