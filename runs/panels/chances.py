"""Pools and odds, as a page shows them."""

from facilities.standing import Part
from megagame.core.kit.panel import Data
from megagame.running_hot_base.wording.terms import Amount
from runs.panels.stories import Side
from runs.play import (
    sums,
)
from runs.play.table import RunState
from runs.rules.runner import Runner


def percent(chance: float) -> str:
    """Only what is certain is shown as certain."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def dice_pool(pool: sums.Pool) -> Data:
    return {
        "dice": pool.dice,
        "sides": pool.sides,
        "bonus": pool.bonus,
        "rerolls": min(pool.rerolls, pool.dice),
        "needs": pool.faces.needs,
        "nudges": list(pool.faces.nudges),
        "parts": [part._asdict() for part in pool.parts],
    }


def challenges(table: RunState, side: Side, boosts: int = 0) -> list[Data]:
    """Each skill that could be rolled, and by whom if alone. The runners' best is first."""
    tests = [
        _test(table, side is Side.RUNNERS, skill, printed, alone, boosts)
        for skill, printed in (table.challenge.tests if table.challenge else ())
        for alone in sums.rollers(table)
    ]
    return sorted(tests, key=lambda test: -test["chance"])


def _test(
    table: RunState, runners: bool, skill: str, printed: Amount, alone: Runner | None, boosts: int
) -> Data:
    pool = sums.challenge_pool(table, skill, alone)
    test = {
        "skill": skill,
        "pool": dice_pool(pool),
        "runner": alone and alone.id,
        "alone": alone and alone.name,
    }
    if runners and sums.is_hidden(table):
        return test | {"hidden": True, "chance": 0}
    parts = sums.strength(table, skill, printed, runners)
    strength = sums.total([*parts, Part("", boosts)])
    chance = 1 if sums.beater(table) else pool.beats(strength)
    return test | {
        "strength": strength,
        "parts": [part._asdict() for part in parts],
        # An earlier group may have activated cards further in.
        "or_more": runners and any(name.startswith("active") for name in printed.reads),
        "chance": chance,
        "percent": percent(chance),
    }
