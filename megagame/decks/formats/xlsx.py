"""Excel's workbooks, which Google Sheets and Numbers also save."""

import io
import warnings
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils.escape import unescape

# Its public readers either drop merges and hidden rows, or build every empty cell that has a style.
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from megagame.decks.formats.grid import Mark
from megagame.decks.formats.workbook import Tab, Workbook


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        return super().parse_cell(element), element.findtext(FORMULA_TAG)


def read(book: Workbook, data: bytes) -> None:
    archive = ZipFile(io.BytesIO(data))
    book.spend(sum(each.file_size for each in archive.infolist()))
    names = archive.namelist()
    book.has_images = any(name.startswith("xl/media/") for name in names)
    # Programs that write formulas without working them out say so, and save 0 for each.
    unworked = "xl/workbook.xml" in names and b'fullCalcOnLoad="1"' in archive.read(
        "xl/workbook.xml"
    )
    with warnings.catch_warnings(action="ignore"):
        opened = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        for sheet in opened.worksheets:
            with book.tab(sheet.title, hidden=sheet.sheet_state != "visible") as tab:
                _read_tab(tab, sheet, unworked)


def _read_tab(tab: Tab, sheet: Any, unworked: bool) -> None:
    with sheet._get_source() as source:
        dates = {"epoch": sheet.parent.epoch, "date_formats": sheet.parent._date_formats}
        parser: Any = _Parser(source, sheet._shared_strings, data_only=True, **dates)
        for number, cells in parser.parse():
            for fields, formula in cells:
                value, kind = fields["value"], fields["data_type"]
                unsaved = (value is None and kind != "str") or (unworked and value == 0)
                if formula is not None and unsaved:
                    tab.put(number, fields["column"] - 1, f"={formula}", Mark.UNSAVED)
                elif value is not None:
                    _put(tab, ReadOnlyCell(sheet, **fields))
            hidden = parser.row_dimensions.pop(str(number), {}).get("hidden") in ("1", "true")
            if hidden and number in tab:
                tab.hidden_rows.add(number)
    for each in parser.merged_cells.mergeCell if parser.merged_cells else ():
        tab.merge(each.min_row, each.min_col - 1, each.max_row, each.max_col - 1)


def _put(tab: Tab, cell: Any) -> None:
    where = cell.row, cell.column - 1
    if cell.has_style and cell.font.strike:
        tab.struck_rows.add(cell.row)
    match cell.data_type:
        case "n":
            tab.put_number(*where, cell.value, cell.number_format)
        case "d":
            tab.put(*where, cell.value, Mark.DATE)
        case "e":
            tab.put(*where, cell.value, Mark.ERROR)
        case "s":
            quoted = cell.has_style and cell.style_array.quotePrefix
            tab.put(*where, unescape(cell.value), Mark.QUOTED if quoted else None)
        case _:
            tab.put(*where, cell.value)
