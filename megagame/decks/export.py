"""A pack as a workbook that imports back the same."""

import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from zipfile import ZipFile

from megagame.decks.models import Picture
from megagame.decks.sheet import Base, Sheet


def tabs(contents: Mapping[str, tuple[Iterable[str], Sequence[Mapping[str, Any]]]]) -> bytes:
    """A workbook, from each tab's columns and rows."""
    # Imported late: it takes 7 MB, and play never needs it.
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for name, (columns, listed) in contents.items():
        tab = book.create_sheet(name)
        tab.freeze_panes = "A2"
        for place, column in enumerate(columns, 1):
            heading = tab.cell(1, place, column)
            heading.font = Font(bold=True)
            longest = max((len(str(cells.get(column, ""))) for cells in listed), default=0)
            tab.column_dimensions[heading.column_letter].width = min(
                50, max(len(column), longest) + 3
            )
            for number, cells in enumerate(listed, 2):
                if isinstance(value := cells.get(column), str):
                    # Or one that starts with "=" would be a formula.
                    tab.cell(number, place, ILLEGAL_CHARACTERS_RE.sub("", value)).data_type = "s"
                elif value is not None:
                    tab.cell(number, place, value)
    book.save(out := io.BytesIO())
    return out.getvalue()


def workbook(sheets: Sequence[Sheet], rows: Base) -> bytes:
    return tabs({sheet.name: (sheet.columns, rows.get(sheet.name, ())) for sheet in sheets})


def export(sheets: Sequence[Sheet], rows: Base) -> tuple[str, bytes]:
    """Its suffix and contents: a workbook, zipped with its pictures if it has any."""
    used = {cells["image"] for listed in rows.values() for cells in listed if "image" in cells}
    if not used:
        return "xlsx", workbook(sheets, rows)
    with ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("pack.xlsx", workbook(sheets, rows))
        for picture in Picture.objects.filter(pk__in=used).iterator():
            archive.writestr(f"images/{picture.pk}", bytes(picture.webp))
    return "zip", out.getvalue()
