"""Workbooks as organisers keep them, in every format."""

import io
from zipfile import ZipFile

import pytest
from openpyxl.drawing.image import Image
from openpyxl.styles import Font, PatternFill

from tests.decks.reading import a_png, cells, opened, said, zipped
from tests.decks.workbooks import A_DATE, AN_ERROR, KINDS, Styled, Tab, saved_as, xlsx

TOP = ["code", "name", "category", "cost", "effect"]
OPENER = ["X1", "Tin Opener", "permanent", 3, "+1 Brawn"]
PIN = ["X2", "Bent Pin", "single use", 2, "+1 Hack"]


@pytest.fixture(params=KINDS)
def book(request):
    return lambda **tabs: opened(f"ours.{request.param}", saved_as(request.param, **tabs))


def test_it_reads_as_the_csv_does(book):
    text = "\n".join(",".join(map(str, row)) for row in (TOP, OPENER, PIN))
    found = book(Sheet1=[["Our gear"], [], TOP, OPENER, [], PIN])
    assert (found.cells, found.notes) == (opened("equipment.csv", text).cells, [])


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_formula_with_no_saved_value_is_a_problem_that_names_its_cell(kind):
    teams = [["code", "name", "kind", "credits", "income"], ["A", "A", "corporation", "=E2*3", 10]]
    (problem,) = opened(f"ours.{kind}", saved_as(kind, teams=teams)).problems
    assert (problem.row, problem.column) == (2, "credits")
    assert problem.message.startswith("D2 is a formula with no saved value")


def rewritten(data, *changes):
    files = {
        name: ZipFile(io.BytesIO(data)).read(name) for name in ZipFile(io.BytesIO(data)).namelist()
    }
    for old, new in changes:
        assert any(old in each for each in files.values())
        files = {name: each.replace(old, new) for name, each in files.items()}
    return zipped(files)


def test_a_formulas_saved_value_is_read_unless_it_is_a_stand_in():
    data = saved_as("xlsx", equipment=[TOP, [*OPENER[:3], "=1-1", OPENER[4]]])
    zero, worked_out = (b"<v></v>", b"<v>0</v>"), (b' fullCalcOnLoad="1"', b"")
    assert "no saved value" in said(opened("a.xlsx", rewritten(data, zero)))
    assert cells(opened("a.xlsx", rewritten(data, zero, worked_out)), "cost") == [0]
    blank = (b'<c r="D2">', b'<c r="D2" t="str">')
    assert cells(opened("a.xlsx", rewritten(data, blank)), "cost") == [None]


def test_every_row_of_a_merge_has_its_value(book):
    found = book(equipment=Tab([TOP, OPENER, [*PIN[:3], None, PIN[4]]], merges=["D2:D9"]))
    assert cells(found, "cost") == [3, 3]


def test_a_merge_across_columns_is_a_heading_or_a_problem(book):
    found = book(equipment=Tab([TOP, ["Cheap things"], OPENER], merges=["A2:E2"]))
    assert cells(found, "code") == ["X1"]
    assert "row 2 holds only a heading, and was left out" in said(found)
    assert "E2 is merged" in said(book(equipment=Tab([TOP, OPENER[:4]], merges=["D2:E2"])))


def test_a_hidden_tab_is_left_out_and_a_hidden_row_is_kept(book):
    found = book(
        equipment=Tab([TOP, OPENER, PIN], hidden_rows=[3]),
        Lists=Tab([["permanent"], ["this run"]], hidden=True),
        **{"equipment (old)": Tab([TOP, ["X9", *PIN[1:]]], hidden=True)},
    )
    assert cells(found, "code") == ["X1", "X2"]
    assert "hidden row 3 was kept" in said(found)
    assert said(found).count("was left out, since it is hidden") == 2


def test_a_hidden_tab_can_be_asked_for():
    data = saved_as("xlsx", Notes=[["Hello"]], Spare=Tab([TOP, OPENER], hidden=True))
    assert cells(opened("a.xlsx", data, sheets={"a.xlsx, Spare": "equipment"}), "code") == ["X1"]


def test_an_error_is_a_problem(book):
    assert "shows the error #REF!" in said(book(equipment=[TOP, [*OPENER[:4], AN_ERROR]]))


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        (Styled(7, "000", "007"), "007"),
        (Styled(7, '"P"00', "P07"), "P07"),
        (7.0, "7"),
        (True, "TRUE"),
    ],
)
def test_a_code_is_what_its_cell_shows(book, typed, code):
    assert cells(book(equipment=[TOP, [typed, *OPENER[1:]]]), "code") == [code]


