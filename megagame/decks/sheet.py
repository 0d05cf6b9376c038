"""What a sheet must hold, and the problems that one can have."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django import forms

MOST_PROBLEMS_SHOWN = 50
# A row as it is stored and exported: tidy, and without its blank cells.
Cells = dict[str, str | int]


class Problem(NamedTuple):
    file: str
    # The number that a spreadsheet shows; 0 for the file as a whole.
    row: int
    column: str
    message: str

    def __str__(self) -> str:
        place = [self.file, f"row {self.row}" if self.row else "", self.column]
        return f"{', '.join(filter(None, place))}: {self.message}"


class BadPack(Exception):
    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        lines = [str(problem) for problem in self.problems[:MOST_PROBLEMS_SHOWN]]
        if more := len(self.problems) - len(lines):
            lines.append(f"...and {more} more.")
        super().__init__("\n".join(["Nothing was loaded.", *lines]))


def bad_file(file: str, message: str, row: int = 0) -> BadPack:
    return BadPack([Problem(file, row, "", message)])


class Row(dict[str, Any]):
    """A row's cleaned values, where it came from, and what it was before this import."""

    def __init__(self, file: str, number: int, values: Mapping[str, Any]) -> None:
        super().__init__(values)
        self.file, self.number = file, number
        self.order = number
        self.was: Cells | None = None
        # False for a row that the game already had, and that at most followed a renaming.
        self.uploaded = True
        self.cells: Cells = {
            name: "; ".join(value) if isinstance(value, list) else value
            for name, value in values.items()
            if value not in (None, "", [])
        }

    def problem(self, column: str, message: str) -> Problem:
        return Problem(self.file, self.number, column, message)

    def moved(self, *columns: str) -> bool:
        return self.was is None or any(self.was.get(c) != self.cells.get(c) for c in columns)

    def rise(self, column: str, blank: int = 0) -> int:
        """How much a number has gone up. In a new row, that is all of it."""
        before = 0 if self.was is None else self.was.get(column, blank)
        return int(self.cells.get(column, blank)) - int(before)


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str
    # Its fields are the columns, and it checks one row.
    form: type[forms.Form]
    # The column that no two rows may share. A sheet without one is replaced whole.
    key: str | None = "code"
    required: bool = False
    # Other names for the sheet, and for its columns.
    also: Sequence[str] = ()
    headings: Mapping[str, str] = field(default_factory=dict)
    # The columns that tell rows apart in a file with no codes.
    named_by: Sequence[str] = ("name",)
    # Columns that name rows of other sheets, so that a renaming can be followed.
    refers: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # For a deck: a row as players see it, with `automatic` and `reads_as`, and its template.
    face: Callable[[Row], dict[str, Any]] | None = None
    template: str = ""
    # What can be checked with no other sheet to hand.
    check: Callable[[list[Row]], Iterable[Problem]] = lambda rows: ()

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def columns(self) -> dict[str, forms.Field]:
        return self.form.base_fields

    def key_of(self, cells: Mapping[str, Any]) -> str:
        return str(cells.get(self.key or "", ""))

    def title_of(self, cells: Mapping[str, Any]) -> str:
        return " ".join(str(cells[name]) for name in self.named_by if cells.get(name))
