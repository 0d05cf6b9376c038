"""The functions that give a value."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor
from typing import Any

from megagame.core.kit.sheets import fold
from megagame.systems.custom.formulas.board import Snag, Thing, Working, rounded, said
from megagame.systems.custom.formulas.lexicon import PLACE, SEAT, TEAM, Face, Group, Number, unknown
from megagame.systems.custom.formulas.parsing import Node, Unreadable, plain_name
from megagame.systems.custom.formulas.scope import (
    DICE,
    HANDS,
    NUMBER,
    TEXT,
    Run,
    Scope,
    Value,
    described,
    expect,
    expect_thing,
)

MOST_DICE, MOST_SIDES, MOST_DECIMALS = 100, 1000, 9


@dataclass(frozen=True)
class Call:
    scope: Scope
    name: str
    given: list[Node]
    compile: Callable[[Scope, Node], Value]
    source: str

    def takes(self, least: int, most: int, shape: str) -> None:
        if not least <= len(self.given) <= most:
            raise Unreadable(f"{self.name} is written {self.name}({shape}).")

    def value(self, place: int) -> Value:
        return self.compile(self.scope, self.given[place])

    def number(self, place: int, otherwise: Number = 0) -> Run:
        if place >= len(self.given):
            return lambda working: otherwise
        return expect(self.value(place), NUMBER)

    def thing(self, place: int, *families: str) -> Callable[[Working], Thing]:
        """If it isn't given, it is the subject."""
        value = self.value(place) if place < len(self.given) else self.scope.subject()
        return expect_thing(value, *families)

    def title(self, place: int) -> str:
        if not (name := plain_name(self.given[place])):
            raise Unreadable(
                f"{self.name} needs a name, not “{self.scope.source(self.given[place])}”."
            )
        return name

    def cards(self, place: int) -> Callable[[Face], bool]:
        """A card's name, or a deck's."""
        lexicon, name = self.scope.lexicon, fold(self.title(place))
        if name in lexicon.cards:
            return lambda card: fold(card.name) == fold(lexicon.cards[name].name)
        if name in lexicon.decks:
            return lambda card: card.deck == name
        known = [*lexicon.decks.values(), *(each.name for each in lexicon.cards.values())]
        raise unknown("card or deck", self.title(place), known)

    def noted(self, run: Run, kind: str = NUMBER) -> Value:
        return self.scope.noted(Value(run, kind, self.source))


def check_dice(dice: int, sides: int) -> None:
    if not (0 <= dice <= MOST_DICE and 1 <= sides <= MOST_SIDES):
        raise Snag(f"A roll is of up to {MOST_DICE} dice, with 1 to {MOST_SIDES} sides.")


def _if(call: Call) -> Value:
    call.takes(2, 3, "test, if so, if not")
    test, so = call.number(0), call.value(1)
    otherwise = call.value(2) if call.given[2:] else Value(lambda working: 0, NUMBER)
    kind = so.type
    if not isinstance(kind, str) and not isinstance(otherwise.type, str):
        kind |= otherwise.type
    elif kind != otherwise.type:
        raise Unreadable(f"This IF gives either {described(kind)} or {described(otherwise.type)}.")
    yes, no = so.run, otherwise.run
    return Value(lambda working: yes(working) if test(working) else no(working), kind)


def _of_all(does: Callable[[Iterator[Any]], Any]) -> Callable[[Call], Value]:
    def build(call: Call) -> Value:
        call.takes(1, 100, "a, b, …")
        runs = [call.number(place) for place in range(len(call.given))]
        return Value(lambda working: does(each(working) for each in runs), NUMBER)

    return build


def _rounding(does: Callable[[Number], int]) -> Callable[[Call], Value]:
    def build(call: Call) -> Value:
        call.takes(1, 2, "number, decimal places")
        run, places = call.number(0), call.number(1)

        def round_it(working: Working) -> Number:
            shift = max(-MOST_DECIMALS, min(rounded(places(working)), MOST_DECIMALS))
            scale = Fraction(10) ** shift
            return does(run(working) * scale) / scale if shift else does(run(working))

        return Value(round_it, NUMBER)

    return build


def _abs(call: Call) -> Value:
    call.takes(1, 1, "number")
    run = call.number(0)
    return Value(lambda working: abs(run(working)), NUMBER)


def _mod(call: Call) -> Value:
    call.takes(2, 2, "number, divisor")
    run, by = call.number(0), call.number(1)

    def left_over(working: Working) -> Any:
        if not (divisor := by(working)):
            raise Snag("It divides by zero.")
        return run(working) % divisor

    return Value(left_over, NUMBER)


def _dice(call: Call) -> Value:
    call.takes(2, 2, "how many, sides")
    many, sides = call.number(0), call.number(1)
    call.scope.uses.add(DICE)

    def roll(working: Working) -> int:
        check_dice(*(dice := (max(0, rounded(many(working))), rounded(sides(working)))))
        return working.roll(*dice)

    return call.noted(roll)


