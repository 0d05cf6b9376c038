"""LibreOffice's workbooks."""

import io
import re
from typing import Any
from zipfile import ZipFile

from odfdo import Document

from megagame.decks.formats.grid import Mark
from megagame.decks.formats.workbook import Tab, Workbook

CELLS = "table:table-cell|table:covered-table-cell"
STRUCK_STYLES = "//style:style[*/@style:text-line-through-style != 'none']/@style:name"
# A number with noughts in front, and a TRUE that came from Excel.
AS_SHOWN = re.compile(r"[^\d.,]*0\d+\D*|[^\W\d]+")


def read(book: Workbook, data: bytes) -> None:
    archive = ZipFile(io.BytesIO(data))
    book.spend(sum(each.file_size for each in archive.infolist()))
    # A run of spaces is stored as its length.
    book.spend(sum(map(int, re.findall(rb""":c\s*=\s*["'](\d+)""", archive.read("content.xml")))))
    book.has_images = any(re.match(r"(Pictures|media)/.", name) for name in archive.namelist())
    document = Document(io.BytesIO(data))
    struck: set[object] = {*document.content.root.xpath(STRUCK_STYLES)}
    for table in document.body.tables:
        with book.tab(table.name or "", hidden=not document.get_table_displayed(table)) as tab:
            number = 1
            # An empty row may be repeated a million times, so `iter_rows` won't do.
            for row in table.get_elements("descendant::table:table-row"):
                times = _count(row, "rows-repeated")
                _read_row(tab, row, range(number, number + times), struck)
                number += times


def _count(element: Any, what: str) -> int:
    return int(element.get_attribute_string(f"table:number-{what}") or 1)


def _read_row(tab: Tab, row: Any, numbers: range, struck: set[object]) -> None:
    left, hidden = 0, row.get_attribute_string("table:visibility") in ("collapse", "filter")
    for cell in row.get_elements(CELLS):
        places = range(left, left := left + _count(cell, "columns-repeated"))
        value, mark = _value(cell)
        if cell.tag != "table:table-cell" or not str(value).strip():
            continue
        down, across = _count(cell, "rows-spanned"), _count(cell, "columns-spanned")
        for number in numbers:
            for place in places:
                tab.put(number, place, value, mark)
                if down > 1 or across > 1:
                    tab.merge(number, place, number + down - 1, place + across - 1)
            if cell.style in struck:
                tab.struck_rows.add(number)
            if hidden:
                tab.hidden_rows.add(number)


def _value(cell: Any) -> tuple[object, Mark | None]:
    lines = [each.inner_text for each in cell.get_elements("text:p")]
    shown, kind = "\n".join(lines), cell.type
    if cell.formula and not (kind or lines):
        return cell.formula, Mark.UNSAVED
    if cell.get_attribute_string("calcext:value-type") == "error":
        return shown, Mark.ERROR
    match kind:
        case "date" | "time":
            return shown or cell.value, Mark.DATE
        case "boolean":
            return cell.value, None
        case "float" | "currency" if not AS_SHOWN.fullmatch(shown):
            return float(cell.value), Mark.SCIENTIFIC if re.search(r"\dE\+\d", shown) else None
    return shown or cell.value or "", None
