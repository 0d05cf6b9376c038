"""A game's holders and numbers in memory, where effects can be tried and taken back."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import floor
from typing import Any, NamedTuple

from megagame.systems.custom.formulas.lexicon import (
    SEAT,
    WORLD,
    Face,
    Group,
    Measure,
    Named,
    Number,
    family,
)

# Things counted, and derived numbers worked out, for one holder's rule or one order.
MOST_STEPS = 200_000
# What a formula may read of a thing, besides its numbers. No tracker's name has a space.
CARDS, EXISTS = "its cards", "that it exists"


class Snag(Exception):
    """A formula can't be worked out, as things stand."""


@dataclass(eq=False, slots=True)
class Thing:
    """A holder. `side` is a seat's team, a place's owner, or a team itself."""

    id: str
    named: Named
    side: "Thing | None" = None
    # The audience key of the seat or the team that it is.
    key: str = ""
    near: "Sequence[Thing]" = ()
    # For a place that not everybody sees: those to whom it has been revealed.
    known_to: frozenset[str] | None = None
    sort: str = field(init=False)
    family: str = field(init=False)

    def __post_init__(self) -> None:
        self.sort, self.family = self.named.sort, family(self.named.sort)

    def __str__(self) -> str:
        return self.named.name


# Something that not everybody may know: a thing, and one of its trackers, CARDS or EXISTS.
Fact = tuple[Thing, str]
# Dice: given how many and their sides, the total.
Roller = Callable[[int, int], int]


class Move(NamedTuple):
    thing: Thing
    measure: Measure
    delta: int
    reason: str
    working: str
    secrets: frozenset[Fact]
    # Its reason would say who has a hidden role.
    veiled: bool = False


class Deed(NamedTuple):
    """An effect on something other than a number. It is plain data, so that it can be kept."""

    verb: str
    # A thing's id, EVERYONE or CONTROL.
    to: str
    what: str
    number: int = 0


class Atlas:
    """The things, without their numbers."""

    def __init__(self, things: Iterable[Thing]) -> None:
        self.things = {each.id: each for each in things}
        self.by_code = {(each.family, each.named.code): each for each in self.things.values()}
        self.world = self.by_code[WORLD, ""]
        self._of_sorts: dict[frozenset[str], list[Thing]] = {}

    def of_sorts(self, sorts: frozenset[str]) -> list[Thing]:
        if sorts not in self._of_sorts:
            self._of_sorts[sorts] = [each for each in self.things.values() if each.sort in sorts]
        return self._of_sorts[sorts]


class Board:
    def __init__(
        self,
        atlas: Atlas,
        numbers: Mapping[str, dict[str, int]],
        turn: int,
        hands: Callable[[], Mapping[str, Sequence[Face]]],
    ) -> None:
        """`numbers` is in the ledger's units, by holder and tracker."""
        self.atlas, self.numbers, self.turn, self.read_hands = atlas, numbers, turn, hands
        self.moves: list[Move] = []
        self.deeds: list[Deed] = []
        self._derived: dict[tuple[Thing, Measure], int] = {}
        self._taken_from: list[tuple[Thing, Thing | None]] = []

    @cached_property
    def hands(self) -> dict[str, list[Face]]:
        return defaultdict(list, {pk: list(hand) for pk, hand in self.read_hands().items()})

    def cards_moved(self) -> None:
        self._derived.clear()

    def units(self, thing: Thing, measure: Measure, asker: "Working | None" = None) -> int:
        if (formula := measure.formula) is None:
            return self.numbers[thing.id][measure.tracker.name]
        if (thing, measure) not in self._derived:
            own = Working(self, chain_of(thing, self.atlas), words_of(thing))
            own.steps = asker.steps if asker else own.steps
            own.spend(1)
            found = within_bounds(measure, in_units(measure, formula.run(own)))
            self._derived[thing, measure] = found
        return self._derived[thing, measure]

    def move(self, move: Move) -> None:
        if move.delta:
            self.numbers[move.thing.id][move.measure.tracker.name] += move.delta
            self.moves.append(move)
            self._derived.clear()

    def hand_to(self, place: Thing, team: Thing | None) -> None:
        if place.side is not team:
            self._taken_from.append((place, place.side))
            place.side = team
            self._derived.clear()

    @property
    def former_owners(self) -> dict[Thing, Thing | None]:
        """Of the places that have changed hands."""
        first = dict(reversed(self._taken_from))
        return {place: team for place, team in first.items() if place.side is not team}

    def mark(self) -> tuple[int, int, int]:
        return len(self.moves), len(self.deeds), len(self._taken_from)

    def back_to(self, mark: tuple[int, int, int]) -> None:
        for each in self.moves[mark[0] :]:
            self.numbers[each.thing.id][each.measure.tracker.name] -= each.delta
        for place, team in reversed(self._taken_from[mark[2] :]):
            place.side = team
        del self.moves[mark[0] :], self.deeds[mark[1] :], self._taken_from[mark[2] :]
        self._derived.clear()


