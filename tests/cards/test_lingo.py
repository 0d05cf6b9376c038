"""A pack's own skills and research suits."""

import io

import pytest
from openpyxl import load_workbook

from megagame.core.bots import rehearsal
from megagame.core.packs import games, large_previews, previews, sandboxes, sources, uploads
from megagame.decks import export
from megagame.decks.sheet import BadPack
from megagame.running_hot_base.wording import read_challenge, read_equipment, recall
from megagame.running_hot_base.wording.lingo import Lingo
from tests import pack
from tests.cards.table import dice
from tests.cast import Play, refused
from tests.screens import without_ids

OWN = Lingo(("brawn", "hack", "stealth"), ("steel", "spark", "sap"))
SHEETS = {
    "skills": "name\nStealth",
    "suits": "name\nSteel\nSpark\nSap",
    "roster": pack.SHEETS["roster"].replace("charisma", "Stealth"),
    "protection": pack.SHEETS["protection"].replace("Charisma", "Stealth")
    + "\nP20,Laser Grid,physical,3,Stealth (2),1 Tag\nP21,Concierge,physical,3,Charisma (2),1 Tag",
    "equipment": pack.SHEETS["equipment"].replace("Charisma", "Stealth")
    + "\nE20,Soft Shoes,permanent,2,+2 Stealth",
    "reconnaissance": pack.SHEETS["reconnaissance"].replace("charisma", "stealth"),
    "technologies": "code,name,effect,steel,Spark cost,stored_in\n"
    "T1,Laser,Gain 2 Sap points each Team Time,5,3,LAB\nT2,Kite,,1,1",
    "research_cards": "deck,suit,value,count\nprivate,Steel,3,8\npublic,Sap,3,8",
}


@pytest.fixture
def game(db, tmp_path, time):
    play = Play(games.create(pack=pack.write(tmp_path, **SHEETS), seed=1), time)
    yield play
    assert play.faults() == []


def test_a_word_is_a_skill_only_in_a_pack_that_has_it():
    assert read_challenge("Stealth (2)") is None
    assert read_challenge("Charisma (2)", OWN) is None
    assert str(read_challenge("Stealth or Hack (2)", OWN)) == "Hack or Stealth (2)"
    (rule,) = read_equipment("+2 Stealth", OWN).rules
    assert recall(str(rule), OWN) == rule
    everything = read_challenge("The runner with the highest total stats rolls Hack (2)", OWN)
    assert everything.who.by == ("brawn", "hack", "stealth")


def test_runners_roll_a_skill_of_the_packs_own_with_gear_that_adds_to_it(game):
    assert game.cy["stealth"] == 4
    assert "charisma" not in {each.name for each in game.system.trackers}
    game.ada.gets("Soft Shoes", equip=True)
    game.defend("Laser Grid")
    game.raid(game.ada)
    assert dice(game.ada) == 1 + 2


def test_a_card_that_names_a_skill_which_the_pack_lacks_is_declared_in_one_that_it_has(game):
    game.defend("Concierge", directed=True)
    game.raid(game.ada)
    game.security.move("activate")
    assert [each["id"] for each in game.security.sees["skills"]] == [*OWN.skills]
    game.security.move("declare_challenge", wording="Stealth (5)")
    assert [each["skill"] for each in game.ada.sees["tests"]] == ["stealth"]


def test_points_are_earned_spent_and_paid_out_in_the_packs_own_suits(game):
    game.sit_down()
    game.research.equate()
    (equation,) = game.research.panel("scoring")["equations"]
    game.research.do("research.score", equation=equation["id"], suit="steel", bonus=[0, 0, 1])
    assert [game.research[each] for each in OWN.suits] == [3, 0, 1]
    game.next_turn()
    assert game.research["sap"] == 3
    game.grant(spark=1)
    game.research.do(
        "research.research", technology=game.card("Kite"), facility=game.facility("HQ")
    )
    assert [game.research[each] for each in OWN.suits] == [2, 0, 3]
    assert "<abbr" in game.research.browser().get(game.research.url).text


def test_a_skill_can_be_added_in_play_and_undone_but_not_taken_away(game):
    added = game.imports(skills="name\nGuile", roster="code,guile\nADA,3")
    game.system = game.scene.system
    assert (game.ada["guile"], game.ben["guile"]) == (3, 0)
    with refused("already use Stealth"):
        game.imports(skills="name\nGuile", replace=True)
    game.undo(added)
    assert "guile" not in {each.name for each in game.scene.system.trackers}


@pytest.mark.parametrize(("name", "why"), [("Wound", "already means"), ("Con job", "one word")])
def test_a_name_that_would_be_misread_is_refused(db, tmp_path, name, why):
    with pytest.raises(BadPack, match=why):
        games.create(pack=pack.write(tmp_path, skills=f"name\nCharisma\n{name}"))


def test_it_is_exported_tried_in_a_sandbox_and_played_by_bots(game, monkeypatch):
    real, system = game.scene.game, game.scene.system
    book = load_workbook(io.BytesIO(export.export(system.sheets, sources.of(real))[1]))
    assert {"steel", "spark", "sap"} <= {cell.value for cell in book["technologies"][1]}
    sheet = next(each for each in system.sheets if each.name == "protection")
    tried = next(each for each in sources.of(real)["protection"] if each["code"] == "P20")
    sandboxes.make(real, system.sandbox, sheet, tried)
    monkeypatch.undo()
    assert rehearsal.play(real, 1).errors == 0


def test_a_large_previews_other_processes_read_its_cards_the_same(db, tmp_path):
    papers = sources.opened(pack.write(tmp_path, **SHEETS))
    upload = uploads.stash("ours", papers, system="running-hot")
    with large_previews.card_readers() as each_of:
        shared, alone = (previews.of(upload, each_of=it)["cards"] for it in (each_of, map))
    assert without_ids(shared) == without_ids(alone)
    assert "Stealth (2). A runner takes 1 Tag." in without_ids(shared)
