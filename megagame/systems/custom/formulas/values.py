"""Compiles whatever has a value: arithmetic, comparisons and dice."""

import operator
import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import Any

from megagame.core.kit.sheets import fold
from megagame.systems.custom.formulas import functions, names
from megagame.systems.custom.formulas.board import Snag, Working, said
from megagame.systems.custom.formulas.lexicon import Measure, Number, unknown
from megagame.systems.custom.formulas.parsing import (
    Node,
    Unreadable,
    bare,
    branches,
    parse,
    plain_name,
    word,
)
from megagame.systems.custom.formulas.scope import (
    DICE,
    NUMBER,
    TEXT,
    Run,
    Scope,
    Value,
    described,
    expect,
)


def _divide(above: Number, below: Number) -> Number:
    if not below:
        raise Snag("It divides by zero.")
    return Fraction(above) / below


SIGNS: dict[str, Callable[[Any, Any], Any]] = {
    **{"+": operator.add, "- − –": operator.sub, "* ×": operator.mul, "/ ÷": _divide},
    **{"= ==": operator.eq, "<> != ≠": operator.ne, "<": operator.lt, ">": operator.gt},
    **{"<= ≤": operator.le, ">= ≥": operator.ge},
}
OPERATIONS = {sign: does for signs, does in SIGNS.items() for sign in signs.split()}


def compiled(scope: Scope, node: Node) -> Value:
    node = bare(node)
    return COMPILERS[node.data](scope, node)._replace(source=scope.source(node))


def number(scope: Scope, node: Node) -> Run:
    return expect(compiled(scope, node), NUMBER)


def constant(text: str) -> Number:
    exact = Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    return int(exact) if exact.denominator == 1 else exact


def _number(scope: Scope, node: Node) -> Value:
    fixed = constant(word(node))
    return Value(lambda working: fixed, NUMBER)


def _text(scope: Scope, node: Node) -> Value:
    fixed = word(node)
    return Value(lambda working: fixed, TEXT)


def _dice(scope: Scope, node: Node) -> Value:
    many, _, sides = word(node).lower().partition("d")
    dice = int(many or 1), int(sides)
    try:
        functions.check_dice(*dice)
    except Snag as snag:
        raise Unreadable(str(snag)) from None
    scope.uses.add(DICE)
    return scope.noted(Value(lambda working: working.roll(*dice), NUMBER, word(node)))


def _chain(scope: Scope, node: Node) -> Value:
    first, *rest = branches(node)
    start = number(scope, first)
    pairs = zip(rest[::2], rest[1::2], strict=True)
    steps = [(OPERATIONS[word(sign)], number(scope, each)) for sign, each in pairs]

    def run(working: Working) -> Any:
        total = start(working)
        for does, then in steps:
            total = does(total, then(working))
        return total

    return Value(run, NUMBER)


def _signed(scope: Scope, node: Node) -> Value:
    sign, rest = branches(node)
    does, run = OPERATIONS[word(sign)], number(scope, rest)
    return Value(lambda working: does(0, run(working)), NUMBER)


def matching(scope: Scope, node: Node, measure: Measure | None) -> Value:
    """Beside a tracker that has labels, a label stands for its number."""
    levels = [fold(each) for each in measure.tracker.levels] if measure else []
    if measure and levels and (name := plain_name(node)):
        if fold(name) in levels:
            level = (measure.tracker.least or 0) + levels.index(fold(name))
            return Value(lambda working: level, NUMBER, name)
        if bare(node).data == "text" or fold(name) not in {
            *scope.lexicon.measures,
            *names.RESERVED,
        }:
            raise unknown(f"level of {measure.tracker.label}", name, measure.tracker.levels)
    return compiled(scope, node)


def _comparison(scope: Scope, node: Node) -> Value:
    first, sign, second = branches(node)
    left, does = compiled(scope, first), OPERATIONS[word(sign)]
    right = matching(scope, second, left.measure)
    kinds = [each.type if isinstance(each.type, str) else "" for each in (left, right)]
    if kinds[0] != kinds[1] or (kinds[0] != NUMBER and does not in (operator.eq, operator.ne)):
        raise Unreadable(
            f"“{scope.source(node)}” compares {described(left.type)} with {described(right.type)}."
        )
    one, other = left.run, right.run
    if kinds[0] == TEXT:
        return Value(lambda it: does(fold(one(it)), fold(other(it))), NUMBER)
    return Value(lambda working: does(one(working), other(working)), NUMBER)


def _logic(scope: Scope, node: Node) -> Value:
    parts = [number(scope, each) for each in branches(node)]
    judge, wanted = all if node.data == "all_of" else any, node.data != "denial"
    return Value(lambda working: judge(each(working) for each in parts) == wanted, NUMBER)


def _call(scope: Scope, node: Node) -> Value:
    name, *given = branches(node)
    if (function := functions.FUNCTIONS.get(word(name).upper())) is None:
        raise unknown("function", word(name), functions.FUNCTIONS)
    return function(functions.Call(scope, word(name).upper(), given, compiled, scope.source(node)))


COMPILERS: dict[str, Callable[[Scope, Node], Value]] = {
    **{"number": _number, "text": _text, "dice": _dice, "path": names.path, "call": _call},
    **{"sum": _chain, "product": _chain, "signed": _signed, "comparison": _comparison},
    **dict.fromkeys(("any_of", "all_of", "denial"), _logic),
}


def in_words(value: Value) -> Run:
    run, measure = value.run, value.measure
    if measure and measure.tracker.levels:
        return lambda working: measure.tracker.said(run(working))
    return lambda working: said(run(working))


def wording(scope: Scope, node: Node) -> Run:
    """In quoted text, what is between braces is a formula."""
    if bare(node).data != "text":
        return in_words(compiled(scope, node))
    fixed = re.split(r"\{([^{}]*)\}", word(bare(node)))
    inner = (replace(scope, text=each) for each in fixed[1::2])
    filled = [in_words(compiled(each, parse(each.text, "formula"))) for each in inner]
    return lambda working: (
        fixed[0]
        + "".join(each(working) + after for each, after in zip(filled, fixed[2::2], strict=True))
    )
