"""Hex CCRR is in column CC and row RR, and even columns sit half a hex lower.

Letters before the digits say which map it is on. The first map has none.
"""

import heapq
import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import count

# Clockwise from straight up, as (column, slanted row).
WAYS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
FAR = 999


def code_of(typed: str) -> str | None:
    """A spreadsheet drops the zero from 0412."""
    found = re.fullmatch(r"([A-Z]{0,3})[ -]?(\d{3,4})", typed.strip().upper(), re.ASCII)
    return found[1] + found[2].zfill(4) if found else None


def map_of(code: str) -> str:
    return code[:-4]


def _slanted(code: str) -> tuple[int, int]:
    column = int(code[-4:-2])
    return column, int(code[-2:]) - (column + 1) // 2


def _codes(chart: str, places: list[tuple[int, int]]) -> list[str]:
    upright = ((column, slant + (column + 1) // 2) for column, slant in places)
    return [f"{chart}{x:02}{y:02}" for x, y in upright if 0 <= x < 100 and 0 <= y < 100]


def distance(one: str, other: str) -> int:
    if map_of(one) != map_of(other):
        return FAR
    (x1, y1), (x2, y2) = _slanted(one), _slanted(other)
    return (abs(x1 - x2) + abs(y1 - y2) + abs(x1 + y1 - x2 - y2)) // 2


def ring(centre: str, radius: int) -> list[str]:
    """Clockwise, from the hex straight above."""
    (x, y), places = _slanted(centre), []
    y -= radius
    for across, down in (*WAYS[2:], *WAYS[:2]):
        for _ in range(radius):
            places.append((x, y))
            x, y = x + across, y + down
    return _codes(map_of(centre), places)


@lru_cache(maxsize=20_000)
def neighbours(code: str) -> tuple[str, ...]:
    return tuple(ring(code, 1))


def within(centre: str, radius: int) -> list[str]:
    return [centre, *(code for step in range(1, radius + 1) for code in ring(centre, step))]


def spread(
    start: str,
    exits: Callable[[str], Mapping[str, int]],
    most: int = FAR,
    dislike: Callable[[str], int] = lambda code: 0,
) -> Iterator[tuple[str, int, tuple[str, ...]]]:
    """Each hex in reach, nearest first, with its distance and the least disliked shortest path."""
    order, seen = count(), set()
    queue: list[tuple[int, int, int, tuple[str, ...]]] = [(0, 0, 0, (start,))]
    while queue:
        length, disliked, _, path = heapq.heappop(queue)
        if (here := path[-1]) in seen:
            continue
        seen.add(here)
        yield here, length, path
        for code, step in exits(here).items():
            if code not in seen and length + step <= most:
                onward = (length + step, disliked + dislike(code), next(order), (*path, code))
                heapq.heappush(queue, onward)
