"""WarShips, their wrecks, and nuclear weapons."""

from decimal import Decimal

import pytest

from megagame.systems.fan_council.models import Unit
from tests.cast import refused
from tests.fan_council.cast import dice
from tests.fan_council.war import FIGHT, begin

D = Decimal


def at_sea(game, ours="", theirs="10 x Medium Fighter Squadron"):
    game.amend("unit", "Talons", hex="0402", formations=theirs)
    if ours:
        game.amend("unit", "Fleet", formations=ours)
    begin(game, "naval_engagement", "Fleet")


def test_the_texts_example_of_a_warships_survival_and_its_recovery(game):
    at_sea(game)
    game.round(4, 8, 2, 3, 10, **FIGHT)
    survivors, wreck = game.unit("Fleet Survivors"), game.unit("Fleet")
    # 1 FP, and then a tenth of the 5 that it lost.
    assert (game.fp("Fleet Survivors"), survivors.movement, wreck.state, game.fp("Fleet")) == (
        D("1.5"),
        "transported",
        "wreck",
        0,
    )
    game.next_turn()
    assert game.unit("Fleet").faction == game.bob.faction
    with refused("no working shipyard at 0402"):
        game.bob.order("restore", unit="Fleet")
    with refused("half restored"):
        game.bob.order("move", units="Fleet", path="0502")
    game.amend("unit", "Fleet", hex="0602")
    assert game.bob.order("restore", unit="Fleet") == "6 RP"
    game.process()
    assert (game.unit("Fleet").state, game.fp("Fleet")) == ("", 6)


def test_a_warship_that_makes_its_roll_survives(game):
    at_sea(game)
    game.round(4, 8, 2, 6, **FIGHT)
    assert (game.fp("Fleet"), game.unit("Fleet").movement) == (D("1.5"), "warship")


@pytest.mark.parametrize(("roll", "left"), [(8, 1), (9, 0)])
def test_scuttling_in_a_fight_and_after(game, roll, left):
    at_sea(game)
    game.ann.move("scuttle", unit="Fleet")
    assert (game.op.state, game.unit("Fleet").state) == ("done", "wreck")
    game.next_turn()
    game.bob.order("scuttle_wrecks", unit="Talons")
    game.process(roll)
    assert Unit.objects.filter(state="wreck").count() == left


@pytest.mark.parametrize(
    ("rolls", "said"),
    [
        ((10, 10), "the Assault DropShip blows up"),
        ((10, 9), "survives it"),
        ((11, 12, 2), "and capture the Troop DropShip"),
        ((12, 2, 12), "and fail to take the Assault DropShip"),
    ],
)
def test_fuel_hits_and_boarding(game, rolls, said):
    at_sea(
        game,
        "Destroyer; 4 x Battle Taxi; Marine Battle Armor Company",
        "4 x Medium Fighter Squadron; Troop DropShip; Assault DropShip",
    )
    game.round(8, 4, 8, *rolls, **FIGHT)
    assert said in game.story
    assert bool(game.unit("Captured Troop DropShip")) == ("capture" in said)


def test_with_nothing_to_board_the_damage_is_doubled(game):
    at_sea(game)
    game.round(8, 4, 8, 11, **FIGHT)
    assert "Blue takes 6 FP" in game.story


def armed(game, tokens):
    game.amend("unit", "Lancers", nukes=tokens)
    begin(game, "invasion", "Lancers", 4, 9)


def test_a_nuclear_strike_spreads_terror_as_the_turn_closes(game):
    armed(game, 1)
    with dice(6):
        game.ann.move("nuke", option="troops")
    assert (game.fp("Keshik"), "nuke" in game.ann.moves()) == (4, False)
    game.advance()
    with dice(12):
        game.advance()
    terrorised = [code for code, it in game.cat.panel("chart")["hexes"].items() if "T" in it[3]]
    assert (len(terrorised), "0402" in terrorised) == (2, True)


def test_ten_tokens_on_the_ground_ruin_a_world_and_reach_the_capitals(game):
    armed(game, 10)
    for _ in range(10):
        game.ann.move("nuke", option="civilians")
    game.advance()
    with dice(8, 2, 10):
        game.advance()
    assert game.elements("0402") == ["member_world"]
    assert (game.public("0202")[1], game.public("0502")[1]) == ("T", "T")


def test_nuclear_weapons_against_a_warship_and_an_improvement(game):
    game.amend("unit", "Talons", hex="0402", formations="Corvette", movement="warship")
    armed(game, 2)
    with refused("interdiction must be overcome"):
        game.ann.move("nuke", option="improvement", aim="mf")
    with dice(5, 9, 4, 9):
        game.ann.move("nuke", option="warship")
    with dice(10):
        game.ann.move("nuke", option="improvement", aim="mf")
    assert (game.unit("Talons"), game.elements("0402")) == (None, ["control_world", "rs"])
