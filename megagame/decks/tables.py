"""Grids of text, from the files that spreadsheets save."""

import csv
import io
import json
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from pathlib import PurePath
from typing import Any, NamedTuple
from unicodedata import normalize

import yaml

from megagame.decks.cells import fold
from megagame.decks.sheet import BadPack, bad_file

MOST_ROWS, MOST_COLUMNS = 20_000, 200
# How far down the column headings may be, below titles and notes.
HEADING_WITHIN = 20
MOST_NESTING = 12

# The number that a spreadsheet shows, and the cells.
GridRow = tuple[int, list[str]]


class Grid(NamedTuple):
    # As it is named in messages.
    file: str
    # What its file or tab is called.
    name: str
    lines: list[GridRow]


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float() if value.is_integer():
            return str(int(value))
    return normalize("NFC", str(value))


def _table(file: str, name: str, rows: Iterable[Iterable[object]]) -> Grid:
    lines: list[GridRow] = []
    for number, row in enumerate(rows, 1):
        values = list(row)
        if all(value is None or value == "" for value in values[MOST_COLUMNS:]):
            cells = [_text(value) for value in values[:MOST_COLUMNS]]
        else:
            raise bad_file(file, f"A sheet may have at most {MOST_COLUMNS} columns.", number)
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            lines.append((number, cells))
        if len(lines) > MOST_ROWS + HEADING_WITHIN:
            raise too_long(file)
    return Grid(file, name, lines)


def too_long(file: str) -> BadPack:
    return bad_file(file, f"A sheet may have at most {MOST_ROWS:,} rows.")


def decoded(file: str, data: bytes) -> str:
    # A byte order mark, then these in order. Guessing from statistics misreads short files.
    # Imported late, as openpyxl is below: each takes 7 MB, and play needs neither.
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if data and text.contains_replacement_characters:
        raise bad_file(file, "Some of its characters can't be read. Save it as CSV (UTF-8).")
    return text.unicode_markup or ""


def _rows(file: str, text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    source, number = io.StringIO(text, newline=""), 0
    try:
        for row in csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict):
            number += 1
            yield row
    except csv.Error as error:
        if strict:
            message = f"A quotation mark is out of place, or a cell is far too long ({error})."
            raise bad_file(file, message, number + 1) from None


def from_csv(file: str, data: bytes, columns: Collection[str]) -> Grid:
    """The separator is the one under which an early row names most of our columns."""
    text = decoded(file, data)

    def fit(separator: str) -> tuple[int, int]:
        early = islice(
            filter(any, _rows(file, text[:200_000], separator, strict=False)), HEADING_WITHIN
        )
        return max(
            ((sum(fold(cell) in columns for cell in row), len(row)) for row in early),
            default=(0, 0),
        )

    return _table(file, PurePath(file).stem, _rows(file, text, max(",;\t|", key=fit), strict=True))


def from_workbook(file: str, data: bytes) -> list[Grid]:
    """A formula is read as the value that the spreadsheet last showed."""
    import openpyxl

    tables = []
    with warnings.catch_warnings(action="ignore"):
        book = openpyxl.load_workbook(
            io.BytesIO(data), read_only=True, data_only=True, keep_links=False
        )
        for tab in book.worksheets:
            tab.reset_dimensions()
            tables.append(
                _table(f"{file}, {tab.title}", tab.title, tab.iter_rows(values_only=True))
            )
    if len(filled := [table for table in tables if table.lines]) == 1:
        return [filled[0]._replace(name=f"{filled[0].name} {PurePath(file).stem}")]
    return filled


def from_rows(file: str, name: str, rows: Iterable[Mapping[str, object]]) -> Grid:
    """Rows are numbered as they would be under a row of headings."""
    listed = list(islice(rows, MOST_ROWS + 1))
    headings = list(dict.fromkeys(column for row in listed for column in row))[: MOST_COLUMNS + 1]
    return _table(file, name, [headings, *([row.get(each) for each in headings] for row in listed)])


def from_library(file: str, sheets: Any) -> list[Grid]:
    def is_row(row: object) -> bool:
        return isinstance(row, dict) and not any(
            isinstance(each, list | dict) for each in row.values()
        )

    if not isinstance(sheets, dict) or not all(
        isinstance(rows, list) and all(map(is_row, rows)) for rows in sheets.values()
    ):
        raise bad_file(
            file,
            "A pack's “sheets” is a list of rows for each sheet, each cell plain text or a number.",
        )
    return [from_rows(f"{file}, {name}", str(name), rows) for name, rows in sheets.items()]


def fixture(file: str, data: bytes) -> Any:
    text = decoded(file, data)
    if file.lower().endswith(".json"):
        return json.loads(text)
    # The fast loader has no limit of its own to nesting, and aliases can make a small file vast.
    depth = 0
    for event in yaml.parse(text, yaml.CSafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(
            event, yaml.CollectionEndEvent
        )
        if depth > MOST_NESTING or isinstance(event, yaml.AliasEvent):
            raise bad_file(file, "This is nested too deeply, or uses YAML's aliases.")
    return yaml.load(text, yaml.CSafeLoader)