def _lookup(call: Call) -> Value:
    call.takes(2, 3, '"table", value, whose rows')
    tables = call.scope.lexicon.tables
    if (table := tables.get(fold(call.title(0)))) is None:
        raise unknown("table", call.title(0), [each.name for each in tables.values()])
    run, whose, is_told = call.number(1), call.thing(2), bool(call.given[2:] or call.scope.its)

    def look_up(working: Working) -> Any:
        near = [whose(working)] if is_told else working.chain
        keys = [*(it.named for each in near for it in (each, each.side) if it), None]
        if (bands := next((table.bands[it] for it in keys if it in table.bands), None)) is None:
            raise Snag(f"The table {table.name} has no rows for {near[0]}.")
        if not (place := bisect_right(bands.starts, value := run(working))):
            raise Snag(f"The table {table.name} has no row as low as {said(value)}.")
        return bands.values[place - 1]

    return call.noted(look_up, TEXT if table.is_text else NUMBER)


def each_of(working: Working, group: Group, wanted: Run | None) -> Iterator[Thing]:
    """Each that passes the test. It is `it` until the next is asked for."""
    its = working.its
    its.append(working.chain[0])
    try:
        for its[-1] in working.members(group):
            if wanted is None or wanted(working):
                yield its[-1]
    finally:
        its.pop()


def _within(call: Call) -> tuple[Group, Call]:
    group = call.scope.lexicon.group(call.title(0))
    return group, replace(call, scope=call.scope.inside(group))


def _over(does: Callable[[list[Number]], Number]) -> Callable[[Call], Value]:
    def build(call: Call) -> Value:
        call.takes(2, 3, "kind, number, test")
        group, inner = _within(call)
        run, wanted = inner.number(1), inner.number(2) if call.given[2:] else None
        return call.noted(lambda it: does([run(it) for _ in each_of(it, group, wanted)] or [0]))

    return build


def _count(call: Call) -> Value:
    call.takes(1, 2, "kind, test")
    group, inner = _within(call)
    wanted = inner.number(1) if call.given[1:] else None
    return call.noted(lambda working: len([*each_of(working, group, wanted)]))


def _random(call: Call) -> Value:
    call.takes(1, 2, "kind, test")
    group, inner = _within(call)
    wanted = inner.number(1) if call.given[1:] else None
    call.scope.uses.add(DICE)

    def pick(working: Working) -> Thing | None:
        found = [*each_of(working, group, wanted)]
        return found[working.roll(1, len(found)) - 1] if found else None

    return Value(pick, group.sorts)


def _next_to(call: Call) -> Value:
    """A team is next to whatever its places are."""
    call.takes(2, 2, "a place, another or a team")
    one, other = call.thing(0, PLACE), call.thing(1, PLACE, TEAM)

    def is_next(working: Working) -> bool:
        near, wanted = one(working).near, other(working)
        if wanted.family == PLACE:
            return wanted in near
        return any(working.owner(each) is wanted for each in near)

    return Value(is_next, NUMBER)


def _has(call: Call) -> Value:
    call.takes(1, 2, '"card or deck", who')
    matches, who = call.cards(0), call.thing(1, SEAT, TEAM)
    call.scope.uses.add(HANDS)
    return call.noted(lambda working: sum(map(matches, working.hand(who(working)))))


def _is(call: Call) -> Value:
    call.takes(2, 2, "who, a role or kind")
    who, group = call.thing(0), call.scope.lexicon.group(call.title(1))
    if role := group.hidden_role:
        call.scope.uses.add(HANDS)
        return Value(lambda it: any(card.role == role for card in it.hand(who(it))), NUMBER)
    return Value(lambda working: who(working).sort in group.sorts, NUMBER)


def _away_from_zero(number: Number) -> int:
    return ceil(number) if number > 0 else floor(number)


FUNCTIONS: dict[str, Callable[[Call], Value]] = {
    "IF": _if,
    "AND": _of_all(all),
    "OR": _of_all(any),
    "MIN": _of_all(min),
    "MAX": _of_all(max),
    "ABS": _abs,
    "MOD": _mod,
    "ROUND": _rounding(rounded),
    "ROUNDUP": _rounding(_away_from_zero),
    "ROUNDDOWN": _rounding(int),
    "CEILING": _rounding(ceil),
    "FLOOR": _rounding(floor),
    "DICE": _dice,
    "LOOKUP": _lookup,
    "SUM": _over(sum),
    "AVERAGE": _over(lambda found: Fraction(sum(found), len(found))),
    "HIGHEST": _over(max),
    "LOWEST": _over(min),
    "COUNT": _count,
    "RANDOM": _random,
    "NEXT_TO": _next_to,
    "HAS": _has,
    "IS": _is,
}
