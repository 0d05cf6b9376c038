"""Verge's sums, as pure functions. Marks are a string of surges (!) and drains (?)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

SURGE, DRAIN = "!", "?"
PAY, CREATE_COST, LINK_COST, REROLL_COST = 3, 2, 1, 1
SIDES = 6
MOST_MARKS = 60


def tidy(typed: str) -> str:
    if (marks := typed.replace(" ", "")).strip(SURGE + DRAIN):
        raise ValueError("Marks are surges (!) and drains (?), such as !!?")
    return marks


def power(marks: str) -> int:
    return max(0, marks.count(SURGE) - marks.count(DRAIN))


def value(marks: str) -> int:
    return marks.count(SURGE) + marks.count(DRAIN)


def strengthen_cost(marks: str, by: int) -> int:
    return power(marks) + by


def weaken_cost(marks: str, by: int) -> int:
    return value(marks) + by


def destroy_cost(marks: str, edges: Iterable[str]) -> int:
    return value(marks) + sum(map(power, edges))


def helper_cost(helpers_so_far: int) -> int:
    return helpers_so_far + 1


class Signal(NamedTuple):
    strength: int
    frequency: int


def signals(faces: Iterable[int]) -> list[Signal]:
    """Every one that could be chosen, the strongest first."""
    return sorted((Signal(n, face) for face, n in Counter(faces).items()), reverse=True)


def signal(faces: Iterable[int]) -> Signal:
    return next(iter(signals(faces)), Signal(0, 0))


def noise(faces: Iterable[int], frequency: int) -> list[int]:
    return [face for face in faces if face != frequency]


def amplified(faces: Sequence[int], frequency: int, rerolled: Iterable[int]) -> list[int]:
    return [frequency] * faces.count(frequency) + list(rerolled)
