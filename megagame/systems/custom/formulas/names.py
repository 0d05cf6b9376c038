"""What a name stands for, and what follows its dots."""

from collections.abc import Callable
from typing import Any

from megagame.core.kit.sheets import fold
from megagame.core.kit.words import listed
from megagame.systems.custom.formulas.board import Snag, Thing, Working
from megagame.systems.custom.formulas.lexicon import (
    PLACE,
    SEAT,
    TEAM,
    WORLD,
    Measure,
    Sorts,
    family,
    unknown,
)
from megagame.systems.custom.formulas.parsing import Node, Unreadable, branches, word
from megagame.systems.custom.formulas.scope import (
    HANDS,
    NUMBER,
    TEXT,
    Scope,
    Value,
    described,
    expect_thing,
)

CONSTANTS = {
    "true": Value(lambda working: 1, NUMBER),
    "false": Value(lambda working: 0, NUMBER),
    "nobody": Value(lambda working: None, frozenset()),
    "world": Value(lambda working: working.board.atlas.world, frozenset({WORLD})),
}
# Why each word may mean nothing in a cell.
ONLY_IN = {
    **dict.fromkeys(("origin", "target", "amount"), "an order or a card that fills in that column"),
    "text": "an order or a card that takes text",
    "roll": "the effects of something that has a roll",
    "seat": "an order, a card, or a rule for a role",
    "team": "something that is for a team, a seat or a place",
    "it": "SUM, COUNT, FOR EACH and the like",
    "owner": "something that is for places. Name the place, as in target.owner",
}
KEYWORDS = {"if", "then", "else", "and", "or", "not", "for", "each", "where", "do"}
RESERVED = {*CONSTANTS, *ONLY_IN, *KEYWORDS, "self", "turn", "name", "hand", "role"}


def path(scope: Scope, node: Node) -> Value:
    first, *rest = (word(each).strip() for each in branches(node))
    value = _first(scope, first)._replace(source=first)
    for name in rest:
        value = _part_of(scope, value, name)._replace(source=f"{value.source}.{name}")
    value = value._replace(source=scope.source(node))
    return (
        scope.noted(value)
        if value.type == NUMBER and fold(first) not in ("true", "false")
        else value
    )


def _first(scope: Scope, typed: str) -> Value:
    name, lexicon = fold(typed), scope.lexicon
    scope.uses.add(name)
    if name in scope.words:
        return Value(lambda working: working.words[name], scope.words[name])
    if name in CONSTANTS:
        return CONSTANTS[name]
    if name == "turn":
        return Value(lambda working: working.board.turn, NUMBER)
    if name == "it" and scope.its:
        return scope.subject()
    if name == "owner" and (place := _nearest_place(scope)):
        return _part_of(scope, place, name)
    if name in ONLY_IN:
        raise Unreadable(f"“{typed}” means something only in {ONLY_IN[name]}.")
    if measure := lexicon.measures.get(name):
        return _bare(scope, measure)
    if named := lexicon.thing(typed):
        key = family(named.sort), named.code
        return Value(lambda working: working.board.atlas.by_code[key], frozenset({named.sort}))
    raise unknown(
        "tracker, team, seat or place", typed, [*lexicon.labels, *lexicon.names, *scope.words]
    )


def _reached(depth: int) -> Callable[[Working], Thing]:
    return lambda working: working.its[depth]


def _nearest_place(scope: Scope) -> Value | None:
    around = [Value(_reached(depth), sorts) for depth, sorts in enumerate(scope.its)]
    own = Value(lambda working: working.words["self"], scope.words["self"])
    return next((it for it in [*around[::-1], own] if PLACE in map(family, it.type)), None)


def _bare(scope: Scope, measure: Measure) -> Value:
    for depth, sorts in reversed([*enumerate(scope.its)]):
        if _may_have(sorts, measure):
            return _number_of(_reached(depth), measure, or_nothing=scope.quiet)
    if scope.subjects.isdisjoint(measure.sorts):
        label, whose = measure.tracker.label, described(measure.sorts)
        raise Unreadable(
            f"{label} belongs to {whose}, and this isn't for one. "
            f"Say whose, as in target.{label}, or add them up with SUM."
        )

    def first_that_has_it(working: Working) -> Thing:
        for thing in working.chain:
            if thing.sort in measure.sorts:
                return thing
        return working.chain[0]

    return _number_of(first_that_has_it, measure)


def _may_have(sorts: Sorts, measure: Measure) -> bool:
    """A seat may go by its team's."""
    by_its_team = SEAT in map(family, sorts) and TEAM in map(family, measure.sorts)
    return by_its_team or not sorts.isdisjoint(measure.sorts)


def holder_of(thing: Thing, measure: Measure) -> Thing:
    if thing.sort in measure.sorts:
        return thing
    if thing.family == SEAT and thing.side and thing.side.sort in measure.sorts:
        return thing.side
    raise Snag(f"{thing} has no {measure.tracker.label}.")


def _number_of(
    find: Callable[[Working], Thing], measure: Measure, or_nothing: bool = False
) -> Value:
    """With `or_nothing`, a thing that lacks it counts as 0."""

    def read(working: Working) -> Any:
        if (thing := find(working)).sort not in measure.sorts:
            try:
                thing = holder_of(thing, measure)
            except Snag:
                if or_nothing:
                    return 0
                raise
        return working.read(thing, measure)

    return Value(read, NUMBER, "", measure, lambda working: holder_of(find(working), measure))


def _roles(working: Working, thing: Thing) -> str:
    hidden = sorted({each.role for each in working.hand(thing) if each.role})
    return listed(hidden or [thing.sort.rpartition(":")[2]]).replace("_", " ")


def _part_of(scope: Scope, whole: Value, typed: str) -> Value:
    name, lexicon = fold(typed), scope.lexicon
    if name in ("owner", "team"):
        find = expect_thing(whole, *((PLACE,) if name == "owner" else ()))
        return Value(lambda working: working.owner(find(working)), lexicon.sorts(TEAM), holder=find)
    if name in ("hand", "role"):
        scope.uses.add(HANDS)
        holder = expect_thing(whole, SEAT, TEAM)
        if name == "role":
            return Value(lambda working: _roles(working, holder(working)), TEXT, holder=holder)
        return Value(
            lambda working: (
                listed(sorted(it.name for it in working.hand(holder(working)))) or "no cards"
            ),
            TEXT,
            holder=holder,
        )
    find = expect_thing(whole)
    if name == "name":
        return Value(lambda working: str(find(working)), TEXT)
    measure = lexicon.measure(typed)
    scope.uses.add(name)
    assert not isinstance(whole.type, str)
    if not _may_have(whole.type, measure):
        raise Unreadable(
            f"“{whole.source}” is {described(whole.type)}, which has no {measure.tracker.label}."
        )
    return _number_of(find, measure)
