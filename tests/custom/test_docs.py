"""The manual's game plays as it says, and its reference leaves nothing out."""

import re

import pytest

from megagame.core.bots import rehearsal
from megagame.core.packs import games
from megagame.systems.custom import sheets
from megagame.systems.custom.formulas.effects import VERBS
from megagame.systems.custom.formulas.functions import FUNCTIONS
from megagame.systems.custom.formulas.parsing import parse
from tests.custom import cast
from tests.servers import ROOT


def manual(name):
    return (ROOT / "docs" / f"{name}.md").read_text()


def tutorial():
    def as_csv(table):
        rows = (row.split("|")[1:-1] for row in table.splitlines() if "---" not in row)
        return "\n".join(",".join(f'"{cell.strip()}"' for cell in row) for row in rows)

    tables = re.findall(r"^\*\*(\w+)\*\*\n\n((?:\|.*\n)+)", manual("tutorial"), re.M)
    return {name: as_csv(table) for name, table in tables}


@pytest.mark.parametrize("so_far", [2, 5, 7, 9])
def test_bots_play_the_tutorial_to_its_end_after_each_step(db, time, monkeypatch, tmp_path, so_far):
    monkeypatch.undo()
    pack = cast.write(tmp_path, dict([*tutorial().items()][:so_far]))
    game = cast.WorkbookPlay(games.create("custom", pack=pack, seed=1), time)
    assert rehearsal.play(game.scene.game, 4, give=game.give).errors == 0
    assert game.faults() == []


def test_a_turn_of_the_tutorial(db, time, tmp_path):
    game = cast.start(tmp_path, time, base=tutorial())
    seats = {each.name: each for each in game.players}
    seats["Salter's Clerk"].order("Build", target="Salt Quay")
    seats["Pilot"].plays("Old debt")
    seats["Pilot"].order("Seize", target="The Mole")
    game.until("moot")
    assert (game["Salters", "takings"], game["Pilots", "takings"]) == (3, 3)
    for name in ("Salter", "Pilot", "Netmaker"):
        seats[name].votes("no" if name == "Netmaker" else "yes")
    game.next_turn()
    assert [game[each, "coin"] for each in ("Salters", "Netmakers", "Pilots")] == [10, 10, 10]
    assert game["The world", "unrest"] == 2


def test_the_reference_has_every_column_function_and_effect():
    sections = dict(re.findall(r"^## (.+)\n((?:(?!## ).*\n)+)", manual("workbook"), re.M))
    sections["teams"] = sections["roster"] = sections["teams and roster"]
    sections["cards"] += sections["orders"]
    for sheet in (sheets.TEAMS, sheets.ROSTER, *sheets.OWN):
        assert {*sheet.columns} - {"code", *re.findall(r"\w+", sections[sheet.name])} == set()
    assert {*FUNCTIONS, *VERBS} <= {*re.findall(r"`(\w+)`", manual("formulas"))}


def test_the_examples_of_effects_can_be_read():
    examples = re.findall(r"\| `(.+)` \|", manual("formulas").partition("## Examples")[2])
    assert [parse(each, "effects").data for each in examples] == ["effects"] * 6
