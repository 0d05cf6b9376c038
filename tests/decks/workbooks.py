"""One description of a workbook, saved as .xlsx, .xls or .ods."""

import datetime
import io
from dataclasses import dataclass

import odfdo
import openpyxl
import xlwt
from openpyxl.utils import range_boundaries

KINDS = ["xlsx", "xls", "ods"]


@dataclass
class Styled:
    value: object
    style: str
    shown: str


@dataclass
class Tab:
    rows: list
    merges: tuple = ()
    hidden: bool = False
    hidden_rows: tuple = ()

    def cells(self):
        for number, row in enumerate(self.rows):
            yield from ((number, place, it) for place, it in enumerate(row) if it is not None)


A_DATE = Styled(datetime.date(2027, 1, 2), "d-mmm", "2-Jan")
AN_ERROR = "#REF!"


def xlsx(tabs):
    book = openpyxl.Workbook()
    for title, tab in tabs.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if tab.hidden else "visible"
        for row, place, each in tab.cells():
            cell = sheet.cell(row + 1, place + 1, getattr(each, "value", each))
            cell.number_format = getattr(each, "style", "General")
        for each in tab.merges:
            sheet.merge_cells(each)
        for number in tab.hidden_rows:
            sheet.row_dimensions[number].hidden = True
    return book


def xls(tabs):
    book = xlwt.Workbook()
    for title, tab in tabs.items():
        sheet = book.add_sheet(title)
        sheet.visibility = int(tab.hidden)
        for row, place, each in tab.cells():
            style = xlwt.easyxf(num_format_str=getattr(each, "style", "General"))
            if each == AN_ERROR:
                sheet.row(row).set_cell_error(place, each)
            else:
                sheet.write(row, place, getattr(each, "value", each), style)
        for left, top, right, bottom in map(range_boundaries, tab.merges):
            sheet.merge(top - 1, bottom - 1, left - 1, right - 1)
        for number in tab.hidden_rows:
            sheet.row(number - 1).hidden = True
    return book


def ods(tabs):
    book = odfdo.Document("spreadsheet")
    book.body.clear()
    for title, tab in tabs.items():
        sheet = odfdo.Table(title)
        for row, place, each in tab.cells():
            if str(each).startswith("="):
                cell = odfdo.Cell(formula=f"of:{each}")
            else:
                cell = odfdo.Cell(getattr(each, "value", each), getattr(each, "shown", None))
            sheet.set_cell((place, row), cell)
        for each in tab.merges:
            sheet.set_span(each)
        for number in tab.hidden_rows:
            sheet.get_row(number - 1, clone=False).set_attribute("table:visibility", "filter")
        # As LibreOffice ends a tab whose columns have a style.
        sheet.append(odfdo.Element.from_tag(EMPTY_ROWS))
        book.body.append(sheet)
        book.set_table_displayed(title, not tab.hidden)
    return book


EMPTY_ROWS = """<table:table-row table:number-rows-repeated="1048000">
    <table:table-cell table:number-columns-repeated="16384"/></table:table-row>"""


def saved_as(kind, **tabs):
    tabs = {title: each if isinstance(each, Tab) else Tab(each) for title, each in tabs.items()}
    {"xlsx": xlsx, "xls": xls, "ods": ods}[kind](tabs).save(out := io.BytesIO())
    return out.getvalue()
