import io
from itertools import combinations
from math import dist

import pytest
from django.test import Client
from PIL import Image

from megagame.core.packs import games
from megagame.systems.custom.design import layout
from tests.cast import refused
from tests.custom import cast
from tests.screens import Sockets, projected

CLOCK = {
    "phases": "Phase,Mins,Turns,Last turn\nBriefing,20,1,3\nTalks,10\nTea,5,even",
    "roster": "name,team\nAnn,Red\nBob,Red\nCat",
}


def test_phases_and_a_roster_are_a_whole_game_which_ends_after_its_last_turn(play):
    game, seen = play(base=CLOCK), []
    while game.clock.status != "finished":
        seen.append((game.clock.turn, game.clock.phase))
        game.time.now += game.control.panel("clock")["remaining_ms"]
        game.wait(1)
    assert seen == [(1, "briefing"), (1, "talks"), (2, "talks"), (2, "tea"), (3, "talks")]
    assert game.ann.panel("briefing")["mates"] == [{"name": "Bob", "role": "Player"}]
    page = game.ann.browser().get(game.ann.url)
    assert page.context["empty_tabs"] == ["cards", "map", "numbers", "messages"]
    game.control.do("clock.step_back")
    assert (game.clock.status, game.clock.turn) == ("running", 3)


def test_only_control_sees_a_hidden_countdown(game):
    game.until("orders")
    clock = game.ann.api().get("/api/v1/state/").json()["clock"]
    assert (clock["remaining_ms"], clock["ends_at"]) == (None, None)
    assert game.control.panel("clock")["remaining_ms"] == 600_000
    assert "data-ends" not in projected(game)
    assert [it["minutes"] for it in game.ann.panel("timetable")["phases"]] == [10, None, 2]


def test_an_upkeep_phases_rules_are_a_sheet_to_edit_and_commit(game):
    game.until("books")
    red, blue = game.control.panel("sheet")["lines"]
    assert (red["before"], red["after"], game["Red", "gold"]) == (10, 11, 10)
    assert red["reason"] == "Rents: Lands + Plots = 1, with Lands 1, Plots 0"
    game.control.do("upkeep.strike", item=blue["id"])
    _, to_blue = game.control.panel("on_commit")["effects"]
    game.control.do("rule.strike", reckoning=to_blue["reckoning"], effect=to_blue["id"])
    game.control.do(
        "upkeep.stage", holder=game.holder("Red"), tracker="grain", delta=0.5, reason="Gift"
    )
    game.control.do("upkeep.commit", turn=1)
    game.advance()
    assert [game["Red", "gold"], game["Red", "grain"], game["Blue", "gold"]] == [11, 3, 10]
    assert ["Rents are in" in each.told for each in (game.ann, game.cat)] == [True, False]
    assert "Plots" not in str(game.ann.panel("team_statement")) + str(game.ann.panel("statement"))


def test_rules_run_in_row_order_at_each_of_their_moments(play):
    game = play(
        rules="""name,when,turns,effects
Open,start of game,,Doom = 1
Double,start of turn; end of Orders,2,Doom *= 2
Add,start of Talks,,Doom += 1
Close,end of game,,Doom -= 4"""
    )
    assert game["The world", "doom"] == 2
    game.next_turn()
    assert game["The world", "doom"] == 5
    game.until("books")
    game.control.do("clock.finish")
    assert game["The world", "doom"] == 6


def test_a_seat_keeps_only_the_numbers_that_are_its_own_to_keep(game):
    red = game.holder("Red")
    game.ann.do("tracker.edit", holder=red, tracker="mood", delta=2)
    with refused("Mood stops at Furious"):
        game.ann.do("tracker.edit", holder=red, tracker="mood", delta=1)
    offered = [it["name"] for it in game.bob.api().get("/api/v1/commands/").json()]
    assert "tracker.edit" not in offered


def places(player):
    return {it["name"]: it["figures"] for it in player.panel("map")["map"]["places"]}


def test_each_seat_sees_only_the_places_and_numbers_that_it_may(game):
    assert places(game.ann) == {"Ash": "2", "Birch": "2", "Cove": "?"}
    assert places(game.ed) == {"Ash": "", "Birch": "", "Cove": ""}
    assert ("Den", "troops") not in game.cat.sees
    game.apply("REVEAL(Den); REVEAL(Cove.Troops, Red)", "Blue")
    assert (places(game.cat)["Den"], game.cat.sees["Den", "troops"]) == ("2", 2)
    assert game.ann.told[0] == "Cove’s Troops: 2."


def test_the_organisers_own_picture_is_on_the_projector_and_no_other_is(db, tmp_path, time):
    for name, colour in (("world", "green"), ("Bribe", "red")):
        Image.new("RGB", (400, 200), colour).save(tmp_path / f"{name}.png")
    drawn = "name,x,y,map\nAsh,10,50,world.png\nBirch,90,50"
    game = cast.start(tmp_path, time, places=drawn)
    chart = game.ann.panel("map")["map"]
    assert chart["picture"]["width"] == 2 * chart["picture"]["height"]
    card = games.read("custom", tmp_path).cells["cards"][0]["image"]
    shown = [Client().get(f"/picture/{it}?game={game.id}") for it in (chart["picture"]["id"], card)]
    assert [each.status_code for each in shown] == [200, 404]
    assert Image.open(io.BytesIO(shown[0].content)).size == (400, 200)


@pytest.mark.parametrize(
    "near",
    [
        {"0": []},
        {str(n): [] for n in range(30)},
        {"0": [*map(str, range(1, 25))]} | {str(n): ["0"] for n in range(1, 25)},
        {str(n): [str((n + it) % 60) for it in (1, -1, 8, -8)] for n in range(60)},
    ],
)
def test_a_map_that_is_laid_out_has_room_for_a_finger_on_each_place(near):
    drawing = layout.by_neighbours(tuple((code, *others) for code, others in near.items()))
    points = drawing.points.values()
    assert all(dist(*pair) >= layout.ROOM for pair in combinations(points, 2))
    assert all(0 < x < drawing.width and 0 < y < drawing.height for x, y in points)


def test_a_derived_number_is_pushed_whatever_it_rests_on(db, time, tmp_path):
    might = 'Might,house,,,,,,owner,,,"Worth + turn + HAS(""Tricks"")"'
    worth = f"{might}\nWorth,house,,,,,,owner,,,Gold + Lands"
    game = cast.start(tmp_path, time, trackers=f"{cast.SHEETS['trackers']}\n{worth}")
    sockets, seen = Sockets(game, [game.ann]), [game["Red", "might"]]
    for change in ("Red.Gold += 1", "Den.owner = Red", 'DRAW("Tricks", 1, Red)', None):
        game.apply(change) if change else game.next_turn()
        sockets.push()
        assert sockets.stale() == []
        seen.append(game["Red", "might"])
    assert seen[:4] == [12, 13, 14, 15]
