"""The workbook that an organiser starts from: it says what goes in each column."""

from collections.abc import Iterator, Sequence
from typing import Any

from django import forms

from megagame.decks import export
from megagame.decks.cells import MOST_LISTED, Code, Number, OneOf
from megagame.decks.sheet import Base, Sheet

GUIDE = "Read me"
GUIDE_COLUMNS = ("sheet", "column", "needed", "takes", "example")
ROWS = 1000
REQUIRED_FILL = "FFE08A"
# Excel calls a workbook damaged if a list of choices is any longer.
LONGEST_MENU = 255


def example_of(sheet: Sheet, column: str, demo: Base) -> str:
    seen = (str(cells[column]) for cells in demo.get(sheet.name, ()) if cells.get(column))
    field = sheet.columns[column]
    example = sheet.examples.get(column) or next(seen, "") or getattr(field, "example", "")
    return example.replace("_", " ") if isinstance(field, OneOf) else example[:150]


def _options(field: OneOf) -> list[str]:
    return [each.replace("_", " ") for each in field.options]


def _takes(sheet: Sheet, column: str) -> str:
    field = sheet.columns[column]
    if isinstance(field, OneOf) and len(field.options) <= MOST_LISTED:
        return f"One of: {', '.join(_options(field))}"
    if isinstance(field, Number):
        return f"A whole number from {field.min_value} to {field.max_value}"
    if isinstance(field, Code):
        return "A short code of your own. Without one, a row goes by its name"
    named = " or ".join(sheet.refers.get(column, ()))
    return getattr(field, "takes", "Text") + (f". It may name rows of {named}" if named else "")


def _guide(sheet: Sheet, demo: Base) -> Iterator[dict[str, str]]:
    for column in sheet.columns:
        yield {
            "sheet": f"{sheet.name} *" if sheet.required else sheet.name,
            "column": column,
            "needed": "* Required" if sheet.requires(column) else "Optional",
            "takes": _takes(sheet, column),
            "example": example_of(sheet, column, demo),
        }


def workbook(sheets: Sequence[Sheet], demo: Base) -> bytes:
    """Its examples are in a guide and in prompts, never in a row that would be imported."""
    guides = {sheet: list(_guide(sheet, demo)) for sheet in sheets}
    book = export.book_of(
        {GUIDE: (GUIDE_COLUMNS, [line for guide in guides.values() for line in guide])}
        | {sheet.name: (sheet.columns, ()) for sheet in sheets}
    )
    for sheet, guide in guides.items():
        tab = book[sheet.name]
        for heading, line in zip(tab[1], guide, strict=True):
            column = line["column"]
            _lay_out(tab, heading, sheet.columns[column], sheet.requires(column), line)
    return export.saved(book)


def _lay_out(
    tab: Any, heading: Any, field: forms.Field, required: bool, line: dict[str, str]
) -> None:
    from openpyxl.styles import PatternFill
    from openpyxl.worksheet.datavalidation import DataValidation

    if required:
        heading.value += " *"
        heading.fill = PatternFill("solid", fgColor=REQUIRED_FILL)
    letter = heading.column_letter
    column = tab.column_dimensions[letter]
    column.width = min(40, max(column.width + 2, len(line["example"]) + 2))
    if not isinstance(field, Number):
        # As text, 007, 2-1 and +1 die stay as they are typed.
        column.number_format = "@"
    help_ = DataValidation(
        allow_blank=True,
        showInputMessage=True,
        promptTitle=line["needed"].lstrip("* "),
        prompt=f"For example: {line['example']}",
    )
    if isinstance(field, OneOf) and len(menu := ",".join(_options(field))) <= LONGEST_MENU:
        help_.type, help_.formula1 = "list", f'"{menu}"'
    help_.add(f"{letter}2:{letter}{ROWS}")
    tab.add_data_validation(help_)
