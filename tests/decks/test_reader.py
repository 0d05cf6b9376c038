import csv
import io

import pytest
from openpyxl import Workbook

from facilities.sheets import PROTECTION_CARDS
from megagame.core.models import Game
from megagame.core.packs import games
from megagame.decks.files import MOST_BYTES
from megagame.decks.formats.grid import MOST_ROWS
from megagame.decks.sheet import BadPack
from tests import pack
from tests.decks import reading
from tests.decks.reading import zipped

HEADINGS = ["code", "name", "kind", "cost", "challenge", "consequence"]
CARDS = [
    ["P1", "Café Doorman", "physical", "3", "Brawn (2)", "1 Wound, 1 Tag"],
    ["C1", "Gödel’s Gate", "cyber", "", "Hack (4)", "1 Tag; End the Run"],
]


def saved(rows, separator=",", encoding="utf-8", ending="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(rows)
    return text.getvalue().encode(encoding)


def opened(data, name="protection.csv", **choices):
    return reading.opened(name, data, **choices)


def read(data, name="protection.csv", **choices):
    found = opened(data, name, **choices)
    found.check()
    return found[PROTECTION_CARDS]


def problems(data, name="protection.csv"):
    return opened(data, name).problems


def workbook(**tabs):
    book = Workbook()
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        saved([HEADINGS, *CARDS], ";", "cp1252", "\r\n"),
        saved([HEADINGS, *CARDS], "\t", "utf-16", "\r\n"),
        saved([HEADINGS, *CARDS], ",", "utf-8-sig", "\r"),
        saved([["Our protection deck"], [], HEADINGS, [""] * 6, *CARDS, [], []]),
        saved([[f" {each.title()} " for each in HEADINGS], *CARDS]),
        saved([HEADINGS, ["p1", " Café  Doorman", "PHYSICAL", "3.0", *CARDS[0][4:]], CARDS[1]]),
        saved([HEADINGS, [*CARDS[0][:3], "3.0E+00", *CARDS[0][4:]], CARDS[1]]),
        saved([[*row[::-1], "", ""] for row in (HEADINGS, *CARDS)]),
    ],
    ids=["windows", "utf-16", "old mac", "title", "headings", "cells", "exponent", "columns"],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(data):
    assert read(data) == read(saved([HEADINGS, *CARDS]))


def test_a_workbook_and_a_zip_read_as_the_csv_does():
    typed = [["Deck"], [], HEADINGS, [*CARDS[0][:3], 3.0, *CARDS[0][4:]], CARDS[1]]
    clean = read(saved([HEADINGS, *CARDS]))
    assert read(workbook(Sheet1=typed), "March.xlsx") == clean
    assert (
        read(zipped({"pack/../../Protection.CSV": saved(typed), "__MACOSX/._x.csv": "\0"}), "a.zip")
        == clean
    )


def test_a_deck_is_known_by_its_headings_and_may_span_tabs():
    book = workbook(
        Physical=[HEADINGS, CARDS[0]], Cyber=[HEADINGS, CARDS[1]], Notes=[["Bring dice"]]
    )
    assert read(book, "March.xlsx") == read(saved([HEADINGS, *CARDS]), "Untitled.csv")
    assert opened(book, "March.xlsx").notes == ["March.xlsx, Notes was left out."]


