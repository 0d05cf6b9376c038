"""A pack: what has been handed over, laid on top of what a game already has."""

from base64 import b64decode
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from megagame.decks import causes, headings, mentions, reader
from megagame.decks.cells import Attachments, Names, did_you_mean, fold
from megagame.decks.checker import Checker
from megagame.decks.enclosures import Enclosures
from megagame.decks.files import Papers
from megagame.decks.formats import encodings
from megagame.decks.formats.grid import Grid
from megagame.decks.formats.text import from_csv
from megagame.decks.naming import keys_of, name_key
from megagame.decks.played import Played
from megagame.decks.reader import SKIP, Reading
from megagame.decks.renames import Renames
from megagame.decks.sheet import BadPack, Base, Cells, InRow, Problem, Row, Sheet, widened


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
    # Of text files that aren't Unicode.
    encoding: str = ""


def unasked(table: Grid, sheets: Sequence[Sheet], kind: str = "") -> str:
    """The name of the sheet that a grid is taken for, or SKIP. `kind` is for all that are shown."""
    sheet = None if table.hidden else headings.identify(table, sheets)
    if table.hidden or (sheet is None and headings.is_aside(table)):
        return SKIP
    return kind or (sheet.name if sheet else "")


class CheckedPack:
    """Checked rows. Whoever loads them reports here what is wrong between sheets."""

    def __init__(
        self,
        papers: Papers,
        sheets: Sequence[Sheet],
        base: Base | None = None,
        choices: Choices | None = None,
        written: Base | None = None,
        origin: Base | None = None,
    ) -> None:
        """Where play itself changes `base`, `written` is the rows as they were last imported."""
        self.sheets, self.base, self.choices = sheets, base or {}, choices or Choices()
        # Whether a sheet that names others' columns is too broken to say what those are.
        self._unsure = False
        self.sheets = sheets = self._widened(papers)
        self.played = (
            None if written is None else Played(sheets, written, self.base, origin or written)
        )
        self._enclosures = Enclosures(papers.enclosed, self.choices.encoding)
        self.readings = [self._read(table) for table in papers.tables]
        self._problems = [*papers.problems, *(each for r in self.readings for each in r.problems)]
        self._in_cells = len(self._problems)
        self.notes = [*papers.notes, *(each for r in self.readings for each in r.notes)]
        self.notes += self._enclosures.notes
        # Whatever the loaders find won't take effect at once, each as a sentence.
        self.later: list[str] = []
        # Whether it is worth looking for what is wrong between sheets.
        self.legible = not papers.problems and all(each.legible for each in self.readings)
        self.notes += self._enclosures.unused() if self.legible else []
        broken = (each.source for each in self._problems if isinstance(each, InRow))
        self._broken = {(row.sheet, key) for row in broken for key in keys_of(row)}

        self.given: dict[Sheet, list[Row]] = {}
        for each in self.readings:
            if each.sheet and (each.rows or each.problems):
                self._add(each.sheet, each.rows)
        if not self.given and not self._problems and not self.choices.remove:
            file = (
                papers.tables[0].file.partition(", ")[0]
                if papers.tables
                else next(iter(papers.enclosed), "")
            )
            advice = " Upload it with the sheet that names it." if papers.enclosed else ""
            self._problems.append(Problem(file, 0, "", f"There are no rows to import.{advice}"))
        # Every code and name in it, as `name_key` gives them.
        self.names: set[str] = set()
        self._part_lists()

        self.before: dict[Sheet, list[Row]] = {}
        self.left_out: dict[Sheet, list[Cells]] = {}
        self.removed: dict[Sheet, list[Cells]] = {}
        self._rows: dict[Sheet, list[Row]] = {}
        if self.played:
            self.given = self.played.settle(self.given, self.choices.overrule)
            self.notes += self.played.notes
        self._merge()
        if not self._problems:
            self._problems += self._still_needed()
            self.legible = not self._problems
        self.notes += self._remarks()

    def _taken_for(self, table: Grid) -> str:
        named = self.choices.sheets
        chosen = named.get(table.file) or named.get(fold(table.name))
        return chosen or unasked(table, self.sheets, named.get("", ""))

    def _widened(self, papers: Papers) -> list[Sheet]:
        """The sheets that give others their columns are read ahead. A broken row still counts."""
        by = {name for each in self.sheets if each.widening for name in each.widening.by}
        taken = {each.file: self._taken_for(each) for each in papers.tables if by}
        leading = [each for each in self.sheets if each.name in by]
        tables = [
            it for it in papers.tables if headings.sheet_named(taken.get(it.file, ""), leading)
        ]
        if not tables and by.isdisjoint(self.choices.remove):
            return widened(self.sheets, self.base)
        base = {name: rows for name, rows in self.base.items() if name in by}
        ahead = CheckedPack(Papers(tables), leading, base, replace(self.choices, sheets=taken))
        self._unsure = any(
            it.column == "name" or not isinstance(it, InRow)
            for reading in ahead.readings
            for it in reading.problems
        )
        rows = ahead.cells
        for each in (it.source for it in ahead._problems if isinstance(it, InRow)):
            rows.setdefault(each.sheet, []).append(each.cells)
        return widened(self.sheets, rows)

    def _read(self, table: Grid) -> Reading:
        encoding = self.choices.encoding
        if table.undecoded and encoding:
            columns, data = headings.known_headings(self.sheets), b64decode(table.undecoded)
            try:
                table = from_csv(table.file, data, columns, encoding)._replace(name=table.name)
            except BadPack as bad:
                return Reading(table, None, problems=bad.problems)
        if (chosen := self._taken_for(table)) == SKIP:
            why = ", since it is hidden" if table.hidden else ""
            return Reading(table, None, notes=[f"{table.file} was left out{why}."], legible=True)
        if (sheet := headings.sheet_named(chosen, self.sheets)) is None or table.fault:
            return Reading(table, None, problems=[Problem(table.file, 0, "", self._why(table))])
        if sheet.widening and self._unsure:
            first = " and ".join(sheet.widening.by)
            return Reading(table, sheet, notes=[f"{table.file} is checked once {first} are right."])
        mapped = {**self.choices.columns.get("", {}), **self.choices.columns.get(table.file, {})}
        former = self.played.written.get(sheet.name, ()) if self.played else ()
        base = self.base.get(sheet.name, ())
        reading = reader.read(table, sheet, mapped, base, self._enclosures, former)
        if table.undecoded:
            cells = [*map(sheet.title_of, reading.rows), *(c for _, r in table.lines for c in r)]
            label = encodings.OFFERED.get(encoding or encodings.ASSUMED, encoding)
            reading.notes.append(encodings.note(table.file, label, cells))
        return reading

    def _why(self, table: Grid) -> str:
        if table.fault or not table.lines:
            return table.fault or "This is empty."
        names = [each.name for each in self.sheets]
        hint = did_you_mean(fold(table.name), names) or f" A pack has: {', '.join(names)}."
        return f"Neither its name nor its headings say what this is.{hint}"

    def _part_lists(self) -> None:
        """A comma parts a list, unless it is in the name of a row that the list may name."""
        keys = {
            sheet.name: {
                key
                for row in (*self.base.get(sheet.name, ()), *self.given.get(sheet, ()))
                for key in keys_of(row)
            }
            for sheet in self.sheets
        }
        for name, key in self._broken:
            keys[name].add(key)
        self.names.update(*keys.values())
        for sheet, rows in self.given.items():
            for row in rows:
                row.names = self.names
            for column in sheet.columns_of(Names).keys() - sheet.columns_of(Attachments):
                known = set[str]().union(*(keys.get(n, ()) for n in sheet.refers.get(column, ())))
                # A lone deck keeps its commas until it meets the sheet that it names.
                for row in rows if known or column not in sheet.refers else ():
                    row.part(column, known)

    def _remarks(self) -> list[str]:
        remarked: dict[tuple[str, str], list[Row]] = {}
        for sheet, rows in self._rows.items():
            for row in (each for each in rows if each.number and each.was != each.cells):
                if remark := sheet.remark(row):
                    remarked.setdefault((row.file, remark), []).append(row)
        return [
            f"{file}, {reader.rows_numbered([row.number for row in rows])}: {remark}"
            for (file, remark), rows in remarked.items()
        ]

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
                if sheet in self.given and (sheet.name, name_key(key)) not in self._broken:
                    self.left_out[sheet].append(cells)
                goes = replaced or key in self.choices.remove.get(sheet.name, ())
                if goes or (row := self._stored(checker, followed)) is None:
                    self.removed[sheet].append(cells)
                    continue
            row.was = cells
            rows.append(row)
        rows += given.values()
        if sheet.ordered and all(row.number for row in rows):
            places = {sheet.key_of(it): at for at, it in enumerate(self.given.get(sheet, ()))}
            rows.sort(key=lambda row: places[sheet.key_of(row)])
        return rows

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
        self._problems += [row.problem(*each) for each in errors]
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
    def problems(self) -> list[Problem]:
        """The causes, without their knock-ons."""
        return causes.sift(self._problems, self.sheets, self._in_cells)

    @property
    def sound(self) -> bool:
        return not self._problems

    @property
    def assumed_encoding(self) -> bool:
        return self._enclosures.assumed_encoding or any(r.table.undecoded for r in self.readings)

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
        return (
            any(self.removed.values())
            or any(row.was != row.cells for rows in self._rows.values() for row in rows)
            or any(map(self.reorders, self.sheets))
        )

    def reorders(self, sheet: Sheet) -> bool:
        if not sheet.ordered:
            return False
        stayed = [sheet.address_of(row.was) for row in self[sheet] if row.was]
        were = map(sheet.address_of, self.base.get(sheet.name, ()))
        return stayed != [*filter({*stayed}.__contains__, were)]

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
        left = {name_key(name): code for code, name in in_play.items() if code not in listed}
        for row in self[sheet]:
            if row["code"] not in in_play and (code := left.get(name_key(row["name"]))):
                self.report(
                    row,
                    "name",
                    f"{row['name']} is already in this game. To list that one in the pack, "
                    f"give this row the code {code}. For another, choose another name.",
                )

    def complain(self, problems: Iterable[Problem]) -> None:
        self._problems += problems

    def check(self) -> None:
        if not self.sound:
            raise BadPack(self.problems)
