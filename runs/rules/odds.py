"""Exact chances. Outcomes are counted in whole numbers, and divided once at the end."""

from functools import lru_cache
from itertools import accumulate
from math import comb

from runs.rules.tables import SECURITY_SIDES, SUCCESS


def _ways(dice: int, sides: int) -> list[int]:
    """How many of the sides ** dice rolls have 0, 1, 2... successes."""
    bad, good = SUCCESS - 1, sides - SUCCESS + 1
    return [comb(dice, hits) * good**hits * bad ** (dice - hits) for hits in range(dice + 1)]


@lru_cache(maxsize=1024)
def _ways_with_rerolls(dice: int, sides: int, rerolls: int) -> tuple[int, ...]:
    rerolls = min(rerolls, dice)
    ways = [0] * (dice + 1)
    for hits, first in enumerate(_ways(dice, sides)):
        again = min(rerolls, dice - hits)
        for more, second in enumerate(_ways(again, sides)):
            # Unused rerolls are counted as rolled, so that every branch is out of the same total.
            ways[hits + more] += first * second * sides ** (rerolls - again)
    return tuple(ways)


def chance_of(needed: int, dice: int, sides: int, bonus: int = 0, rerolls: int = 0) -> float:
    """The chance of at least `needed` successes in an unopposed roll."""
    ways = _ways_with_rerolls(dice, sides, rerolls)
    return sum(ways[max(0, needed - bonus) :]) / sum(ways)


def win_chance(dice: int, sides: int, strength: int, bonus: int = 0, rerolls: int = 0) -> float:
    """The runners' chance of more successes than Security. Ties go to Security."""
    ours = _ways_with_rerolls(dice, sides, rerolls)
    fewer_than = [0, *accumulate(_ways(strength, SECURITY_SIDES))]
    wins = sum(
        ways * fewer_than[max(0, min(hits + bonus, strength + 1))] for hits, ways in enumerate(ours)
    )
    return wins / (sum(ours) * fewer_than[-1])
