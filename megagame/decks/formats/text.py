"""CSV and TSV."""

import csv
import io
import re
from base64 import b64encode
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import PurePath

from megagame.decks.cells import fold
from megagame.decks.formats import encodings
from megagame.decks.formats.grid import HEADING_WITHIN, Grid, Mark, lines_of
from megagame.decks.sheet import BadPack, bad_file

MONTHS = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
# What Excel has made of a typed 2-1 or 1E5, as it saves them.
MANGLED = re.compile(
    rf"(?P<{Mark.DATE}>\d\d?-(?:{MONTHS}))|(?P<{Mark.SCIENTIFIC}>\d[.,]\d\dE\+\d\d)"
)


def from_csv(file: str, data: bytes, columns: Collection[str], encoding: str = "") -> Grid:
    """The separator is the one under which an early row names most of our columns."""
    grid = Grid(file, PurePath(file).stem, [], undecoded=b64encode(data).decode())
    try:
        text, assumed = encodings.decoded(file, data, encoding)
    except BadPack as bad:
        return grid._replace(fault=bad.problems[0].message)
    if "\0" in text[:1000]:
        raise bad_file(file, "This isn't plain text. Save it as .xlsx, or as CSV (UTF-8).")

    def fit(separator: str) -> tuple[int, int]:
        rows = filter(any, _rows(file, text[:200_000], separator, strict=False))
        early = islice(rows, HEADING_WITHIN)
        fits = ((sum(fold(cell) in columns for cell in row), len(row)) for row in early)
        return max(fits, default=(0, 0))

    lines = lines_of(file, _rows(file, text, max(",;\t|", key=fit), strict=True))
    marks = [
        (number, place, str(found.lastgroup))
        for number, cells in lines
        for place, cell in enumerate(cells)
        if (found := MANGLED.fullmatch(cell))
    ]
    return grid._replace(lines=lines, marks=marks, undecoded=grid.undecoded if assumed else "")


def _rows(file: str, text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    source, number = io.StringIO(_quoted(text, separator), newline=""), 0
    try:
        for row in csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict):
            number += 1
            yield row
    except csv.Error as error:
        if strict:
            message = f"A quotation mark is out of place, or a cell is far too long ({error})."
            raise bad_file(file, message, number + 1) from None


def _quoted(text: str, separator: str) -> str:
    """Google Sheets' TSV quotes nothing, so a cell may open with a quoted word and go on."""
    ends = rf"\r\n{re.escape(separator)}"
    going_on = rf'"[^"{ends}]++" *+[^"{ends}][^{ends}]*+'
    cell = rf'(?<![^{ends}]) *+(?:({going_on})|"(?:[^"]|"")*+")'
    return re.sub(
        cell, lambda it: '"{}"'.format(it[1].replace('"', '""')) if it[1] else it[0], text
    )
