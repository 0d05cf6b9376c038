"""Where places go on the screen. Graph libraries would bring NumPy, for these few lines."""

import random
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations, count, product
from math import dist
from typing import NamedTuple

from megagame.core.kit.sheets import size_of

# In pixels: between neighbours, the least between any two, and round the edge.
APART, ROOM, MARGIN = 115, 88, 52
LARGEST, PASSES, LANDMARKS = 4000, 16, 24
Point = tuple[float, float]


class Drawing(NamedTuple):
    points: dict[str, tuple[int, int]]
    width: int
    height: int


def as_given(hundredths: Mapping[str, Point], picture: str) -> Drawing:
    """Large enough for a finger between the closest two."""
    wide, tall = size_of(picture) if picture else (4, 3)
    points = {code: (x * wide / 100, y * tall / 100) for code, (x, y) in hundredths.items()}
    closest = min((dist(*each) for each in combinations({*points.values()}, 2)), default=wide)
    scale = min(max(ROOM / closest, 4 * ROOM / min(wide, tall)), LARGEST / max(wide, tall))
    placed = {
        code: (round(x * scale) + MARGIN, round(y * scale) + MARGIN)
        for code, (x, y) in points.items()
    }
    return Drawing(placed, round(wide * scale) + 2 * MARGIN, round(tall * scale) + 2 * MARGIN)


def _steps_from(start: str, near: Mapping[str, tuple[str, ...]], most: int) -> dict[str, int]:
    steps, edge = {start: 0}, [start]
    for far in range(1, most + 1):
        edge = [*dict.fromkeys(it for each in edge for it in near[each] if it not in steps)]
        steps |= dict.fromkeys(edge, far)
        if not edge:
            break
    return steps


@lru_cache(maxsize=16)
def by_neighbours(graph: tuple[tuple[str, ...], ...]) -> Drawing:
    """Each pair is nudged towards as far apart as the steps between them, ever more gently.

    That is stress layout by stochastic gradient descent. Far pairs count only with a landmark.
    """
    near, rng = {code: tuple(others) for code, *others in graph}, random.Random(1)
    wanted: dict[tuple[str, str], float] = {}
    for code in near:
        close = [*_steps_from(code, near, 3).items()][1:LANDMARKS]
        wanted |= {(code, other): far for other, far in close}
    for code in rng.sample([*near], min(LANDMARKS, len(near))):
        steps = _steps_from(code, near, len(near))
        adrift = max(max(steps.values()) / 2 + 1, len(near) ** 0.5)
        wanted |= {(code, other): steps.get(other, adrift) for other in near if other != code}
    points = {code: complex(rng.random(), rng.random()) for code in near}
    pairs, most = [*wanted.items()], max(wanted.values(), default=1) ** 2
    for done in range(PASSES):
        rate = most * (0.05 / most) ** (done / (PASSES - 1))
        rng.shuffle(pairs)
        for (one, other), far in pairs:
            gap = points[one] - points[other]
            pull = min(rate / far**2, 1) * (1 - far / (abs(gap) or 1e-9)) * gap / 2
            points[one] -= pull
            points[other] += pull
    return _spaced(points)


def _spaced(points: dict[str, complex]) -> Drawing:
    """Upright, for a phone, and with any that are too close moved to the nearest free spot."""
    middle = sum(points.values()) / max(len(points), 1)
    lie = sum((each - middle) ** 2 for each in points.values()) ** 0.5 or 1
    turn, cell = 1j * abs(lie) / lie * APART, ROOM // 4
    taken, placed = set[tuple[int, int]](), {}
    for code, point in points.items():
        at = (point - middle) * turn / cell
        spots = (
            (round(at.real) + x, round(at.imag) + y)
            for ring in count()
            for x, y in product(range(-ring, ring + 1), repeat=2)
            if ring in (abs(x), abs(y))
        )
        x, y = placed[code] = next(each for each in spots if each not in taken)
        taken.update(product(range(x - 3, x + 4), range(y - 3, y + 4)))
    (left, right), (top, bottom) = ((min(it), max(it)) for it in zip(*placed.values(), strict=True))
    moved = {
        code: ((x - left) * cell + MARGIN, (y - top) * cell + MARGIN)
        for code, (x, y) in placed.items()
    }
    return Drawing(moved, (right - left) * cell + 2 * MARGIN, (bottom - top) * cell + 2 * MARGIN)
