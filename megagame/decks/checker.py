"""Checks a row against its sheet's form."""

from collections.abc import Mapping
from typing import Any
from zlib import crc32

from django.core.exceptions import ValidationError

from megagame.decks.sheet import Cells, Row, Sheet


def code_for(title: str) -> str:
    code = " ".join(title.split()).upper()
    return code if len(code) <= 40 else f"{code[:31]}-{crc32(code.encode()):08X}"


class Checker:
    """One form for a whole sheet: making a new one for each row takes most of the time."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.form = sheet, sheet.form({})

    def key(self, typed: Mapping[str, Any]) -> str:
        key = self.sheet.key
        try:
            return str(self.sheet.columns[key].to_python(typed.get(key))) if key else ""
        except ValidationError:
            # Checking the row will say what is wrong with it.
            return str(typed.get(key or ""))

    def clean(
        self, file: str, number: int, cells: Mapping[str, Any]
    ) -> tuple[Row, list[tuple[str, str]]]:
        self.form.data = {name: str(value) for name, value in cells.items()}
        self.form.full_clean()
        errors = [(name, str(messages[0])) for name, messages in self.form.errors.items()]
        row = Row(self.sheet.name, file, number, self.form.cleaned_data)
        row.update(self.sheet.implied)
        return row, errors

    def amended(self, row: Row, cells: Cells) -> Row:
        """The same row of the same file, with these cells."""
        if cells == row.cells:
            return row
        amended, errors = self.clean(row.file, row.number, cells)
        amended.typed, amended.names = row.typed, row.names
        return row if errors else amended
