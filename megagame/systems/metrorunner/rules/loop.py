"""Riding the metro. Spaces are numbered clockwise from 0."""

from collections.abc import Collection, Sequence

from megagame.systems.metrorunner.rules.box import HACK, Space

FREE_SPACES = 2


def ahead(spaces: int, start: int, occupied: Collection[int]) -> list[int]:
    """Where a figure could stop, nearest first."""
    passed = ((start + step) % spaces for step in range(1, spaces))
    return [each for each in passed if each not in occupied]


def move_cost(spaces: int, start: int, to: int, occupied: Collection[int]) -> int:
    return max(0, ahead(spaces, start, occupied).index(to) + 1 - FREE_SPACES)


def hack_spaces(loop: Sequence[Space]) -> dict[str, int]:
    """By district, in clockwise order: where its runner starts."""
    found: dict[str, int] = {}
    for number, space in enumerate(loop):
        if space.action == HACK and len(space.districts) == 1:
            found.setdefault(space.districts[0], number)
    return found
