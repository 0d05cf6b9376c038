"""Whole cells, compiled. Each raises Unreadable."""

from collections.abc import Set
from typing import NamedTuple

from megagame.systems.custom.formulas import effects, values
from megagame.systems.custom.formulas.effects import Effect
from megagame.systems.custom.formulas.lexicon import Measure
from megagame.systems.custom.formulas.parsing import Node, Unreadable, bare, branches, parse, word
from megagame.systems.custom.formulas.scope import DICE, NUMBER, Run, Scope, Value, expect


class Formula(NamedTuple):
    run: Run
    source: str
    # Its words, its trackers, and perhaps DICE or HANDS.
    uses: Set[str]


class Price(NamedTuple):
    amount: Formula
    measure: Measure


class Roll(NamedTuple):
    """With no `test`, it is only a number for the effects. With nothing `against` it, that is 0."""

    source: str
    total: Formula
    test: str = ""
    against: Formula | None = None


def _compiled(scope: Scope, text: str, node: Node, dice: bool = True) -> Formula:
    own = scope.reading(text)
    value: Value = values.compiled(own, node)
    if DICE in own.uses and not dice:
        raise Unreadable("Dice can't be rolled in this column.")
    return Formula(expect(value, NUMBER), value.source, own.uses)


def formula(scope: Scope, text: str, dice: bool = True) -> Formula:
    return _compiled(scope, text, parse(text, "formula"), dice)


def conditions(scope: Scope, text: str) -> list[Formula]:
    """Each thing that an AND joins, so that a refusal can say which isn't so."""
    whole = bare(parse(text, "formula"))
    parts = branches(whole) if whole.data == "all_of" else [whole]
    return [_compiled(scope, text, each, dice=False) for each in parts]


def roll(scope: Scope, text: str) -> Roll:
    node = bare(parse(text, "formula"))
    whole = _compiled(scope, text, node)
    if node.data == "comparison" and DICE in whole.uses:
        left, sign, right = branches(node)
        return Roll(
            whole.source, _compiled(scope, text, left), word(sign), _compiled(scope, text, right)
        )
    is_a_test = node.data in ("comparison", "any_of", "all_of", "denial")
    return Roll(whole.source, whole, "<>" if is_a_test else "")


def cost(scope: Scope, text: str) -> list[Price]:
    prices = []
    for amount, *names in map(branches, branches(parse(text, "cost"))):
        measure = scope.lexicon.measure(" ".join(map(word, names)))
        if measure.tracker.formula or scope.subjects.isdisjoint(measure.sorts):
            raise Unreadable(f"Whoever does this has no {measure.tracker.label} to pay with.")
        prices.append(Price(_compiled(scope, text, amount, dice=False), measure))
    return prices


def effect(scope: Scope, text: str) -> Effect:
    return effects.compiled(scope.reading(text), parse(text, "effects"))
