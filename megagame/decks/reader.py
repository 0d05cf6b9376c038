"""Reads one sheet from a CSV or TSV file, as a spreadsheet saves it."""

import csv
import io
from collections.abc import Iterator
from itertools import islice, zip_longest
from unicodedata import normalize

from bs4.dammit import UnicodeDammit

from megagame.decks.cells import did_you_mean, fold
from megagame.decks.sheet import BadPack, Problem, Row, Sheet

MOST_BYTES = 20 * 1024 * 1024
MOST_ROWS = 20_000
# How far down the column headings may be, below titles and notes.
HEADING_WITHIN = 20


def read_sheet(sheet: Sheet, file: str, data: bytes) -> list[Row]:
    """Raises BadPack with every problem in the file."""
    if len(data) > MOST_BYTES:
        raise BadPack([Problem(file, 0, "", "A file may be at most 20 MB.")])
    # A byte order mark, then these in order. Guessing from statistics misreads short files.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    heading_row, headings, lines = _table(sheet, file, normalize("NFC", text))
    if problems := list(_check_headings(sheet, file, heading_row, headings)):
        raise BadPack(problems)

    rows, keys = [], dict[str, int]()
    for number, line in lines:
        cells = list(zip_longest(map(fold, headings), line, fillvalue=""))
        form = sheet.form(dict(cells))
        form.full_clean()
        row = Row(file, number, form.cleaned_data)
        problems += [row.problem(name, str(errors[0])) for name, errors in form.errors.items()]
        if stray := next((cell for name, cell in cells if cell.strip() and not name), None):
            problems.append(row.problem("", f"“{stray[:40]}” is in a column with no heading."))
        key = row.get(sheet.key or "")
        if sheet.key and key and (first := keys.setdefault(key, number)) != number:
            problems.append(row.problem(sheet.key, f"Row {first} already has “{key}”."))
        rows.append(row)
    if problems:
        raise BadPack(problems)
    return rows


def _table(
    sheet: Sheet, file: str, text: str
) -> tuple[int, list[str], list[tuple[int, list[str]]]]:
    """The headings are the early row, under any separator, that names most of our columns."""
    candidates = [
        (len(sheet.form.base_fields.keys() & map(fold, line)), -number, separator, line)
        for separator in ",;\t|"
        for number, line in islice(_lines(file, text, separator, strict=False), HEADING_WITHIN)
    ]
    known, minus_row, separator, headings = max(candidates, default=(0, 0, ",", []))
    if not known:
        columns = ", ".join(sheet.form.base_fields)
        raise BadPack([Problem(file, 0, "", f"No row of column headings. Expected: {columns}.")])
    below = (each for each in _lines(file, text, separator, strict=True) if each[0] > -minus_row)
    lines = list(islice(below, MOST_ROWS + 1))
    if len(lines) > MOST_ROWS:
        raise BadPack([Problem(file, 0, "", f"A sheet may have at most {MOST_ROWS:,} rows.")])
    return -minus_row, headings, lines


def _lines(file: str, text: str, separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    number = 0
    try:
        for number, line in enumerate(reader, 1):
            if "".join(line).strip():
                yield number, line
    except csv.Error as error:
        if strict:
            message = f"A quotation mark is out of place, or a cell is far too long ({error})."
            raise BadPack([Problem(file, number + 1, "", message)]) from None


def _check_headings(sheet: Sheet, file: str, row: int, headings: list[str]) -> Iterator[Problem]:
    columns, seen = sheet.form.base_fields, set()
    for heading in filter(fold, headings):
        name = fold(heading)
        if name not in columns:
            hint = did_you_mean(name, columns) or f" It has: {', '.join(columns)}."
            yield Problem(file, row, heading[:40], f"This sheet has no such column.{hint}")
        elif name in seen:
            yield Problem(file, row, name, "This column is here twice.")
        seen.add(name)
    for name, field in columns.items():
        if field.required and name not in seen:
            yield Problem(file, row, name, "This column is missing.")
