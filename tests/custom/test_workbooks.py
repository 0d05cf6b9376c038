"""Importing a workbook, and correcting it in play."""

import io
import json

import pytest
from django.core.management import call_command
from PIL import Image

from megagame.core.bots import rehearsal
from megagame.core.journal import backups
from megagame.core.kit import registry
from megagame.core.packs import games, sources
from megagame.decks import export, files
from tests.cast import refused
from tests.custom import cast
from tests.custom.cast import SHEETS


def more(sheet, rows):
    return {sheet: f"{SHEETS[sheet]}\n{rows}"}


@pytest.mark.parametrize(
    ("sheets", "says"),
    [
        (
            more("rules", "Tax,end of Boks,house,,Gold += 1"),
            "row 4, when: There is no phase “Boks”. Did you mean “Books”?",
        ),
        (
            more("rules", "Tax,end of turn,house,,Glod += 1"),
            "rules.csv, row 4, effects: There is no tracker, team, seat or place “Glod”. Did you mean “Gold”?",
        ),
        (
            more("rules", "Tax,end of turn,huose,,Gold += 1"),
            "for_each: There is no kind of team, role or kind of place “huose”. Did you mean “house”?",
        ),
        (
            more("trackers", "A,house,,,,,,,,,B + 1\nB,house,,,,,,,,,A"),
            "formula: These go round in a circle: A needs B needs A.",
        ),
        (more("trackers", "Luck,house,,,,,,,,,1d6"), "Dice can't be rolled"),
        (more("trackers", "Owner,place"), "a column's name or a formula's word"),
        (more("trackers", "Tax,house,1.5"), "Tax has 0 decimal places"),
        (more("trackers", 'Tax,house,"1,000"'), "could be thousands or decimals"),
        (more("trackers", "Tax,house,0,,,,,owner,,,,number"), "Only what everyone sees"),
        (more("trackers", "Tax,house,0,,,,,spy"), "which is a hidden role"),
        (more("phases", "Talks,5"), "Turn 1 has two of Talks"),
        (more("orders", "Raid,knihgt"), "Did you mean “knight”?"),
        (more("orders", "Raid,lord,,,,,9-1"), "isn't the least and the most"),
        (more("orders", "Raid,lord,,,,,,,,2 Troops"), "no Troops to pay with"),
        (more("places", "Elm,Ahs"), "Did you mean “Ash”?"),
        (more("teams", "Guild,paper,,,4"), "Gold belongs to a house, and this is a paper"),
        (more("votes", "Court,lord,,,most"), "isn't majority"),
        (
            {"trackers": SHEETS["trackers"].replace("Gold,house,,0", "Gold,house,,none at all")},
            "row 2, min",
        ),
    ],
)
def test_one_mistake_is_one_problem_in_its_own_cell(db, tmp_path, sheets, says):
    (problem,) = cast.problems(tmp_path, **sheets)
    assert says in problem


def test_a_game_comes_back_whole_from_its_workbook_and_from_its_backup(game):
    real = game.scene.game
    _, data = export.export(game.system.sheets, rows := sources.of(real))
    papers = files.open_files([("ours.xlsx", io.BytesIO(data))], sources.columns(), alone=True)
    assert (games.recognised(papers), games.read("custom", papers).cells) == ("custom", rows)

    game.ann.order("Scheme", text="Wait")
    backups.write(file := io.BytesIO(), [game.scene.game])
    game.imports(trackers="name,of\nLuck,house")
    registry._shaped.clear()
    backups.restore(io.BytesIO(file.getvalue()), replace=True)
    assert ("Red", "luck") not in game.control.sees
    assert game.ann.panel("given")["waiting"][0]["text"] == "Wait"


def test_control_adds_a_tracker_a_card_and_an_order_in_play(game):
    added = game.imports(
        trackers="name,of,start\nLuck,house; knight,1",
        teams="name,Luck\nRed,4",
        cards="name,deck,success\nClover,Charms,Luck += 1",
        orders='name,cost,success\nWish,1 Luck,"DRAW(""Charms"")"',
    )
    game.bob.order("Wish")
    game.bob.plays("Clover")
    assert [game[it, "luck"] for it in ("Red", "Blue", "Bob")] == [4, 1, 1]
    with refused("Later play depends on it"):
        game.undo(added)
    game.undo(added, together=9)
    assert ("Red", "luck") not in game.control.sees
    assert "Wish" not in str(game.bob.panel("orders"))
    game.control.panel("log")