def test_an_unknown_column_is_mapped_by_hand_and_never_dropped_in_silence():
    data = saved([[*HEADINGS[:5], "Outcome", "Notes"], *([*card, "Too strong?"] for card in CARDS)])
    assert [(each.row, each.column) for each in problems(data)] == [(1, "Outcome")]

    mapped = {"columns": {"": {"Outcome": "consequence"}}}
    assert read(data, **mapped) == read(saved([HEADINGS, *CARDS]))
    assert opened(data, **mapped).notes == ["protection.csv: the column “Notes” was left out."]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.xlsx", b"PK not really", "can't be read as a .xlsx file"),
        ("a.zip", b"", "can't be read as a .zip file"),
        ("a.ods", b"", "can't be read as a .ods file"),
        ("a.xls", b"<html>", "can't be read as a .xls file"),
        ("a.numbers", b"", "Save this as .xlsx or CSV"),
        ("a.HEIC", b"", "Save this image as JPEG or PNG"),
        ("a.pdf", b"Hello", "isn't a PDF"),
        ("a.zip", zipped({f"{n}.csv": bytes(19_000_000) for n in range(6)}), "at most 100 MB"),
        ("a.json", b"[" * 100_000, "can't be read as a .json file"),
        ("a.json", b'[{"model": "auth.user", "fields": {}}]', "list of decks.pack"),
        ("a.yaml", b"- " * 100_000, "nested too deeply"),
        ("a.yaml", b"- &a [1, 1]\n- [*a, *a]", "aliases"),
        ("a.png", b"<svg/>", "isn't a PNG"),
        ("a.csv", saved([HEADINGS, [*CARDS[0][:5], "#REF!"]]), "shows the error #REF!"),
        ("a.csv", saved([HEADINGS, [*CARDS[0][:5], "x" * 2001]]), "may have 2000 characters"),
        ("a.csv", saved([HEADINGS, [*CARDS[0][:4], "x" * 1001, "x" * 1000]]), "2,000 characters"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_is_damaged_or_past_a_limit_is_refused(name, data, message):
    assert message in problems(data, name)[0].message


@pytest.mark.parametrize("name", ["点钩旱斥", "Страж", "Ünïcödé ✓", "£"])
def test_utf_8_is_never_taken_for_anything_else(name):
    (row,) = read(saved([HEADINGS, ["P1", name, *CARDS[0][2:]]]))
    assert row["name"] == name


def test_every_problem_is_given_with_the_row_that_the_spreadsheet_shows():
    rows = [
        ["A title"],
        [*HEADINGS, "charge_cost"],
        ["P1", "Two\nlines", "physical", "1", "Brawn (1)"],
        ["P2", "Moat", "wet", "1", "Brawn (1)"],
        [],
        ["P3", "Wall", "physical", "cheap", "Brawn (1)"],
        ["p1", "", "physical", "1", "Brawn (1)", "", "2"],
    ]
    assert [(each.row, each.column) for each in problems(saved(rows))] == [
        *((4, "kind"), (6, "cost")),
        *((7, "name"), (7, "charge_consequence"), (7, "code")),
    ]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "No row of column headings"),
        (saved([["code", "name", "kind", "chalenge"], CARDS[0][:4]]), "Did you mean “challenge”?"),
        (saved([HEADINGS, [*CARDS[0], "1 Alert"]]), "in a column with no heading"),
        (saved([HEADINGS]) + b'P1,"Unclosed,physical', "quotation mark"),
        (saved([HEADINGS, ["P1", "Wall", "cyber", "1.000", "Hack (1)"]]), "isn't a whole number"),
        (saved([HEADINGS, *[CARDS[0]] * (MOST_ROWS + 1)]), "at most 20,000 rows"),
        (b"x" * (MOST_BYTES + 1), "at most 20 MB"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_gets_a_message_that_names_the_cause(data, message):
    assert message in problems(data)[0].message


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"roster": None}, "roster: A pack needs this sheet."),
        ({"rooster": "code"}, "say what this is. Did you mean “roster”?"),
        ({"holdings": "holder,card\nAcme,Guard"}, "row 2, card: More than one is called “Guard”."),
        ({"holdings": "holder,card\nAcme,Camara"}, "Did you mean “Camera”?"),
        ({"settings": "setting,value\nSetup minutes,0"}, "value: This goes from 1 to 240."),
        (
            {"equipment": "code,name,category,effect\nE1,Key,single use,Beat Dor"},
            "No protection card is called “Dor”.",
        ),
    ],
)
def test_a_bad_pack_makes_no_game(db, tmp_path, change, message):
    with pytest.raises(BadPack) as bad:
        games.create(pack=pack.write(tmp_path, **change))
    assert message in str(bad.value)
    assert not Game.objects.exists()
