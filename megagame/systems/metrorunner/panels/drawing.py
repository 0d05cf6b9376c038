"""The grid as an SVG's numbers: 3 tiles of 80, inside a margin of 44."""

from collections.abc import Collection, Sequence
from functools import cache

from megagame.core.kit.panel import Data
from megagame.systems.metrorunner.rules import grid
from megagame.systems.metrorunner.rules.box import Target
from megagame.systems.metrorunner.rules.hacking import CORE

TILE, MARGIN, HALF = 80, 44, 40
WAYS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
SIDE_NAMES = {"N": "top", "E": "right", "S": "bottom", "W": "left"}
# From a tile's centre to a node's.
TO_A_NODE = 53


def _centre(place: int) -> tuple[int, int]:
    return MARGIN + HALF + TILE * (place % 3), MARGIN + HALF + TILE * (place // 3)


@cache
def _outline(path: str) -> str:
    """About its tile's centre. Two sides are joined by a curve, and more meet in the middle."""
    ends = [f"{WAYS[side][0] * HALF} {WAYS[side][1] * HALF}" for side in path]
    return f"M{ends[0]}Q0 0 {ends[1]}" if len(ends) == 2 else "".join(f"M0 0L{it}" for it in ends)


def tile_in_words(tile: str) -> str:
    paths = (" to ".join(SIDE_NAMES[side] for side in path) for path in grid.paths_of(tile))
    return ", and ".join(paths) or "the skull"


def picture(
    tiles: Sequence[str], card: Target | None = None, upgrades: Collection[str] = ()
) -> Data:
    """With a card, its nodes are shown, and the paths that lead from its core are lit."""
    traces = [grid.trace(tiles, port) for port in card.core] if card else []
    lit = {path for each in traces for path in each.paths}
    joined = traces[0].ports if card and card.core[1] in traces[0].ports else set()
    nodes = [*((CORE, port) for port in card.core), *card.bonus.items()] if card else []
    return {
        "joined": bool(joined),
        "tiles": [
            {
                "at": "{} {}".format(*_centre(place)),
                "skull": tile == grid.SKULL,
                "forced": tile.startswith(grid.FORCED),
                "paths": [
                    {"outline": _outline(it), "lit": (place, it) in lit}
                    for it in grid.paths_of(tile)
                ],
            }
            for place, tile in enumerate(tiles)
        ],
        "nodes": [
            {"kind": kind, "port": port, "at": _node(port), "joined": port in joined}
            | {"locked": kind not in (CORE, *upgrades)}
            for kind, port in nodes
        ],
    }


def _node(port: str) -> str:
    (x, y), (right, down) = _centre(grid.LINES[port][0]), WAYS[port[0]]
    return f"{x + right * TO_A_NODE} {y + down * TO_A_NODE}"
