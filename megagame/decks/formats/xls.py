"""Excel's workbooks from before 2007."""

import io
from typing import Any

import xlrd
from xlrd import biffh

from megagame.decks.formats.grid import Mark
from megagame.decks.formats.workbook import Tab, Workbook

IMAGE_SIGNATURES = (b"\x89PNG\r\n", b"JFIF\0", b"Exif\0\0")


def read(book: Workbook, data: bytes) -> None:
    opened = xlrd.open_workbook(
        file_contents=data,
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        logfile=io.StringIO(),
    )
    book.has_images = any(signature in data for signature in IMAGE_SIGNATURES)
    for index in range(opened.nsheets):
        sheet = opened.sheet_by_index(index)
        with book.tab(sheet.name, hidden=bool(sheet.visibility)) as tab:
            for row in range(sheet.nrows):
                for place, value in enumerate(sheet.row_values(row)):
                    if value != "":
                        _put(tab, opened, row + 1, place, sheet.cell(row, place))
            hidden = (row + 1 for row, each in sheet.rowinfo_map.items() if each.hidden)
            tab.hidden_rows.update(number for number in hidden if number in tab)
            for top, below, left, beyond in sheet.merged_cells:
                tab.merge(top + 1, left, below, beyond - 1)
        opened.unload_sheet(index)


def _put(tab: Tab, opened: Any, row: int, place: int, cell: Any) -> None:
    if opened.font_list[opened.xf_list[cell.xf_index].font_index].struck_out:
        tab.struck_rows.add(row)
    match cell.ctype:
        case biffh.XL_CELL_NUMBER:
            style = opened.format_map[opened.xf_list[cell.xf_index].format_key]
            tab.put_number(row, place, cell.value, style.format_str or "")
        case biffh.XL_CELL_DATE:
            tab.put(row, place, cell.value, Mark.DATE)
        case biffh.XL_CELL_ERROR:
            tab.put(row, place, biffh.error_text_from_code.get(cell.value, "#N/A"), Mark.ERROR)
        case biffh.XL_CELL_BOOLEAN:
            tab.put(row, place, bool(cell.value))
        case _:
            tab.put(row, place, cell.value)
