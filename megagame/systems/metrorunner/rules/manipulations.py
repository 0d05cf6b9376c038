"""Every way to rearrange the tiles. In their names, tiles are numbered from 1 as on a keypad."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from megagame.systems.metrorunner.rules.grid import COLUMNS, LINES, ROWS, Tiles, turned

WAYS = {"left": 3, "right": 1}
CORNERS, RING = (0, 2, 8, 6), (0, 1, 2, 5, 8, 7, 6, 3)
_ROWS = dict(zip(("the top row", "the middle row", "the bottom row"), ROWS, strict=True))
_COLUMNS = dict(
    zip(("the left column", "the middle column", "the right column"), COLUMNS, strict=True)
)
_BLOCKS = {
    "top left": (0, 1, 4, 3),
    "top right": (1, 2, 5, 4),
    "bottom left": (3, 4, 7, 6),
    "bottom right": (4, 5, 8, 7),
}
_PUSHED = {"N": "down", "E": "left", "S": "up", "W": "right"}


class Manipulation(NamedTuple):
    label: str
    # For each tile that it touches: where it ends, where it was, and its quarter turns.
    changes: tuple[tuple[int, int, int], ...]

    @property
    def places(self) -> set[int]:
        return {place for place, _, _ in self.changes}

    def __call__(self, tiles: Tiles) -> Tiles:
        after = list(tiles)
        for to, source, quarters in self.changes:
            after[to] = turned(tiles[source], quarters)
        return tuple(after)


def _turn(label: str, places: Iterable[int], quarters: int) -> Manipulation:
    return Manipulation(label, tuple((place, place, quarters) for place in places))


def _round(label: str, *rings: Sequence[int]) -> Manipulation:
    """Each tile takes the place of the next in its ring."""
    moves = (pair for ring in rings for pair in pairwise([*ring, ring[0]]))
    return Manipulation(label, tuple((to, source, 0) for source, to in moves))


def _apart(*gaps: tuple[int, int]) -> list[tuple[int, int]]:
    """The pairs of places that are so many rows and columns apart."""
    pairs = combinations(range(9), 2)
    return [(a, b) for a, b in pairs if (abs(a // 3 - b // 3), abs(a % 3 - b % 3)) in gaps]


def _swaps(pairs: Iterable[tuple[int, int]]) -> list[Manipulation]:
    return [_round(f"Swap tiles {a + 1} and {b + 1}", (a, b)) for a, b in pairs]


def _turns(groups: Mapping[str, Sequence[int]]) -> list[Manipulation]:
    return [
        _turn(f"Rotate {name} {way}", places, quarters)
        for name, places in groups.items()
        for way, quarters in WAYS.items()
    ]


def _rounds(rings: Mapping[str, Sequence[int]]) -> list[Manipulation]:
    return [
        _round(f"Move {name} {way}", ring[::step])
        for name, ring in rings.items()
        for way, step in (("clockwise", 1), ("anticlockwise", -1))
    ]


def _line_swaps(lines: Mapping[str, Sequence[int]]) -> list[Manipulation]:
    return [
        _round(f"Swap {a} and {b}", *zip(lines[a], lines[b], strict=True))
        for a, b in combinations(lines, 2)
    ]


def _shift(port: str) -> Manipulation:
    line = LINES[port]
    name = next(name for name, it in (_ROWS | _COLUMNS).items() if {*it} == {*line})
    return _round(f"Shift {name} {_PUSHED[port[0]]}", line)


NEIGHBOURS = _apart((0, 1), (1, 0))
ANYONES = {
    **{
        f"rotate {place + 1} {way}": _turn(f"Rotate tile {place + 1} {way}", [place], quarters)
        for place in range(9)
        for way, quarters in WAYS.items()
    },
    **{f"swap {a + 1} {b + 1}": _swaps([(a, b)])[0] for a, b in NEIGHBOURS},
    # The line is pushed in from that port.
    **{f"shift {port}": _shift(port) for port in LINES},
}


class Talent(NamedTuple):
    """A character's manipulation, with each way to use it."""

    text: str
    uses: Sequence[Manipulation]


TALENTS = {
    "half_turn": Talent(
        "Turn one tile half round.",
        [_turn(f"Turn tile {place + 1} half round", [place], 2) for place in range(9)],
    ),
    "swap_diagonal": Talent("Swap two tiles that touch at a corner.", _swaps(_apart((1, 1)))),
    "swap_corners": Talent("Swap any two corners.", _swaps(combinations(sorted(CORNERS), 2))),
    "swap_ends": Talent("Swap the two ends of a row or column.", _swaps(_apart((0, 2), (2, 0)))),
    "swap_knight": Talent("Swap two tiles a knight’s move apart.", _swaps(_apart((1, 2), (2, 1)))),
    "swap_any": Talent("Swap any two tiles.", _swaps(combinations(range(9), 2))),
    "swap_rows": Talent("Swap two rows.", _line_swaps(_ROWS)),
    "swap_columns": Talent("Swap two columns.", _line_swaps(_COLUMNS)),
    "turn_row": Talent("Rotate every tile in a row the same way.", _turns(_ROWS)),
    "turn_column": Talent("Rotate every tile in a column the same way.", _turns(_COLUMNS)),
    "turn_corners": Talent(
        "Rotate all four corners the same way.", _turns({"the corners": CORNERS})
    ),
    "turn_pair": Talent(
        "Rotate two neighbouring tiles the same way.",
        _turns({f"tiles {a + 1} and {b + 1}": (a, b) for a, b in NEIGHBOURS}),
    ),
    "move_ring": Talent("Move the ring one place round the centre.", _rounds({"the ring": RING})),
    "move_block": Talent(
        "Move a block of four tiles one place round.",
        _rounds({f"the {name} four": ring for name, ring in _BLOCKS.items()}),
    ),
}
OWN = "own"


def own(talent: str) -> dict[str, Manipulation]:
    uses = TALENTS[talent].uses if talent else ()
    return {f"{OWN} {number}": each for number, each in enumerate(uses, 1)}
