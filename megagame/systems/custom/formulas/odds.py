"""The exact chance of something that rolls dice, found by trying every way that they can fall."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache

from megagame.systems.custom.formulas.board import Roller

# Past these, nobody is shown the odds.
MOST_TRIES, MOST_TOTAL = 3000, 400


class _Unthrown(Exception):
    """More dice are needed than have been given."""


@lru_cache(maxsize=256)
def totals(dice: int, sides: int) -> dict[int, Fraction]:
    ways = Counter({0: 1})
    for _ in range(dice):
        before, ways = ways, Counter()
        for total, many in before.items():
            for face in range(1, sides + 1):
                ways[total + face] += many
    return {total: Fraction(many, sides**dice) for total, many in ways.items()}


def _rigged(throws: Iterator[int]) -> Roller:
    def roll(dice: int, sides: int) -> int:
        if (total := next(throws, None)) is None:
            raise _Unthrown(dice, sides)
        return total

    return roll


def chance(succeeds: Callable[[Roller], object]) -> Fraction | None:
    found, waiting = Fraction(0), [(tuple[int, ...](), Fraction(1))]
    for _ in range(MOST_TRIES):
        if not waiting:
            return found
        throws, likelihood = waiting.pop()
        try:
            found += likelihood if succeeds(_rigged(iter(throws))) else 0
        except _Unthrown as more:
            if more.args[0] > 1 and more.args[0] * more.args[1] > MOST_TOTAL:
                return None
            waiting += [((*throws, it), likelihood * p) for it, p in totals(*more.args).items()]
    return None
