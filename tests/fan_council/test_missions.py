"""Raids, bombardments, Trials, blockades and the other missions."""

from decimal import Decimal

import pytest

from megagame.systems.fan_council.models import Operation
from tests.cast import refused
from tests.fan_council.cast import dice
from tests.fan_council.war import FIGHT, answers, awaited, begin, with_air_cover

D = Decimal


@pytest.mark.parametrize(
    ("option", "terms", "rolls", "said"),
    [
        ("resource_raid", {}, (), "carry off 1.75 RP"),
        ("recon_raid", {}, (), "has what it came to learn"),
        # A target in orbit, left over from another order, doesn't take the fight there.
        ("resource_raid", {"aim": "rs"}, (), "carry off 1.75 RP"),
        (
            "destruction_raid",
            {"aim": "mf"},
            (5,),
            "Military factory at 0402 is offline until turn 6 ends",
        ),
        ("destruction_raid", {"aim": "mf"}, (11,), "Military factory at 0402 is destroyed"),
        ("destruction_raid", {"aim": "hpg"}, (12,), "The HPG is destroyed"),
    ],
)
def test_a_raid_meets_part_of_the_defence_and_cannot_then_turn_back(
    game, option, terms, rolls, said
):
    with_air_cover(game)
    begin(game, option, "Lancers", 9, **terms)
    with dice(2):
        game.ann.move("press_on")
    assert "retreat" not in answers(awaited(game))
    game.round(7, 7, *rolls, 5, 4, **FIGHT)
    assert ("Blue fights with 7 FP" in game.story, said in game.story) == (True, True)
    assert "On a roll of 6, the raiders take 0.3 RP of it." in game.story
    assert ("Keshik" in game.story, "Talons" in game.story) == (False, False)
    assert ("Keshik (Regular, 6.5 FP); Talons" in game.ann.told[0] + game.ann.told[1]) == (
        option == "recon_raid"
    )


def test_a_failed_raid_transit_meets_the_air_defence_and_a_raider_may_turn_back(game):
    with_air_cover(game)
    begin(game, "resource_raid", "Scouts", 8, 4, 9)
    game.ann.move("retreat")
    assert (game.op.state, game.fp("Scouts"), game.unit("Scouts").at) == ("done", 4, "0302")


def test_a_pirate_raid_skips_the_transit_and_thins_the_defence(game):
    with_air_cover(game)
    begin(game, "resource_raid", "Lancers", 8, pirate=True)
    with dice(5):
        game.ann.move("press_on")
    assert "up to 7.5 FP may turn out" in game.story


def test_a_naval_recon_opens_the_way_for_a_planned_engagement(game):
    with_air_cover(game)
    game.add_unit("Pickets", "Blue", "0402", "Light Fighter Squadron")
    game.ann.attack("planned_engagement", "Fleet", "0201 0302 0402", pirate=True, name="Pickets")
    game.ann.attack("naval_recon", "Runner", pirate=True)
    game.month()
    with refused("First another friendly force"):
        game.ann.move("begin")
    with dice(8):
        game.ann.move("begin", Operation.objects.get(mission="naval_recon"))
    assert any("Talons (Regular, 4 FP)" in it for it in game.ann.told)
    with dice(8):
        game.ann.move("begin")
    game.round(7, 2, 2, **FIGHT)
    assert (game.unit("Pickets"), game.fp("Talons"), game.op.state) == (None, 4, "done")


def test_a_naval_recon_that_is_seen_learns_only_who_engaged_it(game):
    with_air_cover(game)
    begin(game, "naval_recon", "Runner", 7, pirate=True)
    game.ann.move("press_on")
    game.round(4, 4, **FIGHT)
    (found,) = (it for it in game.ann.told if it.startswith("Reconnaissance"))
    assert ("Talons" in found, "Keshik" in found) == (True, False)


@pytest.mark.parametrize(("roll", "marks", "left"), [(4, "T", 3), (11, "", 1)])
def test_general_bombardment(game, roll, marks, left):
    begin(game, "general_bombardment", "Fleet", roll)
    assert (game.public("0402")[1], len(game.elements("0402"))) == (marks, left)
    assert game.matters[0].text.endswith("Say what became of Khan.")


@pytest.mark.parametrize(
    ("answer", "rolls", "fp"), [("defend", (9,), 2), ("scatter", (4, 9, 5), 9)]
)
def test_tactical_bombardment_and_scattering(game, answer, rolls, fp):
    game.amend("unit", "Fleet", formations="3 x Destroyer")
    begin(game, "tactical_bombardment", "Fleet")
    game.round(*rolls, ann="bombard", bob=answer)
    assert game.fp("Keshik") == fp


def test_a_low_salvo_hits_its_own_side_too(game):
    game.amend("unit", "Fleet", formations="3 x Destroyer", hex="0302")
    begin(game, "invasion", "Fleet, Lancers")
    game.round(3, 5, ann="bombard", bob="defend")
    assert (game.fp("Keshik"), game.fp("Lancers")) == (D("7.25"), D("5.5"))


