import csv
import io

import pytest

from facilities.sheets import PROTECTION_CARDS
from megagame.core import games
from megagame.core.models import Game
from megagame.decks.reader import MOST_BYTES, MOST_ROWS, read_sheet
from megagame.decks.sheet import BadPack
from tests import pack

HEADINGS = ["code", "name", "kind", "cost", "challenge", "consequence"]
CARDS = [
    ["P1", "Café Doorman", "physical", "3", "Brawn (2)", "1 Wound, 1 Tag"],
    ["C1", "Gödel’s Gate", "cyber", "", "Hack (4)", "1 Tag; End the Run"],
]


def saved(rows, separator=",", encoding="utf-8", ending="\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending).writerows(rows)
    return text.getvalue().encode(encoding)


def read(data):
    return read_sheet(PROTECTION_CARDS, "protection.csv", data)


def problems(data):
    with pytest.raises(BadPack) as bad:
        read(data)
    return bad.value.problems


@pytest.mark.parametrize(
    "data",
    [
        saved([HEADINGS, *CARDS], ";", "cp1252", "\r\n"),
        saved([HEADINGS, *CARDS], "\t", "utf-16", "\r\n"),
        saved([HEADINGS, *CARDS], ",", "utf-8-sig", "\r"),
        saved([["Our protection deck"], [], HEADINGS, [""] * 6, *CARDS, [], []]),
        saved([[f" {each.title()} " for each in HEADINGS], *CARDS]),
        saved([HEADINGS, ["p1", " Café  Doorman", "PHYSICAL", "3.0", *CARDS[0][4:]], CARDS[1]]),
        saved([[*row[::-1], "", ""] for row in (HEADINGS, *CARDS)]),
    ],
    ids=["windows", "utf-16", "old mac", "title", "headings", "cells", "columns"],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(data):
    assert read(data) == read(saved([HEADINGS, *CARDS]))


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
        (saved([["code", "name", "kind", "chalenge"]]), "Did you mean “challenge”?"),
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
        ({"roster": None}, "roster.csv: A pack needs this file."),
        ({"rooster": "code"}, "rooster.csv: No sheet has this name. Did you mean “roster”?"),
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