def _no_dice(dice: int, sides: int) -> int:
    raise Snag("No dice can be rolled here.")


class Working:
    """One working-out of some formulas, with what it has read so far."""

    __slots__ = (
        *("board", "chain", "its", "reason", "roll"),
        *("secrets", "steps", "terms", "veiled", "words"),
    )

    def __init__(
        self,
        board: Board,
        chain: Sequence[Thing],
        words: dict[str, Any],
        roll: Roller = _no_dice,
        reason: str = "",
    ) -> None:
        """A bare tracker belongs to the first thing in `chain` that has it."""
        self.board, self.chain, self.words, self.roll = board, chain, words, roll
        self.reason, self.veiled = reason, False
        # The thing that each SUM or FOR EACH has reached, the outermost first.
        self.its: list[Thing] = []
        self.terms: list[tuple[str, Any]] = []
        self.secrets: set[Fact] = set()
        # In a list, so that whatever it sets off counts against the same limit.
        self.steps = [0]

    def spend(self, steps: int) -> None:
        self.steps[0] += steps
        if self.steps[0] > MOST_STEPS:
            raise Snag("It takes too many steps.")

    def read(self, thing: Thing, measure: Measure) -> Number:
        if not measure.is_public:
            self.secrets.add((thing, measure.tracker.name))
        if thing.known_to is not None:
            self.secrets.add((thing, EXISTS))
        units, decimals = self.board.units(thing, measure, self), measure.tracker.decimals
        return Fraction(units, 10**decimals) if decimals else units

    def owner(self, thing: Thing) -> Thing | None:
        if thing.known_to is not None:
            self.secrets.add((thing, EXISTS))
        return thing.side

    def hand(self, thing: Thing) -> list[Face]:
        """A seat has its team's cards too."""
        self.secrets.add((thing, CARDS))
        shared = self.board.hands[thing.side.id] if thing.family == SEAT and thing.side else []
        return self.board.hands[thing.id] + shared

    def members(self, group: Group) -> list[Thing]:
        found = self.board.atlas.of_sorts(group.sorts)
        self.spend(len(found))
        self.secrets.update((each, EXISTS) for each in found if each.known_to is not None)
        if role := group.hidden_role:
            return [each for each in found if any(card.role == role for card in self.hand(each))]
        return found

    def afresh(self) -> None:
        self.terms, self.secrets = [], set()

    def shown(self, source: str, result: Any) -> str:
        """As in "1d6 + Standing = 8, with 1d6 4 and Standing 4"."""
        terms = [f"{name} {said(it)}" for name, it in dict.fromkeys(self.terms) if name != source]
        if not self.terms:
            return ""
        return f"{source} = {said(result)}" + (f", with {', '.join(terms)}" if terms else "")


def chain_of(thing: Thing, atlas: Atlas) -> list[Thing]:
    return [thing, *([thing.side] if thing.family == SEAT and thing.side else []), atlas.world]


def words_of(thing: Thing) -> dict[str, Any]:
    return {"self": thing, "team": thing.side, "seat": thing if thing.family == SEAT else None}


def rounded(number: Number) -> int:
    """Halves go away from zero, as in a spreadsheet."""
    if isinstance(number, int):
        return int(number)
    return floor(abs(number) + Fraction(1, 2)) * (1 if number > 0 else -1)


def in_units(measure: Measure, number: Number) -> int:
    return rounded(number * 10**measure.tracker.decimals)


def within_bounds(measure: Measure, units: int) -> int:
    return max(measure.tracker.least or 0, min(units, measure.tracker.most))


def said(value: Any) -> str:
    if isinstance(value, Fraction) and value.denominator > 1:
        whole, part = divmod(abs(rounded(value * 1000)), 1000)
        return f"{'-' * (value < 0)}{whole}.{part:03}".rstrip("0").rstrip(".")
    if isinstance(value, int | Fraction):
        return str(int(value))
    return "nobody" if value is None else str(value)
