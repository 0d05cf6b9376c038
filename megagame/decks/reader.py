"""Reads a grid as a sheet: which column is which, and then each row."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from string import ascii_uppercase

from django.utils.text import get_text_list

from megagame.decks import habits, headings
from megagame.decks.cells import did_you_mean, fold
from megagame.decks.checker import Checker, code_for
from megagame.decks.enclosures import Enclosures
from megagame.decks.formats.grid import MOST_ROWS, Grid, GridRow, Mark, too_long
from megagame.decks.naming import name_key
from megagame.decks.sheet import Cells, Problem, Row, Sheet

# Chosen in place of a sheet or a column, to leave it out.
SKIP = "-"
MOST_NUMBERS = 8


@dataclass
class Reading:
    """One grid, read as one sheet."""

    table: Grid
    sheet: Sheet | None
    rows: list[Row] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Headings that mean nothing to us, with what each was taken for.
    strangers: dict[str, str] = field(default_factory=dict)
    # Whether its rows could be read at all.
    legible: bool = False


def rows_numbered(numbers: Sequence[int]) -> str:
    said = [str(each) for each in numbers[:MOST_NUMBERS]]
    said += [f"{len(numbers) - MOST_NUMBERS} more"] if numbers[MOST_NUMBERS:] else []
    return f"row{'s' if said[1:] else ''} {get_text_list([*said], 'and')}"


def read(
    table: Grid,
    sheet: Sheet,
    chosen: Mapping[str, str],
    base: Sequence[Cells],
    enclosures: Enclosures,
    former: Sequence[Cells] = (),
) -> Reading:
    """`chosen` maps headings by hand. A column that the table lacks keeps its value in `base`.

    With no code, a row is known by its title in `base`, or else by one that it had in `former`.
    """
    reading, top = Reading(table, sheet), headings.find(table, sheet)
    # A long sheet may repeat its headings.
    repeats = [cells for _, cells in top.lines]
    body = [line for line in table.lines if line[0] > top.row and line[1] not in repeats]
    if len(body) > MOST_ROWS:
        reading.problems += too_long(table.file).problems
        return reading
    columns = list(_columns(reading, sheet, top, body, chosen))
    if {*columns} - {"", SKIP}:
        # To correct a row, it is enough to say which.
        needed = [name for name in sheet.columns if sheet.requires(name)]
        if base and sheet.key == "code":
            needed = [name for name in needed if "code" not in columns and name in sheet.named_by]
        missing = (name for name in needed if name not in columns)
        reading.problems += [
            Problem(table.file, top.row, it, "This column is missing.") for it in missing
        ]
    if not reading.problems:
        reading.legible = True
        _Rows(reading, sheet, columns, base, enclosures, former).read(body)
    return reading


def _columns(
    reading: Reading,
    sheet: Sheet,
    top: headings.Headings,
    body: list[GridRow],
    chosen: Mapping[str, str],
) -> Iterator[str]:
    file, seen = reading.table.file, set[str]()
    recognised = {headings.column_named(heading, sheet) for heading in top.cells} - {None}
    if not recognised and not chosen:
        message = f"No row of column headings. Expected: {', '.join(sheet.columns)}."
        reading.problems.append(Problem(file, 0, "", message))
    for place, heading in enumerate(map(str.strip, top.cells)):
        name = headings.column_named(heading, sheet) or ""
        # Two headings may mean one column, and the second is then a stranger too.
        if heading and (not name or name in seen):
            is_empty = not any("".join(cells[place : place + 1]).strip() for _, cells in body)
            unasked = SKIP if is_empty or fold(heading) in headings.ASIDES else name
            picked = chosen.get(heading) or chosen.get(fold(heading), "")
            name = picked if picked in (SKIP, *sheet.columns) else unasked
            reading.strangers[heading] = name
            if name == SKIP:
                reading.notes.append(f"{file}: the column “{heading[:40]}” was left out.")
            elif not name and recognised:
                message = (
                    f"Say which column this is, or leave it out.{_hint(heading, sheet, recognised)}"
                )
                reading.problems.append(Problem(file, top.row, heading[:40], message))
        if name in seen - {"", SKIP}:
            reading.problems.append(Problem(file, top.row, name, "This column is here twice."))
        seen.add(name)
        yield name


def _hint(heading: str, sheet: Sheet, recognised: set[str | None]) -> str:
    spare = [each for each in sheet.columns if each not in recognised]
    listed = f" It could be: {', '.join(spare)}." if spare else ""
    return did_you_mean(fold(heading), spare) or listed


def _address(row: int, place: int) -> str:
    first, second = divmod(place, 26)
    return f"{ascii_uppercase[first - 1] if first else ''}{ascii_uppercase[second]}{row}"


def _by_title(sheet: Sheet, rows: Sequence[Cells]) -> dict[str, list[str]]:
    keys: dict[str, list[str]] = {}
    for cells in rows:
        keys.setdefault(name_key(sheet.title_of(cells)), []).append(sheet.key_of(cells))
    return keys


class _Rows:
    def __init__(
        self,
        reading: Reading,
        sheet: Sheet,
        columns: list[str],
        base: Sequence[Cells],
        enclosures: Enclosures,
        former: Sequence[Cells],
    ) -> None:
        self.reading, self.sheet, self.columns = reading, sheet, columns
        self.table, self.enclosures, self.checker = reading.table, enclosures, Checker(sheet)
        self.places = {name: place for place, name in enumerate(columns) if name not in ("", SKIP)}
        self.marks = {(row, place): mark for row, place, mark in self.table.marks}
        self.known = {sheet.key_of(cells): cells for cells in base} if sheet.key else {}
        self.by_title = _by_title(sheet, former) | _by_title(sheet, base)
        self.firsts: dict[str, int] = {}

    def read(self, body: Iterable[GridRow]) -> None:
        left_out: dict[str, list[int]] = {}
        for number, line in body:
            pairs = list(zip_longest(self.columns, line, fillvalue=""))
            cells = {name: cell for name, cell in pairs if name in self.places}
            marks = {name: self.marks.get((number, place)) for name, place in self.places.items()}
            stray = next((cell for name, cell in pairs if cell.strip() and not name), "")
            if not stray and (why := self._why_left_out(cells, marks)):
                left_out.setdefault(why, []).append(number)
                continue
            found = [("", f"“{stray[:40]}” is in a column with no heading.")] if stray else []
            self._read_row(number, cells, marks, found)
        file, notes = self.table.file, self.reading.notes
        for why, numbers in left_out.items():
            verbs = "hold {}, and were" if numbers[1:] else "holds {}, and was"
            notes.append(f"{file}: {rows_numbered(numbers)} {verbs.format(why)} left out.")
        kept = {row.number for row in self.reading.rows}
        if hidden := [number for number in self.table.hidden_rows if number in kept]:
            notes.append(
                f"{file}: hidden {rows_numbered(hidden)} {'were' if hidden[1:] else 'was'} kept, "
                "since a filter hides rows too. To leave one out, delete it."
            )
        if struck := [number for number in self.table.struck_rows if number in kept]:
            notes.append(
                f"{file}: text that is struck through in {rows_numbered(struck)} was kept."
            )

    def _why_left_out(self, cells: dict[str, str], marks: dict[str, str | None]) -> str:
        if self.table.exact or Mark.QUOTED in marks.values():
            return ""
        names = [cells.get(name, "") for name in ("code", *self.sheet.named_by)]
        return habits.why_left_out([*cells.values()], names, Mark.MERGED in marks.values())

    def _read_row(
        self,
        number: int,
        cells: dict[str, str],
        marks: dict[str, str | None],
        found: list[tuple[str, str]],
    ) -> None:
        typed = dict(cells)
        for name, cell in () if self.table.exact else cells.items():
            column, mark = self.sheet.columns[name], marks[name]
            if mark == Mark.QUOTED:
                continue
            if flaw := habits.flaw_in(cell, mark, column, _address(number, self.places[name])):
                found.append((name, flaw))
            typed[name] = habits.as_meant(cell, column)
        row, errors = self._checked(number, typed)
        # "None" is a card's name or its words, where the cell can't be blank.
        if nones := {n: cells[n] for n in errors if cells.get(n, "").strip().lower() == "none"}:
            row, errors = self._checked(number, typed | nones)
        errors |= found
        if (key := self.sheet.key_of(row)) and self.firsts.setdefault(key, number) != number:
            coded = self.sheet.key != "code" or typed.get("code", "").strip()
            named_by = (self.sheet.key or "") if coded else self.sheet.named_by[0]
            said = key if coded else self.sheet.title_of(row)
            errors.setdefault(named_by, f"Row {self.firsts[key]} already has “{said}”.")
        if errors:
            self.reading.problems += [row.problem(*each) for each in errors.items()]
        else:
            self.reading.rows.append(row)

    def _checked(self, number: int, cells: dict[str, str]) -> tuple[Row, dict[str, str]]:
        typed, found = self.sheet.tidy(dict(cells)), dict[str, str]()
        if uncoded := self.sheet.key == "code" and not typed.get("code", "").strip():
            title = " ".join(self.sheet.title_of(typed).split())
            same = self.by_title.get(name_key(title), [])
            typed["code"] = same[0] if same else code_for(title)
            if same[1:]:
                found[self.sheet.named_by[0]] = f"More than one is called “{title}”. Give its code."
        stored = self.known.get(self.checker.key(typed), {})
        found |= self.enclosures.attach(self.sheet, typed, {} if self.table.exact else stored)
        for name in (
            () if stored else filter(self.sheet.requires, self.sheet.columns.keys() - typed)
        ):
            found[name] = "This row is new to the game, so it needs this column."
        row, errors = self.checker.clean(self.table.file, number, stored | typed)
        row.typed = {*typed}
        return row, {name: why for name, why in errors if not (uncoded and name == "code")} | found
