"""Works out which sheet a table is and which column is which, then checks its rows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any
from zlib import crc32

from megagame.decks import pictures
from megagame.decks.cells import did_you_mean, fold
from megagame.decks.models import Picture
from megagame.decks.sheet import Cells, Problem, Row, Sheet
from megagame.decks.tables import HEADING_WITHIN, MOST_ROWS, Grid, GridRow, too_long

# Chosen in place of a sheet or a column, to leave it out.
SKIP = "-"
HEADINGS = {
    "title": "name",
    "card_name": "name",
    "id": "code",
    "card_code": "code",
    "price": "cost",
    "picture": "image",
}
ASIDES = {
    "note",
    "notes",
    "remark",
    "remarks",
    "comment",
    "comments",
    "readme",
    "read_me",
    "instructions",
}
SPREADSHEET_ERROR = re.compile(r"#(REF!|N/A|DIV/0!|VALUE!|NAME\?|NUM!|NULL!)")


def known_headings(sheets: Sequence[Sheet]) -> set[str]:
    return {name for sheet in sheets for name in (*sheet.columns, *sheet.headings)} | {*HEADINGS}


def sheet_named(name: str, sheets: Sequence[Sheet]) -> Sheet | None:
    """By the longest of the sheets' names that is a word or words of this one."""
    words = f"_{fold(name)}_"
    found = [(len(n), s) for s in sheets for n in (s.name, *s.also) if f"_{n}_" in words]
    return max(found, key=lambda each: each[0])[1] if found else None


def _column(sheet: Sheet, heading: str) -> str | None:
    name = re.sub(r"(?<=[a-z])(?=\d)", "_", fold(heading))
    names = (name, sheet.headings.get(name), HEADINGS.get(name))
    return next((each for each in names if each in sheet.columns), None)


def _heading_row(table: Grid, sheet: Sheet | None) -> tuple[int, GridRow]:
    """The early row that names most of a sheet's columns, or else the widest; and how many."""

    def named(line: GridRow) -> int:
        return len({_column(sheet, cell) for cell in line[1]} - {None}) if sheet else 0

    early = table.lines[:HEADING_WITHIN] or [(0, [])]
    line = max(early, key=named)
    if named(line) < 2:
        line = max(
            early, key=lambda each: (named(each) > 0 and len(each[1]) > 1, sum(map(bool, each[1])))
        )
    return named(line), line


def identify(table: Grid, sheets: Sequence[Sheet]) -> Sheet | None:
    """By its name, unless its headings are plainly another sheet's."""
    fits = {sheet: _heading_row(table, sheet)[0] for sheet in sheets}
    best, second = sorted([*fits.values(), 0], reverse=True)[:2]
    if (named := sheet_named(table.name, sheets)) and fits[named] + 2 > best:
        return named
    return max(fits, key=fits.__getitem__) if best > max(second, 2) else named


@dataclass
class Reading:
    """One table, read as one sheet."""

    table: Grid
    sheet: Sheet | None
    rows: list[Row] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Headings that mean nothing to us, with what each was taken for.
    strangers: dict[str, str] = field(default_factory=dict)
    # The codes and names of rows that have problems, and whether the rest could be read at all.
    broken: set[str] = field(default_factory=set)
    legible: bool = False


def read(
    table: Grid,
    sheet: Sheet,
    chosen: Mapping[str, str],
    base: Sequence[Cells],
    images: Mapping[str, str],
    former: Sequence[Cells] = (),
) -> Reading:
    """`chosen` maps headings by hand. A column that the table lacks keeps its value in `base`.

    With no codes, a row is known by its title in `base`, or else by one that it had in `former`.
    """
    reading = Reading(table, sheet)
    _, (top, headings) = _heading_row(table, sheet)
    body = [line for line in table.lines if line[0] > top and line[1] != headings]
    if len(body) > MOST_ROWS:
        reading.problems += too_long(table.file).problems
        return reading
    columns = list(_columns(reading, sheet, top, headings, body, chosen))
    if reading.problems:
        return reading
    reading.legible = True

    checker, keys = Checker(sheet), dict[str, int]()
    known = {sheet.key_of(cells): cells for cells in base} if sheet.key else {}
    by_title = _by_title(sheet, former) | _by_title(sheet, base)

    for number, line in body:
        pairs = list(zip_longest(columns, line, fillvalue=""))
        typed = sheet.tidy({name: cell for name, cell in pairs if name not in ("", SKIP)})
        found = [
            (name, f"This cell shows the error {cell}.")
            for name, cell in typed.items()
            if SPREADSHEET_ERROR.fullmatch(cell.strip())
        ]
        if stray := next((cell for name, cell in pairs if cell.strip() and not name), None):
            found.append(("", f"“{stray[:40]}” is in a column with no heading."))
        keyed_by = sheet.key or ""
        if sheet.key == "code" and "code" not in typed:
            keyed_by, title = sheet.named_by[0], " ".join(sheet.title_of(typed).split())
            same = by_title.get(title.casefold(), [])
            typed["code"] = same[0] if same else code_for(title)
            if same[1:]:
                found.append((keyed_by, f"More than one is called “{title}”. Add a code column."))
        key = checker.key(typed)
        if "image" in sheet.columns:
            found += _find_image(typed, images)

        row, errors = checker.clean(table.file, number, known.get(key, {}) | typed)
        row.typed = {*typed}
        if key and (first := keys.setdefault(key, number)) != number:
            errors.append(
                (keyed_by, f"Row {first} already has “{typed.get(keyed_by, key).strip()}”.")
            )
        if problems := [row.problem(*each) for each in dict(errors + found).items()]:
            reading.problems += problems
            reading.broken |= {typed.get(name, "").strip().casefold() for name in ("code", "name")}
        else:
            reading.rows.append(row)
    return reading


