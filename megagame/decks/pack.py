"""A pack: what has been handed over, laid on top of what a game already has."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from megagame.decks import reader
from megagame.decks.cells import did_you_mean, fold
from megagame.decks.files import Papers
from megagame.decks.reader import SKIP, Checker, Reading
from megagame.decks.renames import Renames
from megagame.decks.sheet import BadPack, Cells, Problem, Row, Sheet
from megagame.decks.tables import Table

T = TypeVar("T")
Base = Mapping[str, Sequence[Cells]]


@dataclass(frozen=True)
class Choices:
    """What the organiser has settled by hand. The key "" is for every table."""

    sheets: Mapping[str, str] = field(default_factory=dict)
    columns: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # Remove the rows that a sheet handed over doesn't have.
    replace: bool = False
    # Or just these keys, by sheet.
    remove: Mapping[str, Collection[str]] = field(default_factory=dict)


class Pack:
    """Checked rows. Whoever loads them reports here what is wrong between sheets."""

    def __init__(
        self,
        papers: Papers,
        sheets: Sequence[Sheet],
        base: Base | None = None,
        choices: Choices | None = None,
    ) -> None:
        self.sheets, self.base, self.choices = sheets, base or {}, choices or Choices()
        self.readings = [self._read(table, papers) for table in papers.tables]
        self.problems = [*papers.problems, *(each for r in self.readings for each in r.problems)]
        self.notes = [*papers.notes, *(each for r in self.readings for each in r.notes)]
        # Whether it is worth looking for what is wrong between sheets.
        self.legible = not papers.problems and all(each.legible for each in self.readings)
        self._broken = {name for each in self.readings for name in each.broken} - {""}

        self.given: dict[Sheet, list[Row]] = {}
        for each in self.readings:
            if each.sheet and (each.rows or each.problems):
                self._add(each.sheet, each.rows)
        if not self.given and not self.problems and not self.choices.remove:
            self.problems.append(
                Problem(
                    papers.tables[0].file if papers.tables else "",
                    0,
                    "",
                    "There are no rows to import.",
                )
            )

        self.before: dict[Sheet, list[Row]] = {}
        self.left_out: dict[Sheet, list[Cells]] = {}
        self.removed: dict[Sheet, list[Cells]] = {}
        self._rows: dict[Sheet, list[Row]] = {}
        self._merge()

    def _read(self, table: Table, papers: Papers) -> Reading:
        chosen = (
            self.choices.sheets.get(table.file)
            or self.choices.sheets.get(fold(table.name))
            or self.choices.sheets.get("")
        )
        sheet = (
            reader.sheet_named(chosen, self.sheets)
            if chosen
            else reader.identify(table, self.sheets)
        )
        if chosen == SKIP or (sheet is None and fold(table.name) in reader.ASIDES):
            return Reading(table, None, notes=[f"{table.file} was left out."], legible=True)
        if sheet is None:
            names = [each.name for each in self.sheets]
            hint = did_you_mean(fold(table.name), names) or f" A pack has: {', '.join(names)}."
            message = (
                f"Neither its name nor its headings say what this is.{hint}"
                if table.lines
                else "This is empty."
            )
            return Reading(table, None, problems=[Problem(table.file, 0, "", message)])
        columns = {**self.choices.columns.get("", {}), **self.choices.columns.get(table.file, {})}
        return reader.read(table, sheet, columns, self.base.get(sheet.name, ()), papers.pictures)

    def _add(self, sheet: Sheet, rows: list[Row]) -> None:
        """A deck may be spread over several tables."""
        so_far = self.given.setdefault(sheet, [])
        firsts = {sheet.key_of(row): row for row in so_far} if sheet.key else {}
        for row in rows:
            if first := firsts.get(key := sheet.key_of(row)):
                self.report(
                    row, sheet.key or "", f"{first.file}, row {first.number} already has “{key}”."
                )
            else:
                so_far.append(row)

    def _merge(self) -> None:
        def after(sheet: Sheet) -> list[Cells]:
            rows = [
                *self.base.get(sheet.name, ()),
                *(row.cells for row in self.given.get(sheet, ())),
            ]
            return list({sheet.key_of(cells): cells for cells in rows}.values())

        renames = Renames(self.base, {sheet.name: after(sheet) for sheet in self.sheets})
        for sheet in self.sheets:
            checker, stored = Checker(sheet), self.base.get(sheet.name, ())
            given = {sheet.key_of(row): row for row in self.given.get(sheet, ())}
            rows, self.before[sheet], self.left_out[sheet], self.removed[sheet] = [], [], [], []
            for number, cells in enumerate(stored, 2):
                key = sheet.key_of(cells)
                if sheet.key is None or (row := given.pop(key, None)) is None:
                    row, errors = checker.clean(
                        f"The game's {sheet.name}", number, renames.follow(sheet, cells)
                    )
                    self.problems += [row.problem(*each) for each in errors]
                    row.uploaded = False
                    self.before[sheet].append(row)
                    if sheet.key and sheet in self.given and key.casefold() not in self._broken:
                        self.left_out[sheet].append(cells)
                    replaced = sheet in self.given and (self.choices.replace or sheet.key is None)
                    if (
                        errors
                        or replaced
                        or (key or str(number)) in self.choices.remove.get(sheet.name, ())
                    ):
                        self.removed[sheet].append(cells)
                        continue
                row.was = cells
                rows.append(row)
            rows += given.values() if sheet.key else self._match(sheet)
            for order, row in enumerate(rows, 2):
                row.order = order
            self._rows[sheet] = rows

    def _match(self, sheet: Sheet) -> list[Row]:
        """Rows with no key are the same only if every cell is."""
        for row in self.given.get(sheet, ()):
            if row.cells in self.removed[sheet]:
                self.removed[sheet].remove(row.cells)
                row.was = row.cells
        return self.given.get(sheet, [])

    def __getitem__(self, sheet: Sheet) -> list[Row]:
        return self._rows[sheet]

    @property
    def cells(self) -> dict[str, list[Cells]]:
        return {
            sheet.name: [row.cells for row in rows] for sheet, rows in self._rows.items() if rows
        }

    @property
    def changes_anything(self) -> bool:
        return any(self.removed.values()) or any(
            row.was != row.cells for rows in self._rows.values() for row in rows
        )

    def missing(self) -> list[Sheet]:
        return [
            sheet
            for sheet in self.sheets
            if sheet.required and not self[sheet] and sheet not in self.given
        ]

    def report(self, row: Row, column: str, message: str) -> None:
        self.complain([row.problem(column, message)])

    def complain(self, problems: Iterable[Problem]) -> None:
        """But not that a row is missing, when it has a problem of its own."""
        for problem in problems:
            quoted = problem.message.partition("“")[2].partition("”")[0]
            if "already has" in problem.message or quoted.casefold() not in self._broken:
                self.problems.append(problem)

    def check(self) -> None:
        if self.problems:
            raise BadPack(self.problems)


class Index(Generic[T]):
    """Finds what a cell refers to, by code or by name."""

    def __init__(self, pack: Pack, what: str, things: Iterable[tuple[str, str, T]]) -> None:
        self.pack, self.what = pack, what
        self.codes: dict[str, list[T]] = {}
        self.names: dict[str, list[T]] = {}
        self.spellings: list[str] = []
        for code, name, thing in things:
            self.codes.setdefault(code.casefold(), []).append(thing)
            self.names.setdefault(name.casefold(), []).append(thing)
            self.spellings += [code, name]

    def get(self, typed: str) -> T | None:
        found = self.codes.get(key := typed.casefold()) or self.names.get(key, [])
        return found[0] if len(found) == 1 else None

    def find(self, row: Row, column: str, typed: str | None = None) -> T | None:
        typed = typed or row[column]
        if (found := self.get(typed)) is not None:
            return found
        if typed.casefold() in self.codes:
            self.pack.report(row, column, f"More than one has the code “{typed}”. Use its name.")
        elif typed.casefold() in self.names:
            self.pack.report(row, column, f"More than one is called “{typed}”. Use its code.")
        else:
            hint = did_you_mean(typed, self.spellings) if len(self.pack.problems) < 50 else ""
            self.pack.report(row, column, f"There is no {self.what} “{typed[:40]}”.{hint}")
        return None
