"""A pack is a folder with one file for each sheet."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from megagame.decks.cells import did_you_mean, fold
from megagame.decks.reader import MOST_BYTES, read_sheet
from megagame.decks.sheet import BadPack, Problem, Row, Sheet

T = TypeVar("T")


class Pack:
    """Checked rows. Whoever loads them reports here what is wrong between sheets."""

    def __init__(self, rows: dict[str, list[Row]]) -> None:
        self._rows = rows
        self.problems: list[Problem] = []

    def __getitem__(self, sheet: Sheet) -> list[Row]:
        return self._rows.get(sheet.name, [])

    def report(self, row: Row, column: str, message: str) -> None:
        self.problems.append(row.problem(column, message))

    def check(self) -> None:
        if self.problems:
            raise BadPack(self.problems)


class Index(Generic[T]):
    """Finds what a cell refers to, by code or by name."""

    def __init__(self, pack: Pack, what: str, things: Iterable[tuple[str, str, T]]) -> None:
        self.pack, self.what = pack, what
        self.codes: dict[str, T] = {}
        self.names: dict[str, list[T]] = {}
        self.spellings: list[str] = []
        for code, name, thing in things:
            self.codes[code.casefold()] = thing
            self.names.setdefault(name.casefold(), []).append(thing)
            self.spellings += [code, name]

    def find(self, row: Row, column: str, typed: str | None = None) -> T | None:
        typed = typed or row[column]
        if (key := typed.casefold()) in self.codes:
            return self.codes[key]
        named = self.names.get(key, [])
        if len(named) == 1:
            return named[0]
        if named:
            self.pack.report(row, column, f"More than one is called “{typed}”. Use its code.")
        else:
            hint = did_you_mean(typed, self.spellings) if len(self.pack.problems) < 50 else ""
            self.pack.report(row, column, f"There is no {self.what} “{typed[:40]}”.{hint}")
        return None


def read_pack(folder: Path, sheets: Sequence[Sheet]) -> Pack:
    if not folder.is_dir():
        raise BadPack([Problem(str(folder), 0, "", "A pack is a folder of CSV files.")])
    by_name = {sheet.name: sheet for sheet in sheets}
    rows: dict[str, list[Row]] = {}
    problems: list[Problem] = []
    for path in sorted(folder.iterdir()):
        # Spreadsheets and file managers leave hidden files beside the real ones.
        if path.suffix.lower() not in (".csv", ".tsv") or path.name.startswith((".", "~")):
            continue
        name = fold(path.stem)
        if name not in by_name:
            hint = did_you_mean(name, by_name) or f" A pack has: {', '.join(by_name)}."
            problems.append(Problem(path.name, 0, "", f"No sheet has this name.{hint}"))
        elif name in rows:
            problems.append(Problem(path.name, 0, "", f"There are two {name} files."))
        else:
            rows[name] = []
            try:
                with path.open("rb") as file:
                    rows[name] = read_sheet(by_name[name], path.name, file.read(MOST_BYTES + 1))
            except BadPack as bad:
                problems += bad.problems
    for sheet in sheets:
        if sheet.required and sheet.name not in rows:
            problems.append(Problem(f"{sheet.name}.csv", 0, "", "A pack needs this file."))
    if problems:
        raise BadPack(problems)
    return Pack(rows)
