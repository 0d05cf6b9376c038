"""Six-sided dice, drawn from a seed, so that what is rolled for one thing affects no other."""

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)

    def _below(self, limit: int) -> int:
        # Python promises that this one method will give the same in every version.
        return int(self._random.random() * limit)

    def roll(self, dice: int = 2) -> int:
        return sum(self._below(6) + 1 for _ in range(dice))

    def pick(self, things: Sequence[T]) -> T:
        return things[self._below(len(things))]

    def shuffled(self, things: Sequence[T]) -> list[T]:
        return sorted(things, key=lambda _: self._random.random())
