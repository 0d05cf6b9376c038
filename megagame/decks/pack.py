"""A pack: what has been handed over, laid on top of what a game already has."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from megagame.decks import mentions, reader
from megagame.decks.cells import did_you_mean, fold
from megagame.decks.files import Papers
from megagame.decks.played import Played
from megagame.decks.reader import SKIP, Checker, Reading
from megagame.decks.renames import Renames
from megagame.decks.sheet import BadPack, Base, Cells, Problem, Row, Sheet, Unresolved
from megagame.decks.tables import Grid

T = TypeVar("T")


@dataclass(frozen=True)
class Choices:
    """What the organiser has settled by hand. The key "" is for every table."""

    sheets: Mapping[str, str] = field(default_factory=dict)
    columns: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # Remove the rows that a sheet handed over doesn't have.
    replace: bool = False
    # Or just those at these addresses. A sheet named here keeps the rest, even if it has no key.
    remove: Mapping[str, Collection[str]] = field(default_factory=dict)
    # Take every cell at its word, even where play has changed it since it was last written.
    overrule: bool = False


class CheckedPack:
    """Checked rows. Whoever loads them reports here what is wrong between sheets."""

    def __init__(
        self,
        papers: Papers,
        sheets: Sequence[Sheet],
        base: Base | None = None,
        choices: Choices | None = None,
        written: Base | None = None,
    ) -> None:
        """Where play itself changes `base`, `written` is the rows as they were last imported."""
        self.sheets, self.base, self.choices = sheets, base or {}, choices or Choices()
        self.played = None if written is None else Played(sheets, written, self.base)
        self.readings = [self._read(table, papers) for table in papers.tables]
        self.problems = [*papers.problems, *(each for r in self.readings for each in r.problems)]
        self.notes = [*papers.notes, *(each for r in self.readings for each in r.notes)]
        # Whatever the loaders find won't take effect at once, each as a sentence.
        self.later: list[str] = []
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
        if self.played:
            self.given = self.played.settle(self.given, self.choices.overrule)
            self.notes += self.played.notes
        self._merge()
        if not self.problems:
            self.problems += self._still_needed()
            self.legible = not self.problems

    def _read(self, table: Grid, papers: Papers) -> Reading:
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
        former = self.played.written.get(sheet.name, ()) if self.played else ()
        base = self.base.get(sheet.name, ())
        return reader.read(table, sheet, columns, base, papers.pictures, former)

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
            self.before[sheet], self.left_out[sheet], self.removed[sheet] = [], [], []
            merge = self._merge_by_key if sheet.key else self._merge_by_content
            self._rows[sheet] = merge(sheet, Checker(sheet), renames)
            for order, row in enumerate(self._rows[sheet], 2):
                row.order = order

    def _merge_by_key(self, sheet: Sheet, checker: Checker, renames: Renames) -> list[Row]:
        rows, given = [], {sheet.key_of(row): row for row in self.given.get(sheet, ())}
        replaced = sheet in self.given and self.choices.replace
        for cells in self.base.get(sheet.name, ()):
            key, followed = sheet.key_of(cells), renames.follow(sheet, cells)
            if row := given.pop(key, None):
                kept = {name: followed[name] for name in followed.keys() - row.typed}
                row = checker.amended(row, row.cells | kept)
            else:
                if sheet in self.given and key.casefold() not in self._broken:
                    self.left_out[sheet].append(cells)
                goes = replaced or key in self.choices.remove.get(sheet.name, ())
                if goes or (row := self._stored(checker, followed)) is None:
                    self.removed[sheet].append(cells)
                    continue
            row.was = cells
            rows.append(row)
        return [*rows, *given.values()]

    def _merge_by_content(self, sheet: Sheet, checker: Checker, renames: Renames) -> list[Row]:
        """Rows with no key are the same only if every cell is, or if one is put for the other."""
        rows, given = [], list(self.given.get(sheet, ()))
        whole = sheet in self.given and sheet.name not in self.choices.remove
        going = list(self.choices.remove.get(sheet.name, ()))
        for cells in self.base.get(sheet.name, ()):
            if row := self._stored(checker, renames.follow(sheet, cells)):
                self.before[sheet].append(row)
            if going and (address := sheet.address_of(cells)) in going:
                going.remove(address)
                row = given.pop() if given else None
            if whole or row is None:
                self.removed[sheet].append(cells)
            else:
                row.was = cells
                rows.append(row)
        for row in given if whole else ():
            if row.cells in self.removed[sheet]:
                self.removed[sheet].remove(row.cells)
                row.was = row.cells
        return rows + given

    def _stored(self, checker: Checker, cells: Cells) -> Row | None:
        row, errors = checker.clean(checker.sheet.place_of(cells), 0, cells)
        self.problems += [row.problem(*each) for each in errors]
        return None if errors else row

    def _still_needed(self) -> list[Problem]:
        removed = {sheet.name: rows for sheet, rows in self.removed.items() if rows}
        in_use = [
            Problem(use.sheet.label, 0, "", use.refusal)
            for use in mentions.uses(self.sheets, self.cells, removed)
        ]
        return in_use or [
            Problem(sheet.label, 0, "", "A pack needs this sheet, so its last row can't go.")
            for sheet in self.sheets
            if sheet.required and self.removed[sheet] and not self[sheet]
        ]

    def __getitem__(self, sheet: Sheet) -> list[Row]:
        return self._rows[sheet]

    @property
    def cells(self) -> dict[str, list[Cells]]:
        return {
            sheet.name: [row.cells for row in rows] for sheet, rows in self._rows.items() if rows
        }

    @property
    def written(self) -> Base:
        """What a game is to remember of it."""
        return self.played.remembered(self.removed) if self.played else self.cells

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

    def unresolved(self, row: Row, column: str, name: str, message: str) -> None:
        """Report a name that finds no row, or more than one."""
        self.complain([row.unresolved(column, name, message)])

    def defer(self, title: str, what: str, why: str) -> None:
        self.later.append(f"{title}: {what} only counts for the next game, as {why}.")

    def check_newcomers(self, sheet: Sheet, in_play: Mapping[str, str]) -> None:
        """A new row mustn't double one that has left the pack and plays on. Names are by code."""
        listed = {row["code"] for row in self[sheet]}
        left = {name.casefold(): code for code, name in in_play.items() if code not in listed}
        for row in self[sheet]:
            if row["code"] not in in_play and (code := left.get(row["name"].casefold())):
                self.report(
                    row,
                    "name",
                    f"{row['name']} is already in this game. To list that one in the pack, "
                    f"give this row the code {code}. For another, choose another name.",
                )

    def complain(self, problems: Iterable[Problem]) -> None:
        """But not that a row can't be found, when it has a problem of its own."""
        for problem in problems:
            if not (isinstance(problem, Unresolved) and problem.name.casefold() in self._broken):
                self.problems.append(problem)

    def check(self) -> None:
        if self.problems:
            raise BadPack(self.problems)


class Index(Generic[T]):
    """Finds what a cell refers to, by code or by name."""

    def __init__(self, pack: CheckedPack, what: str, things: Iterable[tuple[str, str, T]]) -> None:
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
            message = f"More than one has the code “{typed}”. Use its name."
        elif typed.casefold() in self.names:
            message = f"More than one is called “{typed}”. Use its code."
        else:
            hint = did_you_mean(typed, self.spellings) if len(self.pack.problems) < 50 else ""
            message = f"There is no {self.what} “{typed[:40]}”.{hint}"
        self.pack.unresolved(row, column, typed, message)
        return None
