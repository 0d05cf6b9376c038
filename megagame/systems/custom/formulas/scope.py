"""What the names in one cell mean, and what compiling any part of it gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from megagame.core.kit.words import listed
from megagame.systems.custom.formulas.board import Snag, Thing, Working
from megagame.systems.custom.formulas.lexicon import (
    PLACE,
    SEAT,
    TEAM,
    WORLD,
    Group,
    Lexicon,
    Measure,
    Sorts,
    family,
)
from megagame.systems.custom.formulas.parsing import Node, Unreadable

NUMBER, TEXT = "a number", "text"
# One of those two, or the sorts of thing that it may be.
Type = str | Sorts
Run = Callable[[Working], Any]

MOST_NESTED = 3
# In a scope's `uses`, besides its words and its trackers' names.
DICE, HANDS = "some dice", "some cards"


class Value(NamedTuple):
    run: Run
    type: Type
    source: str = ""
    # If it is just a tracker: that, and what finds whose it is.
    measure: Measure | None = None
    holder: Run | None = None


@dataclass(frozen=True)
class Scope:
    lexicon: Lexicon
    # The sorts that a bare tracker may belong to.
    subjects: Sorts
    words: Mapping[str, Type]
    text: str = ""
    # The sorts that each enclosing SUM or FOR EACH goes through, the outermost first.
    its: tuple[Sorts, ...] = ()
    # Inside a SUM, a working would be too long to read.
    quiet: bool = False
    uses: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, lexicon: Lexicon, sorts: Sorts) -> "Scope":
        """For a rule or a derived number that these have."""
        families, teams = {*map(family, sorts)}, lexicon.sorts(TEAM)
        words: dict[str, Type] = {"self": sorts}
        if families - {WORLD}:
            words["team"] = sorts if families == {TEAM} else teams
        if SEAT in families:
            words["seat"] = sorts
        return cls(lexicon, sorts | {WORLD} | (teams if SEAT in families else set()), words)

    def reading(self, text: str) -> "Scope":
        return replace(self, text=text, uses=set())

    def inside(self, group: Group, quiet: bool = True) -> "Scope":
        if len(self.its) >= MOST_NESTED:
            raise Unreadable(f"SUM, COUNT and the like may be nested {MOST_NESTED} deep.")
        if group.hidden_role:
            self.uses.add(HANDS)
        return replace(self, its=(*self.its, group.sorts), quiet=self.quiet or quiet)

    def source(self, node: Node) -> str:
        return " ".join(self.text[node.meta.start_pos : node.meta.end_pos].split())

    def noted(self, value: Value) -> Value:
        """It is then shown in the working."""
        if self.quiet:
            return value
        run, source = value.run, value.source

        def noting(working: Working) -> Any:
            working.terms.append((source, found := run(working)))
            return found

        return value._replace(run=noting)

    def subject(self) -> Value:
        """Whom a function is about, if it isn't told."""
        if self.its:
            return Value(lambda working: working.its[-1], self.its[-1], "it")
        return Value(lambda working: working.words["self"], self.words["self"], "self")


def expect(value: Value, wanted: str) -> Run:
    if value.type != wanted:
        raise Unreadable(f"“{value.source}” is {described(value.type)}, and this needs {wanted}.")
    return value.run


def expect_thing(value: Value, *families: str) -> Callable[[Working], Thing]:
    if isinstance(value.type, str) or (families and not {*map(family, value.type)} & {*families}):
        wanted = listed((f"a {each}" for each in families or (TEAM, SEAT, PLACE)), "or")
        raise Unreadable(f"“{value.source}” is {described(value.type)}, and this needs {wanted}.")
    run, source = value.run, value.source

    def somebody(working: Working) -> Thing:
        thing: Thing | None = run(working)
        if thing is None or (families and thing.family not in families):
            raise Snag(f"“{source}” is {thing or 'nobody'}.")
        return thing

    return somebody


def described(kind: Type) -> str:
    if isinstance(kind, str):
        return kind
    names = sorted(each.partition(":")[2] or each for each in kind)
    said = (f"{'the' if it == WORLD else 'a'} {it.replace('_', ' ')}" for it in names[:4])
    return listed(said, "or") or "nobody"