@pytest.mark.parametrize(
    ("typed", "message"),
    [(A_DATE, "made A2 a date"), (Styled(1e5, "0.00E+00", "1.00E+05"), "made A2 the number")],
)
def test_text_that_the_spreadsheet_has_mangled_is_a_problem(book, typed, message):
    assert message in said(book(equipment=[TOP, [typed, *OPENER[1:]]]))


@pytest.mark.parametrize(
    "cost", [Styled(3, '0" cr"', "3 cr"), Styled(3, "0.00E+00", "3.00E+00"), 0.1 * 3 * 10]
)
def test_a_number_is_its_value_however_it_is_shown(book, cost):
    assert cells(book(equipment=[TOP, [*OPENER[:3], cost, OPENER[4]]]), "cost") == [3]


def test_a_date_in_a_column_that_is_left_out_is_no_problem(book):
    assert cells(book(equipment=[[*TOP, "Notes"], [*OPENER, A_DATE]]), "code") == ["X1"]


def test_excels_carriage_return_is_a_line_break():
    rows = [["name", "about", "text"], ["A file", "Acme", "One_x000D_\nTwo"]]
    assert cells(opened("a.xlsx", saved_as("xlsx", blackmail=rows)), "text") == ["One\nTwo"]


def test_totals_and_unticked_boxes_are_left_out(book):
    rows = [["name", "cost", "researched"], ["Zoo", 5, True], [None, None, False], ["Total", 5]]
    found = book(facility_types=rows)
    assert cells(found, "researched") == ["yes"]
    assert "row 3 holds only an unticked box" in said(found)
    assert "row 4 holds totals" in said(found)


def test_two_rows_of_headings_are_read_together(book):
    rows = [["code", "name", "cost"], [None, None, "cog", "brain"], ["X1", "Fusion", 1, 2]]
    found = book(technologies=Tab(rows, merges=["A1:A2", "B1:B2", "C1:D1"]))
    assert found.cells["technologies"] == [{"code": "X1", "name": "Fusion", "cog": 1, "brain": 2}]


@pytest.mark.parametrize("title", ["Export Summary", "Exportzusammenfassung"])
def test_the_summary_that_numbers_adds_is_left_out(book, title):
    words = "This was exported from Numbers, and each of its tables is on a worksheet of its own."
    assert cells(book(**{title: [[None, words]], "Table 1": [TOP, OPENER]}), "code") == ["X1"]


def test_an_image_inside_a_workbook_gets_a_note():
    book = xlsx({"equipment": Tab([TOP, OPENER])})
    book["equipment"].add_image(Image(io.BytesIO(a_png())), "F2")
    book.save(out := io.BytesIO())
    assert "has images inside it" in said(opened("a.xlsx", out.getvalue()))


def test_styles_far_from_the_cells_are_nothing_but_a_value_there_is_refused():
    book = xlsx({"equipment": Tab([TOP, OPENER])})
    for row in range(1, 50):
        book["equipment"].cell(row, 16384).fill = PatternFill("solid", fgColor="FF0000")
    book.save(out := io.BytesIO())
    assert cells(opened("a.xlsx", out.getvalue()), "code") == ["X1"]
    book["equipment"].cell(2, 16384, "Hello")
    book.save(out := io.BytesIO())
    assert "at most 200 columns" in said(opened("a.xlsx", out.getvalue()))


@pytest.mark.parametrize(
    "change",
    [
        (b"<table:table-row>", b'<table:table-row table:number-rows-repeated="19000">'),
        (b"<text:p>", b'<text:p><text:s text:c="900000000"/>'),
    ],
)
def test_a_small_file_cannot_unpack_endlessly(change):
    data = saved_as("ods", equipment=[["x" * 30_000]])
    assert "at most 100 MB" in said(opened("a.ods", rewritten(data, change)))


def test_a_true_that_libreoffice_has_taken_from_excel_keeps_its_name():
    data = saved_as("ods", equipment=[TOP, ["X1", Styled(1, "", "TRUE"), *OPENER[2:]]])
    assert cells(opened("a.ods", data), "name") == ["TRUE"]


def test_a_row_that_is_struck_through_gets_a_note():
    book = xlsx({"equipment": Tab([TOP, OPENER, PIN])})
    book["equipment"]["B3"].font = Font(strike=True)
    book.save(out := io.BytesIO())
    assert "struck through in row 3 was kept" in said(opened("a.xlsx", out.getvalue()))