def _by_title(sheet: Sheet, rows: Sequence[Cells]) -> dict[str, list[str]]:
    keys: dict[str, list[str]] = {}
    for cells in rows:
        keys.setdefault(sheet.title_of(cells).casefold(), []).append(sheet.key_of(cells))
    return keys


def code_for(title: str) -> str:
    code = title.upper()
    return code if len(code) <= 40 else f"{code[:31]}-{crc32(code.encode()):08X}"


def _columns(
    reading: Reading,
    sheet: Sheet,
    top: int,
    headings: list[str],
    body: list[GridRow],
    chosen: Mapping[str, str],
) -> Iterator[str]:
    file, seen = reading.table.file, set[str]()
    recognised = {_column(sheet, heading) for heading in headings}
    if recognised <= {None} and not chosen:
        reading.problems.append(
            Problem(
                file, 0, "", f"No row of column headings. Expected: {', '.join(sheet.columns)}."
            )
        )
    for place, heading in enumerate(map(str.strip, headings)):
        name = _column(sheet, heading) or ""
        if heading and not name:
            is_aside = fold(heading) in ASIDES or not any(
                "".join(cells[place : place + 1]).strip() for _, cells in body
            )
            name = chosen.get(heading) or chosen.get(fold(heading)) or (SKIP if is_aside else "")
            reading.strangers[heading] = name = name if name in (SKIP, *sheet.columns) else ""
            if name == SKIP:
                reading.notes.append(f"{file}: the column “{heading[:40]}” was left out.")
            elif not name and recognised - {None}:
                spare = [each for each in sheet.columns if each not in recognised]
                hint = did_you_mean(fold(heading), spare) or (
                    f" It also has: {', '.join(spare)}." if spare else ""
                )
                reading.problems.append(
                    Problem(file, top, heading[:40], f"This sheet has no such column.{hint}")
                )
        if name in seen - {"", SKIP}:
            reading.problems.append(Problem(file, top, name, "This column is here twice."))
        seen.add(name)
        yield name
    if seen - {"", SKIP}:
        missing = [
            name
            for name, each in sheet.columns.items()
            if each.required and name not in {*seen, "code"}
        ]
        reading.problems += [
            Problem(file, top, name, "This column is missing.") for name in missing
        ]


def _find_image(typed: dict[str, str], images: Mapping[str, str]) -> list[tuple[str, str]]:
    """The file named in the cell or, with none, one named after the card."""
    if named := typed.get("image", "").strip().replace("\\", "/").rpartition("/")[2].casefold():
        kept = (
            images.get(named)
            or Picture.objects.filter(pk=named.replace("\0", ""))
            .values_list("pk", flat=True)
            .first()
        )
        typed["image"] = kept or named
        return (
            []
            if kept
            else [("image", f"No image is called “{named[:40]}”.{did_you_mean(named, images)}")]
        )
    stems = (typed.get(name, "").strip().casefold() for name in ("code", "name"))
    if images and (
        kept := next(
            filter(None, (images.get(stem + end) for stem in stems for end in pictures.SUFFIXES)),
            None,
        )
    ):
        typed["image"] = kept
    return []


class Checker:
    """One form for a whole sheet: making a new one for each row takes most of the time."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.form = sheet, sheet.form({})

    def key(self, typed: Mapping[str, Any]) -> str:
        key = self.sheet.key
        return str(self.sheet.columns[key].to_python(typed.get(key))) if key else ""

    def clean(
        self, file: str, number: int, cells: Mapping[str, Any]
    ) -> tuple[Row, list[tuple[str, str]]]:
        self.form.data = {name: str(value) for name, value in cells.items()}
        self.form.full_clean()
        errors = [(name, str(messages[0])) for name, messages in self.form.errors.items()]
        return Row(file, number, self.form.cleaned_data), errors

    def amended(self, row: Row, cells: Cells) -> Row:
        """The same row of the same file, with these cells."""
        if cells == row.cells:
            return row
        amended, errors = self.clean(row.file, row.number, cells)
        amended.typed = row.typed
        return row if errors else amended