def without(sheet, name):
    return "\n".join(it for it in SHEETS[sheet].splitlines() if not it.startswith(f"{name},"))


@pytest.mark.parametrize(
    ("sheet", "name", "why"),
    [
        ("orders", "Feast", "Ann gave Feast in turn 1"),
        ("trackers", "Honour", "Bob’s Honour changed in Talks of turn 1"),
        ("trackers", "Doom", "Omen, in rules, uses Doom, so that can't be removed"),
        ("cards", "Storm", "Storm has been drawn"),
        ("cards", "Locket", "is in play with Bob"),
        ("phases", "Talks", "Talks has been played"),
        ("votes", "Moot", "“Tithe” was put to a vote"),
        ("places", "Ash", "Ash is in play"),
    ],
)
def test_removing_what_the_history_mentions_is_refused_with_the_reason(game, sheet, name, why):
    game.ann.order("Feast")
    game.apply('Honour += 1; DRAW("Events")', "Bob")
    with refused(why):
        game.imports(replace=True, **{sheet: without(sheet, name)})


def test_what_was_never_used_can_be_removed_and_put_back(game):
    before = game.control.sees
    gone = game.imports(
        replace=True, trackers=without("trackers", "Mood"), orders=without("orders", "Poison")
    )
    assert ("Red", "mood") not in game.control.sees
    game.undo(gone)
    assert game.control.sees == before


def test_a_correction_moves_a_number_by_the_correction_and_keeps_it_in_bounds(game):
    game.ann.order("Feast")
    game.imports(teams="name,Gold\nRed,12", trackers="name,max\nFame,3")
    assert (game["Red", "gold"], game["Red", "fame"]) == (9, 3)
    with refused("can't change in a game that has been made"):
        game.imports(trackers="name,decimals\nGold,2")


def test_a_file_with_all_of_a_sheets_rows_sets_their_order(play):
    first, second = "Add,end of Talks,Doom += 1", "Double,end of Talks,Doom *= 2"
    game = play(rules=f"name,when,effects\n{first}\n{second}")
    game.imports(rules=f"name,when,effects\n{second}\n{first}")
    game.imports(phases=SHEETS["phases"].replace("Orders,10", "Tea,5\nOrders,10"))
    game.advance()
    assert (game["The world", "doom"], game.clock.phase) == (1, "tea")


def test_a_late_player_and_a_changed_role_have_that_roles_numbers(game):
    game.control.do("seat.add", name="Fay", role="knight", team=game.ann.seat.team)
    game.imports(roster="name,role\nDee,lord\nCat,knight")
    assert {name for name, it in game.control.sees if it == "honour"} == {"Bob", "Cat", "Fay"}


@pytest.mark.parametrize("demo", ["custom", "convoy", "committee"])
def test_bots_play_each_demo_to_its_end_and_no_formula_fails(db, demo):
    game = games.create("custom", pack=games.demo_pack(demo), seed=1)
    played = rehearsal.play(game, 50)
    bots = registry.system_for(game).bots
    totals = bots.totals([played.tallies])
    assert (played.errors, totals["formulas_that_failed"], totals["orders_never_given"]) == (
        0,
        [],
        [],
    )
    assert 5 < len(played.tallies) < 8
    assert "<polyline" in bots.report([played.tallies])


def test_a_rehearsal_lists_what_never_fired(db, tmp_path):
    Image.new("RGB", (40, 20)).save(tmp_path / "world.png")
    drawn = "name,x,y,map,owner\nAsh,10,50,world.png,Red\nBirch,90,50"
    doomed = more("rules", "Doomsday,end of turn,,Doom > 10,Doom = 0")
    folder = cast.write(tmp_path, places=drawn, **doomed)
    options = ["--system", "custom", "--pack", folder, "--turns", "2", "--json"]
    call_command(
        "rehearse", *options, "--report", tmp_path / "report.html", stdout=(out := io.StringIO())
    )
    result = json.loads(out.getvalue())
    assert (result["rules_never_fired"], result["errors"]) == (["Doomsday"], 0)
    assert "Poison" in result["orders_never_given"]
    assert "Doomsday" in (tmp_path / "report.html").read_text("utf-8")
