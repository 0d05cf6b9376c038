"""Reads a protection card's challenge, consequence and Charge."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from lark import Token, Tree

from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording.effects import Act, Effect, Effects, When
from megagame.running_hot_base.wording.lingo import USUAL, Lingo
from megagame.running_hot_base.wording.ordering import canonical
from megagame.running_hot_base.wording.parser import Unclear, of_type, read
from megagame.running_hot_base.wording.pronouns import after_testing
from megagame.running_hot_base.wording.quantities import GROUP, Amounts
from megagame.running_hot_base.wording.sentences import Sentences, Sharing, with_sharing
from megagame.running_hot_base.wording.terms import (
    CHOSEN,
    MARGIN,
    OF_A_ROLL,
    OF_ITS_OWNER,
    Amount,
    Bound,
    Challenge,
    Target,
    Who,
)

# What can still be done once the consequence has been taken.
AFTERWARDS = (fx.Harm, fx.Brink, fx.Alerts, fx.Tick, fx.TakeGear, fx.If, fx.Choice)
ALONE = (Target.ONE, Target.LEADER, Target.HIGHEST, Target.LOWEST)


@lru_cache(maxsize=4096)
def read_challenge(text: str, lingo: Lingo = USUAL) -> Challenge | None:
    challenge: Challenge | None = read(text, "challenge", _interpret, lingo)
    return challenge


@lru_cache(maxsize=4096)
def read_consequence(text: str, lingo: Lingo = USUAL) -> Effects | None:
    effects: Effects | None = read(text, "consequence", _interpret, lingo) if text.strip() else ()
    return effects


def _interpret(tree: Tree[Token]) -> Any:
    """A variable is defined after its use, so definitions are read first."""
    found = tree.find_pred(lambda each: each.data in ("definition", "picked"))
    definitions = {Amounts({}).transform(each) for each in found}
    reader = Protection(dict(definitions))
    result = reader.transform(tree)
    if len(definitions) != len(reader.used):
        raise Unclear
    return result


def check_rolls(effects: Effects) -> None:
    """Nothing may count a roll's successes before there has been one, and something must after."""
    rolled = counted = False
    for effect in fx.flattened(effects):
        if isinstance(effect, fx.Roll):
            rolled, counted = True, False
        tested = {effect.test.what} if isinstance(effect, fx.If) else set()
        if (tested if effect.inside else fx.reads(effect)) & OF_A_ROLL:
            if not rolled:
                raise Unclear
            counted = True
    if rolled and not counted:
        raise Unclear


class Protection(Sentences):
    def challenge(self, *parts: Any) -> Challenge:
        who, whole = parts[0] if isinstance(parts[0], Who) else None, None
        for stage in reversed([part for part in parts if isinstance(part, Challenge)]):
            whole = replace(stage, then=whole)
        assert whole
        unknown = whole.reads & {MARGIN, CHOSEN, *OF_A_ROLL, *OF_ITS_OWNER}
        if unknown or (who and who != GROUP and (who.target not in ALONE or who.matching)):
            raise Unclear
        return replace(whole, who=None if who == GROUP else who)

    def stage(self, *parts: list[tuple[str, Amount]]) -> Challenge:
        tests = [test for part in parts for test in part]
        if len(dict(tests)) != len(tests):
            raise Unclear
        return Challenge(tuple(sorted(tests, key=lambda test: test[0])))

    def test(self, *parts: Any) -> list[tuple[str, Amount]]:
        return [(skill, of_type(parts, Amount)) for skill in parts if isinstance(skill, str)]

    def instead(self, test: Bound, effects: list[Effect]) -> fx.If:
        return fx.If(test, canonical(after_testing(test, effects)))

    def consequence(self, *parts: Any) -> Effects:
        effects: list[Effect] = []
        for part in parts:
            if isinstance(part, Sharing):
                effects = with_sharing(effects, part)
            elif isinstance(part, fx.If):
                if not effects:
                    raise Unclear
                effects = [replace(part, otherwise=canonical(effects))]
            elif isinstance(part, list):
                effects += part
        _check(tuple(effects))
        return canonical(effects)


def _check(effects: Effects) -> None:
    check_rolls(effects)
    if Target.YOU in fx.targets(effects) or any(fx.reads(it) & OF_ITS_OWNER for it in effects):
        raise Unclear
    for later in (each for each in fx.flattened(effects) if isinstance(each, fx.Later)):
        inside = list(fx.flattened(later.effects))
        if not all(isinstance(each, AFTERWARDS) or each is Act.DISCARD for each in inside):
            raise Unclear
        loops = later.when is When.ALERTED and any(isinstance(it, fx.Alerts) for it in inside)
        by_security = any(isinstance(it, fx.Choice) and it.by_security for it in inside)
        if loops or by_security or fx.reads(later) & {MARGIN, CHOSEN, *OF_A_ROLL}:
            raise Unclear
