"""The nine tiles: how they turn, and where their paths lead.

A tile is the sides that each of its paths joins, such as "NE SW". Places run from 0 to 8, row by
row from the top left. A port is where a tile's side is the grid's edge.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

Tiles = tuple[str, ...]

SIDES, SKULL = "NESW", "X"
# It goes in front of the tile that has the brute force token, and so moves with it.
FORCED = "+"
ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
COLUMNS = [(0, 3, 6), (1, 4, 7), (2, 5, 8)]
# By port, its row or column from that end.
LINES = {
    f"{side}{number}": line[::way]
    for side, lines, way in (("N", COLUMNS, 1), ("E", ROWS, -1), ("S", COLUMNS, -1), ("W", ROWS, 1))
    for number, line in enumerate(lines, 1)
}
PORTS = [*LINES]
_OPPOSITE = dict(zip(SIDES, "SWNE", strict=True))
# By a place and a side of it: the port there, or the next place and its side.
_BEYOND: dict[tuple[int, str], str | tuple[int, str]] = {
    (place, port[0]): (line[at - 1], _OPPOSITE[port[0]]) if at else port
    for port, line in LINES.items()
    for at, place in enumerate(line)
}


class Trace(NamedTuple):
    ports: set[str]
    # Each path that it runs along, with its place.
    paths: set[tuple[int, str]]


def paths_of(tile: str) -> list[str]:
    if tile.startswith(FORCED):
        return [SIDES]
    return [] if tile == SKULL else tile.split()


@cache
def turned(tile: str, quarters: int) -> str:
    """Clockwise. Tiles that look alike are spelt alike."""
    if tile == SKULL:
        return tile
    if tile.startswith(FORCED):
        return FORCED + turned(tile[1:], quarters)
    paths = (sorted((SIDES.index(side) + quarters) % 4 for side in path) for path in tile.split())
    return " ".join("".join(SIDES[side] for side in path) for path in sorted(paths))


def forcing(tiles: Sequence[str], place: int | None) -> Tiles:
    return tuple(
        FORCED + tile if at == place and tile != SKULL else tile for at, tile in enumerate(tiles)
    )


@cache
def _by_side(tile: str) -> dict[str, str]:
    return {side: path for path in paths_of(tile) for side in path}


def trace(tiles: Sequence[str], port: str) -> Trace:
    """Everywhere that can be reached from a port."""
    found, entries = Trace(set(), set()), [(LINES[port][0], port[0])]
    for place, side in entries:
        path = _by_side(tiles[place]).get(side)
        if path and (place, path) not in found.paths:
            found.paths.add((place, path))
            for way_out in path:
                if isinstance(beyond := _BEYOND[place, way_out], str):
                    found.ports.add(beyond)
                elif way_out != side:
                    entries.append(beyond)
    return found


def linked(tiles: Sequence[str], start: str, end: str, forced: int | None = None) -> bool:
    return end in trace(forcing(tiles, forced), start).ports
