"""Cells that name other rows."""

import json

import pytest
from django import forms
from django.core.management import CommandError, call_command

from megagame.core.kit.sheets import BadPack, Code, InText, Prose, Sheet, Words
from megagame.core.packs import games
from megagame.decks.files import Papers
from megagame.decks.formats.text import from_csv
from megagame.decks.pack import CheckedPack
from tests import pack


def spells(naming):
    fields = {"code": Code(), "name": Words(), "text": Prose(naming)}
    return Sheet("spells", type("SpellRow", (forms.Form,), fields), refers={"text": ["spells"]})


def test_a_field_says_how_its_text_names_rows():
    sheet = spells(InText(before="<", after=">"))
    rows = [
        {"code": "A", "name": "Fire"},
        {"code": "B", "name": "Ice", "text": "Counters <fire>. Beats Fire."},
    ]
    renaming = Papers([from_csv("spells.csv", b"code,name\nA,Flame", ())])
    assert CheckedPack(renaming, [sheet], {"spells": rows})[sheet][1]["text"] == (
        "Counters <Flame>. Beats Fire."
    )


def test_a_sheet_cannot_refer_by_text_that_has_no_way_to_name_a_row():
    with pytest.raises(TypeError, match=r"spells\.text refers to rows"):
        spells(None)


def problems(folder, **changes):
    with pytest.raises(BadPack) as bad:
        games.create(pack=pack.write(folder, **changes))
    return [(each.file, each.column) for each in bad.value.problems]


@pytest.mark.parametrize(
    ("sheet", "right", "wrong", "column"),
    [
        # A holding, a technology's "Unlock" and a piece of equipment's "Beat" all name it.
        ("protection", "Door,physical", "Door,wooden", "kind"),
        # It is a prerequisite.
        ("technologies", "a turn,5", "a turn,five", "cog"),
    ],
)
def test_a_row_with_a_problem_is_not_also_said_to_be_missing(
    db, tmp_path, sheet, right, wrong, column
):
    broken = {sheet: pack.SHEETS[sheet].replace(right, wrong)}
    assert problems(tmp_path, **broken) == [(f"{sheet}.csv", column)]


def test_any_other_problem_that_quotes_its_name_is_still_told(db, tmp_path):
    assert problems(
        tmp_path,
        protection=pack.SHEETS["protection"].replace("Door,physical", "Door,wooden"),
        settings="setting,value\nDoor,1",
    ) == [("protection.csv", "kind"), ("settings.csv", "setting")]


def test_a_name_that_finds_nothing_is_shown_as_any_other_problem(game, tmp_path, capsys):
    (file := tmp_path / "holdings.csv").write_text("holder,card\nAcme,Moat")
    with pytest.raises(CommandError):
        call_command("import_deck", file, "--game", game.id, "--json")
    message = "There is no card to hold called “Moat”."
    assert json.loads(capsys.readouterr().out)["problems"] == [
        {"file": "holdings.csv", "row": 2, "column": "card", "message": message}
    ]
