"""What a sheet must hold, and the problems that one can have."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django import forms

MOST_PROBLEMS_SHOWN = 50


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


@dataclass(frozen=True)
class Sheet:
    name: str
    # Its fields are the columns, and it checks one row.
    form: type[forms.Form]
    # The column that no two rows may share.
    key: str | None = "code"
    required: bool = False


class Row(dict[str, Any]):
    """A row's cleaned cells, and where it came from."""

    def __init__(self, file: str, number: int, cells: dict[str, Any]) -> None:
        super().__init__(cells)
        self.file, self.number = file, number

    def problem(self, column: str, message: str) -> Problem:
        return Problem(self.file, self.number, column, message)
