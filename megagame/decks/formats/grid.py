"""A file's cells, before anyone knows what they are."""

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple
from unicodedata import normalize

from megagame.decks.sheet import BadPack, bad_file

MOST_ROWS, MOST_COLUMNS = 20_000, 200
# How far down the column headings may be, below titles and notes.
HEADING_WITHIN = 20

# The number that a spreadsheet shows, and the cells.
GridRow = tuple[int, list[str]]


class Mark(StrEnum):
    """What a cell is, where its text doesn't say."""

    ERROR = "error"
    UNSAVED = "unsaved"
    DATE = "date"
    SCIENTIFIC = "scientific"
    # It is covered by a merge from its left.
    MERGED = "merged"
    # It was typed behind an apostrophe, so it means just what it says.
    QUOTED = "quoted"


class Grid(NamedTuple):
    # As it is named in messages.
    file: str
    # What its file or tab is called.
    name: str
    lines: list[GridRow]
    # Each with its row's number and its place in the row.
    marks: Sequence[tuple[int, int, str]] = ()
    hidden: bool = False
    hidden_rows: Sequence[int] = ()
    struck_rows: Sequence[int] = ()
    # Why it couldn't be read. That is a problem only if it isn't left out.
    fault: str = ""
    # Text that isn't Unicode, in base64, so that it can be read again in another encoding.
    undecoded: str = ""
    # It was written by a program, so no habit of people's is allowed for.
    exact: bool = False


def text_of(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case float():
            # As many digits as a spreadsheet shows: a formula's 2.9999999999999996 is 3.
            return f"{value:.15g}"
    return normalize("NFC", re.sub("[\ud800-\udfff]", "", str(value)))


def lines_of(file: str, rows: Iterable[Iterable[object]]) -> list[GridRow]:
    lines: list[GridRow] = []
    for number, row in enumerate(rows, 1):
        values = list(row)
        if any(value not in (None, "") for value in values[MOST_COLUMNS:]):
            raise too_wide(file, number)
        cells = [text_of(value) for value in values[:MOST_COLUMNS]]
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            lines.append((number, cells))
        if len(lines) > MOST_ROWS + HEADING_WITHIN:
            raise too_long(file)
    return lines


def too_long(file: str) -> BadPack:
    return bad_file(file, f"A sheet may have at most {MOST_ROWS:,} rows.")


def too_wide(file: str, row: int) -> BadPack:
    return bad_file(file, f"A sheet may have at most {MOST_COLUMNS} columns.", row)