@pytest.mark.parametrize(
    ("prize", "zellbrigen", "percent"), [("Brink", True, 50), ("A genetic legacy", False, 14)]
)
def test_a_trial(game, prize, zellbrigen, percent):
    begin(game, "trial", "Lancers", name=prize)
    if not zellbrigen:
        game.bob.move("dishonour")
    game.round(7, 4, 4, **FIGHT)
    game.next_turn()
    assert f"Salvage is {percent}%" in game.story
    assert (game.public("0402")[0], len(game.matters)) == (
        ("RED", 0) if zellbrigen else ("BLUE", 1)
    )


@pytest.mark.parametrize(
    ("rolls", "at", "fp"),
    [((7, 10, 2), "0402", "7.25"), ((8,), "0402", "10"), ((11,), "0502", "10")],
)
def test_a_blockade_and_running_it(game, rolls, at, fp):
    begin(game, "blockade", "Fleet")
    game.next_turn()
    assert game.public("0402") == ("BLUE", "B")
    game.bob.order("move", units="Keshik", path="0502")
    game.month()
    game.bob.move("begin")
    with dice(*rolls):
        game.bob.move("run_blockade")
    assert (game.unit("Keshik").at, game.fp("Keshik"), game.op.state) == (at, D(fp), "done")


@pytest.mark.parametrize(("roll", "step"), [(10, None), (9, "passage")])
def test_a_pirate_transit_past_a_blockade_has_minus_2_and_failing_invites_attack(game, roll, step):
    game.amend("unit", "Wing", hex="0402")
    game.amend("hex", "0402", status="blockaded by Red")
    game.bob.order("move", units="Keshik", path="0502", pirate=True)
    game.month(roll)
    if step:
        game.bob.move("begin")
        assert answers(game.ann) == ["let_pass", "engage"]
    else:
        assert game.unit("Keshik").at == "0502"


def test_a_blockade_ends_with_its_ships(game):
    game.amend("unit", "Runner", hex="0402")
    game.amend("hex", "0402", status="blockaded by Red")
    game.bob.attack("naval_engagement", "Talons", faction="Red")
    game.month()
    game.bob.move("begin")
    game.round(9, 4, 2, bob="attack", ann="defend")
    assert game.public("0402") == ("BLUE", "")


def test_a_force_that_is_engaged_on_its_way_goes_on_once_it_breaks_through(game):
    with_air_cover(game)
    game.ann.order("move", units="Wing", path="0402 0502")
    game.month()
    game.ann.move("begin")
    game.bob.move("engage")
    assert "retreat" not in answers(awaited(game))
    game.round(7, 4, ann="naval_engagement", bob="interdict")
    game.bob.move("let_pass")
    assert (game.unit("Wing").at, game.op.state) == ("0502", "done")


@pytest.mark.parametrize(
    ("rolls", "lost", "known"),
    [((9,), 0, False), ((10, 7), 1, False), ((11, 12), 2, True), ((12, 7), D("1.75"), False)],
)
def test_commerce_disruption(game, rolls, lost, known):
    rp = game.bob["rp"]
    begin(game, "commerce_disruption", "Runner", *rolls)
    assert (rp - game.bob["rp"], "Red" in str(game.bob.panel("threads"))) == (lost, known)
    game.next_turn()
    assert dict(game.bob.panel("record")["working"]).get("Commerce disrupted: 0402") == {
        10: "-0.5",
        11: "-0.5",
        12: "-1",
    }.get(rolls[0])


def test_a_commerce_raider_that_is_caught_fights_two_rounds_at_half_strength(game):
    with_air_cover(game)
    begin(game, "commerce_disruption", "Wing", 2)
    assert game.fp("Wing") == 2
    for _ in range(2):
        game.round(4, 4, **FIGHT)
    assert game.op.state == "done"


@pytest.mark.parametrize(
    ("option", "rolls", "comes"),
    [("battle", (5,), True), ("battle", (4,), False), ("invasion", (), True)],
)
def test_a_patrol_answers_from_the_next_hex(game, option, rolls, comes):
    game.amend("unit", "Talons", hex="0502", movement="mobile")
    game.bob.order("patrol", units="Talons", hex="0402")
    begin(game, option, "Lancers", *rolls)
    assert (game.unit("Talons").at == "0402") == comes
    assert any("has moved from 0502" in it for it in game.bob.told) == comes


def test_a_hunt_forces_a_round(game):
    game.ann.order("hunt", units="Lancers", faction="Blue", name="Keshik")
    game.month(10)
    game.ann.move("begin")
    assert "retreat" not in answers(awaited(game))
    game.round(7, 4, **FIGHT)
    assert (game.op.state, game.unit("Lancers").at) == ("done", "0402")


@pytest.mark.parametrize(("closing", "fp"), [((9, 2), "1"), ((9, 12), "5.5"), ((10,), "5")])
def test_guerrillas(game, closing, fp):
    begin(game, "invasion", "Lancers")
    game.round(4, 4, 9, 4, **FIGHT)
    with dice(3, 2):
        game.bob.move("guerrilla", units="Keshik")
    game.amend("unit", "Keshik", lost="5")
    game.advance()
    with dice(*closing):
        game.advance()
    assert (game.public("0402"), game.fp("Keshik")) == (("RED", ""), D(fp))
    game.ann.attack("battle", "Lancers", "", faction="Blue")
    game.month()
    game.ann.move("begin")
    assert (game.op.state == "open") == (closing == (10,))
