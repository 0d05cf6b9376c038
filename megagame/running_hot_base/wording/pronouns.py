"""Whom "they" and "that runner" mean: the last single runner that the text has named."""

from dataclasses import replace

from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording.effects import Effect, Effects, When
from megagame.running_hot_base.wording.parser import Unclear
from megagame.running_hot_base.wording.terms import THAT, Bound, Target, Who

OF_THE_GROUP = {"wounds", "tags", "wounded", "tagged"}


def dangles(effects: Effects, named: bool = False) -> bool:
    """Whether it has a "that runner" who is nobody."""
    for effect in effects:
        who = getattr(effect, "who", None)
        if who == THAT and not named:
            return True
        names_its_own = isinstance(effect, fx.Later) and effect.when is When.QUITTING
        if dangles(effect.inside, bool(who) or names_its_own or named):
            return True
        if who not in (None, THAT) and not effect.inside:
            named = who.target not in (Target.EACH, Target.SHARED)
    return False


def after_testing(test: Bound, effects: list[Effect]) -> list[Effect]:
    """In "if the leader is Tagged, they take a Wound" it is the leader who does."""
    if test.what.startswith("leader_"):
        leader = Who(Target.LEADER)
        return [
            replace(each, who=leader) if getattr(each, "who", None) == THAT else each  # type: ignore[type-var]
            for each in effects
        ]
    # "If Wounded, they take a Tag" tests one runner, and this tests the group.
    if test.what in OF_THE_GROUP and dangles(tuple(effects)):
        raise Unclear
    return effects
