"""What a sheet must hold, and the problems that one can have."""

import hashlib
import json
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from django import forms

from megagame.decks.cells import SEPARATOR
from megagame.decks.naming import Naming, name_key, split_names

F = TypeVar("F", bound=forms.Field)

MOST_PROBLEMS_SHOWN = 50
# A row as it is stored and exported: tidy, and without its blank cells.
Cells = dict[str, str | int]
# A whole pack's rows, by sheet.
Base = Mapping[str, Sequence[Cells]]


def fingerprint(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


class Problem(NamedTuple):
    file: str
    # The number that a spreadsheet shows; 0 for the file as a whole.
    row: int
    column: str
    message: str

    def __str__(self) -> str:
        place = [self.file, f"row {self.row}" if self.row else "", self.column]
        return f"{', '.join(filter(None, place))}: {self.message}"


class InRow(Problem):
    """It knows its row, so that it can be told from the problems that merely follow from it."""

    source: "Row"


class Unresolved(InRow):
    """A name in a cell finds no row, or more than one. It is shown as any other problem is."""

    name: str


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

    def __init__(self, sheet: str, file: str, number: int, values: Mapping[str, Any]) -> None:
        super().__init__(values)
        self.sheet, self.file, self.number = sheet, file, number
        # Every code and name in its pack, as `name_key` gives them.
        self.names: Collection[str] = ()
        self.order = number
        self.was: Cells | None = None
        # The columns that were handed over. The rest at most followed a renaming.
        self.typed: set[str] = set()
        self.cells: Cells = {
            name: SEPARATOR.join(value) if isinstance(value, list) else value
            for name, value in values.items()
            if value not in (None, "", [])
        }

    def problem(self, column: str, message: str) -> Problem:
        problem = InRow(self.file, self.number, column, message)
        problem.source = self
        return problem

    def unresolved(self, column: str, name: str, message: str) -> Problem:
        problem = Unresolved(self.file, self.number, column, message)
        problem.source, problem.name = self, name
        return problem

    def part(self, column: str, known: Collection[str]) -> None:
        """Part a list at its commas, but for those in one of these names."""
        if "," in str(self.cells.get(column, "")):
            parted = (split_names(each, lambda it: name_key(it) in known) for each in self[column])
            self[column] = [name for names in parted for name in names]
            self.cells[column] = SEPARATOR.join(self[column])

    def moved(self, *columns: str) -> bool:
        return self.was is None or any(self.was.get(c) != self.cells.get(c) for c in columns)

    def edited(self, *columns: str) -> bool:
        return self.was is None or self.moved(*self.typed.intersection(columns))

    def rise(self, column: str, blank: int = 0) -> int:
        """How much a number has gone up. In a new row, that is all of it."""
        before = 0 if self.was is None else self.was.get(column, blank)
        return int(self.cells.get(column, blank)) - int(before)


class Widening(NamedTuple):
    """How a sheet's columns depend on the rows of others."""

    by: Sequence[str]
    # Given those rows: the fields of the sheet to replace, such as its `form`.
    changes: Callable[[Base], Mapping[str, Any]]


def widened(sheets: Iterable["Sheet"], rows: Base) -> list["Sheet"]:
    return [replace(it, **it.widening.changes(rows)) if it.widening else it for it in sheets]


@dataclass(frozen=True, eq=False)
class Sheet:
    """It is the same sheet however it has been widened."""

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
    # Columns that name rows of other sheets, so that a renaming can be followed. Each one's
    # field says how it names them.
    refers: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # For a deck: a row as players see it, with `automatic` and `reads_as`, and its template.
    face: Callable[[Row], dict[str, Any]] | None = None
    template: str = ""
    # Given a scene and its rows: each card of a playable set, with its price or whose it is.
    copies: Callable[[Any, list[Row]], Iterable[tuple[Row, str]]] = lambda scene, rows: (
        (row, "") for row in rows for _ in range(int(row.cells.get("count", 1)))
    )
    # What can be checked with no other sheet to hand.
    check: Callable[[list[Row]], Iterable[Problem]] = lambda rows: ()
    # What is allowed in a row but may be a slip, if anything is.
    remark: Callable[[Row], str] = lambda row: ""
    # For the blank workbook, by column, where neither the demo pack nor the field has one.
    examples: Mapping[str, str] = field(default_factory=dict)
    # Moves what may be written in another column into its own, before a row is read.
    tidy: Callable[[dict[str, str]], dict[str, str]] = lambda typed: typed
    # The columns that lay out the start of a game, and so change nothing once its clock has run.
    opening: Sequence[str] = ()
    # A row that is removed leaves the pack, but stays in a game whose clock has started.
    stays: bool = False
    # For a column that play adds to: one cell from those last written, now in play, and typed.
    blends: Mapping[str, Callable[[str, str, str], str]] = field(default_factory=dict)

    # The order of its rows matters, so a file that has them all says what that is.
    ordered: bool = False
    widening: Widening | None = None
    # What each row holds besides its cells.
    implied: Mapping[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for column in self.refers:
            self.naming(column)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sheet) and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def columns(self) -> dict[str, forms.Field]:
        return self.form.base_fields

    def columns_of(self, kind: type[F]) -> dict[str, F]:
        return {name: each for name, each in self.columns.items() if isinstance(each, kind)}

    def requires(self, column: str) -> bool:
        """A row with no code is given one."""
        return self.columns[column].required and column != "code"

    def naming(self, column: str) -> Naming:
        naming: Naming | None = getattr(self.columns[column], "naming", None)
        if naming is None:
            raise TypeError(f"{self.name}.{column} refers to rows, so its field needs a `naming`.")
        return naming

    def key_of(self, cells: Mapping[str, Any]) -> str:
        return str(cells.get(self.key or "", ""))

    def address_of(self, cells: Mapping[str, Any]) -> str:
        """What finds a row wherever it has moved to: its key or, with none, its title and cells."""
        if self.key:
            return self.key_of(cells)
        return f"{fingerprint(self.title_of(cells))}.{fingerprint(cells)}"

    def place_of(self, cells: Mapping[str, Any]) -> str:
        """How a message names a row that is in no file."""
        return f"{self.label}: {self.title_of(cells)}"

    def title_of(self, cells: Mapping[str, Any]) -> str:
        return " ".join(str(cells[name]) for name in self.named_by if cells.get(name))
