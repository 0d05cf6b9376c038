"""Exact chances. Outcomes are counted in whole numbers, and divided once at the end."""

from collections import Counter
from functools import lru_cache
from itertools import accumulate
from math import comb
from typing import NamedTuple

from runs.rules.tables import SECURITY_SIDES, SUCCESS


class Faces(NamedTuple):
    """What gear does to dice once they are rolled."""

    needs: int = SUCCESS
    nudges: tuple[int, ...] = ()


PLAIN = Faces()


def _ways(dice: int, sides: int, needs: int = SUCCESS) -> list[int]:
    """How many of the sides ** dice rolls have 0, 1, 2... successes."""
    bad, good = needs - 1, sides - needs + 1
    return [comb(dice, hits) * good**hits * bad ** (dice - hits) for hits in range(dice + 1)]


@lru_cache(maxsize=4096)
def _rescued(failed: int, top: int, needs: int, nudges: tuple[int, ...]) -> Counter[int]:
    """Of the top ** failed ways for dice to fail, how many the nudges rescue 0, 1, 2... of."""
    enough = [each for each in nudges if top + each >= needs]
    if not (failed and top and enough):
        return Counter({0: top**failed})
    ways = Counter[int]()
    for on_top in range(failed + 1):
        used = min(on_top, len(enough))
        for more, n in _rescued(failed - on_top, top - 1, needs, tuple(enough[used:])).items():
            ways[used + more] += comb(failed, on_top) * n
    return ways


@lru_cache(maxsize=1024)
def _ways_with_gear(dice: int, sides: int, rerolls: int, faces: Faces) -> tuple[int, ...]:
    rerolls, bad = min(rerolls, dice), faces.needs - 1
    ways, nudged = [0] * (dice + 1), [0] * (dice + 1)
    for hits, first in enumerate(_ways(dice, sides, faces.needs)):
        again = min(rerolls, dice - hits)
        for more, second in enumerate(_ways(again, sides, faces.needs)):
            # Unused rerolls are counted as rolled, so that every branch is out of the same total.
            ways[hits + more] += first * second * sides ** (rerolls - again)
    for hits, total in enumerate(ways):
        for more, n in _rescued(dice - hits, bad, faces.needs, tuple(sorted(faces.nudges))).items():
            nudged[hits + more] += total and total * n // bad ** (dice - hits)
    return tuple(nudged)


def chance_of(
    needed: int, dice: int, sides: int, bonus: int = 0, rerolls: int = 0, faces: Faces = PLAIN
) -> float:
    """The chance of at least `needed` successes in an unopposed roll."""
    ways = _ways_with_gear(dice, sides, rerolls, faces)
    return sum(ways[max(0, needed - bonus) :]) / sum(ways)


def win_chance(
    dice: int, sides: int, strength: int, bonus: int = 0, rerolls: int = 0, faces: Faces = PLAIN
) -> float:
    """The runners' chance of more successes than Security. Ties go to Security."""
    ours = _ways_with_gear(dice, sides, rerolls, faces)
    fewer_than = [0, *accumulate(_ways(strength, SECURITY_SIDES))]
    wins = sum(
        ways * fewer_than[max(0, min(hits + bonus, strength + 1))] for hits, ways in enumerate(ours)
    )
    return wins / (sum(ours) * fewer_than[-1])
