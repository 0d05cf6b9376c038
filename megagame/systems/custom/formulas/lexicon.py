"""All that a formula can name, as a game's sheets give it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from megagame.core.kit.sheets import did_you_mean, fold
from megagame.core.kit.system import Tracker
from megagame.systems.custom.formulas.parsing import Unreadable

if TYPE_CHECKING:
    from megagame.systems.custom.formulas.scope import Value

Number = int | Fraction
# A sort is what a holder is: "world", a kind of team, "seat:ROLE" or "place:KIND".
Sorts = frozenset[str]
WORLD, TEAM, SEAT, PLACE = "world", "team", "seat", "place"
EVERYONE, CONTROL = "everyone", "control"


def family(sort: str) -> str:
    return WORLD if sort == WORLD else sort.partition(":")[0] if ":" in sort else TEAM


@dataclass(eq=False)
class Measure:
    """A tracker, with the sorts that have it."""

    tracker: Tracker
    sorts: Sorts
    is_public: bool
    formula: "Value | None" = None
    # Its formula's `uses`.
    reads: frozenset[str] = frozenset()


class Named(NamedTuple):
    """A team, a seat or a place."""

    sort: str
    code: str
    name: str


class Face(NamedTuple):
    code: str
    name: str
    deck: str
    # The hidden role that it gives.
    role: str


class Bands(NamedTuple):
    starts: list[Number]
    values: list[Number | str]


class Table(NamedTuple):
    name: str
    is_text: bool
    # By the holder whose own rows they are, or None for everyone else's.
    bands: dict[Named | None, Bands]


class Group(NamedTuple):
    sorts: Sorts
    # With one, only the seats that hold its card belong.
    hidden_role: str = ""


@dataclass
class Lexicon:
    """Each is keyed by folded names."""

    measures: dict[str, Measure] = field(default_factory=dict)
    groups: dict[str, Group] = field(default_factory=dict)
    things: dict[str, list[Named]] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)
    decks: dict[str, str] = field(default_factory=dict)
    cards: dict[str, Face] = field(default_factory=dict)

    def sorts(self, of: str) -> Sorts:
        return self.groups[of].sorts

    def group_called(self, typed: str) -> Group | None:
        name = fold(typed)
        singulars = (name, name.removesuffix("s"), name.removesuffix("es"), f"{name[:-3]}y")
        spellings = singulars if name.endswith("ies") else singulars[:3]
        return next((self.groups[each] for each in spellings if each in self.groups), None)

    def group(self, typed: str) -> Group:
        if (found := self.group_called(typed)) is None:
            raise unknown("kind of team, role or kind of place", typed, self.groups)
        return found

    def measure(self, typed: str) -> Measure:
        if (found := self.measures.get(fold(typed))) is None:
            raise unknown("tracker", typed, self.labels)
        return found

    def thing(self, typed: str, within: str = "") -> Named | None:
        """`within` is a family."""
        alike = self.things.get(fold(typed), ())
        found = [each for each in alike if within in ("", family(each.sort))]
        if found[1:]:
            raise Unreadable(f"More than one is called “{typed}”. Give one a code, and use that.")
        return found[0] if found else None

    @property
    def labels(self) -> list[str]:
        return [each.tracker.label for each in self.measures.values()]

    @property
    def names(self) -> list[str]:
        return [each.name for alike in self.things.values() for each in alike]


def unknown(what: str, typed: str, known: Iterable[str]) -> Unreadable:
    spellings = {each.casefold(): each for each in known}
    hint = did_you_mean(typed.casefold(), spellings)
    for folded, spelt in spellings.items() if hint else ():
        hint = hint.replace(f"“{folded}”", f"“{spelt}”")
    return Unreadable(f"There is no {what} “{typed[:40]}”.{hint}", typed)
