"""What every kind of workbook is read into: each cell as its spreadsheet last showed it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from megagame.decks.formats.grid import (
    HEADING_WITHIN,
    MOST_COLUMNS,
    MOST_ROWS,
    Grid,
    Mark,
    text_of,
    too_long,
    too_wide,
)
from megagame.decks.sheet import BadPack

# What a cell counts for against a pack's size, besides its text.
CELL_SIZE = 20
_LITERAL = r"""(?:"[^"]*"|\\.|[-_ ])*"""
PADDED = re.compile(rf"({_LITERAL})(00+)({_LITERAL})")


class Tab:
    """Rows count from 1, and places in a row from 0."""

    def __init__(self, file: str, spend: Callable[[int], None]) -> None:
        self.file, self._spend = file, spend
        self.hidden_rows: set[int] = set()
        self.struck_rows: set[int] = set()
        self._rows: dict[int, dict[int, str]] = {}
        self._marks: dict[tuple[int, int], Mark] = {}
        self._merges: list[tuple[int, int, int, int]] = []

    def __contains__(self, row: int) -> bool:
        return row in self._rows

    def put(self, row: int, place: int, value: object, mark: Mark | None = None) -> None:
        if not (text := text_of(value)).strip():
            return
        if place >= MOST_COLUMNS:
            raise too_wide(self.file, row)
        self._spend(len(text) + CELL_SIZE)
        self._rows.setdefault(row, {})[place] = text
        if len(self._rows) > MOST_ROWS + HEADING_WITHIN:
            raise too_long(self.file)
        if mark:
            self._marks[row, place] = mark

    def put_number(self, row: int, place: int, number: float, style: str) -> None:
        """`style` is Excel's number format. Most only decorate, and are ignored."""
        style = style.partition(";")[0]
        bare = re.sub(r'"[^"]*"|\\.|\[.*?]', "", style)
        if (padded := PADDED.fullmatch(style)) and number % 1 == 0:
            before, after = (re.sub(r'["\\]', "", each) for each in padded.group(1, 3))
            self.put(row, place, f"{before}{int(number):0{len(padded[2])}}{after}")
        elif "%" in bare:
            self.put(row, place, f"{text_of(number * 100.0)}%")
        else:
            self.put(row, place, number, Mark.SCIENTIFIC if "E+" in bare.upper() else None)

    def merge(self, row: int, place: int, last_row: int, last_place: int) -> None:
        self._merges.append((row, place, last_row, min(last_place, MOST_COLUMNS - 1)))

    def _spread_merges(self) -> None:
        """Down, into each row that has something else in it. Across, a merge is only marked."""
        filled = sorted(self._rows)
        for top, left, bottom, right in self._merges:
            text, mark = self._rows.get(top, {}).get(left), self._marks.get((top, left))
            for row in (
                filled[bisect_left(filled, top) : bisect_right(filled, bottom)] if text else ()
            ):
                self._spend(CELL_SIZE * (right - left))
                self.put(row, left, text, mark)
                for place in range(left + 1, right + 1):
                    self._rows[row].pop(place, None)
                    self._marks[row, place] = Mark.MERGED

    def grid(self, name: str, hidden: bool) -> Grid:
        self._spread_merges()
        lines = [
            (number, [cells.get(place, "") for place in range(max(cells) + 1)])
            for number, cells in sorted(self._rows.items())
        ]
        marks = [(*where, str(mark)) for where, mark in self._marks.items()]
        return Grid(
            self.file,
            name,
            lines,
            marks,
            hidden,
            sorted(self.hidden_rows),
            sorted(self.struck_rows),
        )


class Workbook:
    """`spend` is told the size of what is read, since a small file can repeat a cell endlessly."""

    def __init__(self, file: str, spend: Callable[[int], None]) -> None:
        self.file, self.spend = file, spend
        self.grids: list[Grid] = []
        self.has_images = False

    @contextmanager
    def tab(self, title: str, hidden: bool) -> Iterator[Tab]:
        tab = Tab(f"{self.file}, {title}", self.spend)
        try:
            yield tab
            grid = tab.grid(title, hidden)
        except BadPack as bad:
            if (problem := bad.problems[0]).file != tab.file:
                raise
            grid = Grid(tab.file, title, [], hidden=hidden, fault=problem.message)
        if grid.lines or grid.fault:
            self.grids.append(grid)
