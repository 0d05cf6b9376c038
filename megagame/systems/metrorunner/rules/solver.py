"""The fewest manipulations that make a hack, by a breadth-first search."""

from collections.abc import Iterator, Sequence

from megagame.systems.metrorunner.rules.grid import Tiles, linked, turned
from megagame.systems.metrorunner.rules.manipulations import ANYONES, own

Steps = tuple[str, ...]


def arrangements(
    tiles: Sequence[str], most: int, talent: str = ""
) -> Iterator[tuple[Tiles, Steps]]:
    """Each that so many manipulations can reach, nearest first. A talent is used once at most."""
    start, talented = tuple(turned(each, 0) for each in tiles), own(talent)
    # With whether the talent is still to be used.
    edge: dict[tuple[Tiles, bool], Steps] = {(start, True): ()}
    seen, told = {*edge}, {start}
    yield start, ()
    for _ in range(most):
        last, edge = edge, {}
        for (before, unused), steps in last.items():
            for name, manipulate in (ANYONES | talented if unused else ANYONES).items():
                after = manipulate(before)
                if (key := (after, unused and name not in talented)) not in seen:
                    seen.add(key)
                    edge[key] = (*steps, name)
                    if after not in told:
                        told.add(after)
                        yield after, edge[key]


def fewest_moves(tiles: Sequence[str], start: str, end: str, most: int) -> int | None:
    found = (len(steps) for after, steps in arrangements(tiles, most) if linked(after, start, end))
    return next(found, None)
