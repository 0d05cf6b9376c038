"""A pack as a workbook that imports back the same."""

import io
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

from django.utils.text import slugify

from megagame.decks import as_exported, habits
from megagame.decks.cells import Attachments, Image, Markdown
from megagame.decks.documents import attached
from megagame.decks.models import Document, Picture
from megagame.decks.sheet import Base, Cells, Sheet, widened

if TYPE_CHECKING:
    from openpyxl import Workbook

# Excel's limit is 32,767, and it counts an emoji as two.
MOST_IN_A_CELL = 16_000
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
Tabs = Mapping[str, tuple[Iterable[str], Sequence[Mapping[str, Any]]]]


def book_of(contents: Tabs) -> "Workbook":
    """From each tab's columns and rows."""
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
                    cell = tab.cell(number, place, ILLEGAL_CHARACTERS_RE.sub("", value))
                    # Or one that starts with "=" would be a formula.
                    cell.data_type = "s"
                    if value.startswith(("=", "+", "-", "@")) or habits.needs_quoting(value):
                        cell.quotePrefix = True
                elif value is not None:
                    tab.cell(number, place, value)
    return book


def saved(book: "Workbook") -> bytes:
    book.save(out := io.BytesIO())
    return out.getvalue()


def tabs(contents: Tabs) -> bytes:
    return saved(book_of(contents))


def export(sheets: Sequence[Sheet], rows: Base, played: Sequence[Cells] = ()) -> tuple[str, bytes]:
    """Its suffix and contents: a workbook, zipped with its files if it has any."""
    files: dict[str, bytes] = {}
    contents = {
        sheet.name: (
            sheet.columns,
            [_enclosing(sheet, each, files) for each in rows.get(sheet.name, ())],
        )
        for sheet in widened(sheets, rows)
    }
    book = book_of(
        {**contents, **({as_exported.TAB: (as_exported.COLUMNS, played)} if played else {})}
    )
    if played:
        book[as_exported.TAB].sheet_state = "hidden"
    if not files:
        return "xlsx", saved(book)
    with ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr("pack.xlsx", saved(book))
        for name, data in files.items():
            archive.writestr(name, data)
    return "zip", out.getvalue()


def _enclosing(sheet: Sheet, cells: Cells, files: dict[str, bytes]) -> Cells:
    """The row as it is exported. The files that it names are added to `files`."""
    exported = dict(cells)
    for column, field in sheet.columns.items():
        if not (cell := str(cells.get(column, ""))):
            continue
        if isinstance(field, Image):
            files |= {f"images/{it.pk}": bytes(it.webp) for it in Picture.objects.filter(pk=cell)}
        elif isinstance(field, Attachments):
            for each in attached(cell):
                kept = Document.objects.filter(pk=each.id)
                files |= {f"attachments/{each}": bytes(it.pdf) for it in kept}
        elif isinstance(field, Markdown) and len(cell) > MOST_IN_A_CELL:
            exported[column] = name = f"{slugify(sheet.title_of(cells))}-{len(files) + 1}.md"
            files[f"briefings/{name}"] = cell.encode()
    return exported
