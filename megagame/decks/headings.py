"""Works out which sheet a grid is, and where its column headings are."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest
from typing import NamedTuple

from megagame.decks.cells import fold
from megagame.decks.formats.grid import HEADING_WITHIN, Grid, GridRow
from megagame.decks.sheet import Sheet

# Other names for columns, in any sheet.
HEADINGS = {
    "title": "name",
    "card_name": "name",
    "id": "code",
    "card_code": "code",
    "price": "cost",
    "picture": "image",
    "played_by": "player",
    "player_name": "player",
    "real_name": "player",
    "e_mail": "email",
    "email_address": "email",
    "e_mail_address": "email",
    **{f"discord_{each}": "discord" for each in ("name", "username", "handle", "id", "tag")},
    "attachment": "attachments",
}
# Tabs and columns that are for people alone.
ASIDES = {
    *("note", "notes", "remark", "remarks", "comment", "comments"),
    *("readme", "read_me", "instructions", "export_summary"),
}


class Headings(NamedTuple):
    # One row, or two that are read together.
    lines: list[GridRow]
    cells: list[str]
    # How many of the sheet's columns they name.
    named: int

    @property
    def row(self) -> int:
        return self.lines[-1][0]


def known_headings(sheets: Sequence[Sheet]) -> set[str]:
    return {name for sheet in sheets for name in (*sheet.columns, *sheet.headings)} | {*HEADINGS}


def sheet_named(name: str, sheets: Sequence[Sheet]) -> Sheet | None:
    """By the longest of the sheets' names that is a word or words of this one."""
    words = f"_{fold(name)}_"
    found = [(len(n), s) for s in sheets for n in (s.name, *s.also) if f"_{n}_" in words]
    return max(found, key=lambda each: each[0])[1] if found else None


@lru_cache(maxsize=4096)
def _as_a_column(heading: str) -> tuple[str, str]:
    """As it is typed, and with any figures parted from its letters."""
    return fold(heading), re.sub(r"(?<=[a-z])(?=\d)", "_", fold(heading))


def column_named(heading: str, sheet: Sheet) -> str | None:
    typed, name = _as_a_column(heading[:80])
    names = (typed, name, sheet.headings.get(name), HEADINGS.get(name))
    return next((each for each in names if each in sheet.columns), None)


def is_aside(grid: Grid) -> bool:
    """Numbers puts a summary first in what it exports, under a name in the user's language."""
    first = grid.lines[0][1] if grid.lines else []
    words = "".join(first).split()
    is_summary = sum(map(bool, first)) == 1 and len(words) > 12 and "Numbers" in "".join(words)
    return fold(grid.name) in ASIDES or is_summary


def _headings(sheet: Sheet, cells: list[str], *lines: GridRow) -> Headings:
    return Headings([*lines], cells, len({column_named(cell, sheet) for cell in cells} - {None}))


def _together(sheet: Sheet, upper: Headings, lower: Headings) -> Headings | None:
    """A group's heading, such as Charge, above its columns' own: Cost and Consequence."""
    cells, own, joined, group = [], [], False, ""
    for top, low in zip_longest(
        map(str.strip, upper.cells), map(str.strip, lower.cells), fillvalue=""
    ):
        group = top or (group if low else "")
        if low == top or not fold(low):
            cells.append(top)
            continue
        ways = (f"{group} {low}".strip(), f"{low} {group}", low)
        cells.append(next((each for each in ways if column_named(each, sheet)), ways[0]))
        own.append(column := column_named(cells[-1], sheet))
        joined |= column != column_named(low, sheet)
    both = _headings(sheet, cells, *upper.lines, *lower.lines)
    are_headings = 2 * sum(map(bool, own)) > len(own)
    return both if are_headings and both.named + joined > lower.named else None


def _candidates(grid: Grid, sheet: Sheet) -> Iterator[Headings]:
    early = grid.lines[: 1 if grid.exact else HEADING_WITHIN] or [(0, [])]
    alone = [_headings(sheet, line[1], line) for line in early]
    for upper, lower in pairwise(alone):
        if lower.named and (both := _together(sheet, upper, lower)):
            yield both
    yield from alone


def find(grid: Grid, sheet: Sheet) -> Headings:
    """The early row that names most of a sheet's columns, or else the widest."""
    found = list(_candidates(grid, sheet))
    if (best := max(found, key=lambda each: each.named)).named >= 2:
        return best
    return max(
        (each for each in found if len(each.lines) == 1),
        key=lambda it: (it.named > 0 and len(it.cells) > 1, sum(map(bool, it.cells)), it.named),
    )


def identify(grid: Grid, sheets: Sequence[Sheet]) -> Sheet | None:
    """By its name, unless its headings are plainly another sheet's."""
    fits = {sheet: find(grid, sheet).named for sheet in sheets}
    best, second = sorted([*fits.values(), 0], reverse=True)[:2]
    if (named := sheet_named(grid.name, sheets)) and fits[named] + 2 > best:
        return named
    return max(fits, key=fits.__getitem__) if best > max(second, 2) else named


def fit(grids: Sequence[Grid], sheets: Sequence[Sheet]) -> int:
    """How much of these grids a set of rules can make out."""
    known = ((grid, identify(grid, sheets)) for grid in grids if not grid.hidden)
    return sum(
        2 * find(grid, sheet).named + 1 + (sheet.name in fold(grid.name))
        for grid, sheet in known
        if sheet
    )
