"""A stored row, and noting what is wrong with it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from megagame.core.kit.sheets import Base, Sheet, fold
from megagame.systems.custom.formulas.parsing import Unreadable

T = TypeVar("T")


class Flaw(NamedTuple):
    sheet: Sheet
    place: int
    title: str
    column: str
    message: str
    # The name that finds nothing, if that is the trouble.
    name: str

    @property
    def uses(self) -> str:
        return f"{self.title}, in {self.sheet.name}, uses {self.name}"

    def __str__(self) -> str:
        return f"{self.sheet.label}: {self.title}, {self.column}: {self.message}"


class Line:
    def __init__(
        self, sheet: Sheet, place: int, cells: Mapping[str, object], flaws: list[Flaw]
    ) -> None:
        self.sheet, self.place, self.cells, self._flaws = sheet, place, cells, flaws
        self.is_sound = True

    def __getitem__(self, column: str) -> str:
        return str(self.cells.get(column, ""))

    def names(self, column: str) -> list[str]:
        return self[column].split("; ") if self[column] else []

    def is_on(self, column: str) -> bool:
        return self[column] == "yes"

    def complain(self, column: str, message: str, name: str = "") -> None:
        self.is_sound = False
        title = self.sheet.title_of(self.cells)
        self._flaws.append(Flaw(self.sheet, self.place, title, column, message, name))

    @contextmanager
    def checking(self, column: str) -> Iterator[None]:
        try:
            yield
        except Unreadable as error:
            self.complain(column, str(error), error.name)

    def read(self, column: str, reader: Callable[[str], T]) -> T | None:
        """None if it is blank, or can't be read."""
        with self.checking(column):
            return reader(self[column]) if self[column] else None
        return None

    def read_each(self, column: str, reader: Callable[[str], T]) -> list[T]:
        found = []
        for each in self.names(column):
            with self.checking(column):
                found.append(reader(each))
        return found


class Workbook:
    def __init__(self, rows: Base) -> None:
        self.rows, self.flaws = rows, list[Flaw]()

    def __getitem__(self, sheet: Sheet) -> list[Line]:
        rows = self.rows.get(sheet.name, ())
        return [Line(sheet, place, cells, self.flaws) for place, cells in enumerate(rows)]

    def distinct(self, sheet: Sheet, most: int) -> Iterator[Line]:
        """Its rows, but for any past the most, or with an earlier one's name."""
        seen = set()
        for line in self[sheet]:
            if line.place >= most:
                line.complain("name", f"A game may have {most:,} {sheet.name}.")
                return
            if fold(line["name"]) in seen:
                line.complain("name", f"There is already one called “{line['name']}”.")
                continue
            seen.add(fold(line["name"]))
            yield line
