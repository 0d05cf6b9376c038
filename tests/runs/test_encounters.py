"""Activate, Challenge and Breather."""

import pytest

from megagame.core.kit.errors import Malformed
from tests.cast import refused


def odds(player):
    return player.sees["tests"][0]


def working(parts):
    return [(part["label"], part["amount"]) for part in parts]


def pass_card(game):
    game.win()
    game.control.move("press_on")


def test_runners_meet_physical_cards_before_cyber_ones(game):
    game.defend("Firewall", "Guard", "Camera")
    game.raid(game.ada)
    met = []
    while not game.run.won:
        met.append(game.ada.sees["card"]["name"])
        pass_card(game)
    assert met == ["Guard", "Camera", "Firewall"]


def test_an_ordinary_encounter_takes_the_leader_three_taps_and_security_none(game):
    game.defend("Guard")
    game.adjust(game.ada, "brawn", -3)
    game.raid(game.ada, game.cy)

    game.ada.move("roll")
    game.ada.move("take", answer=game.cy.pk)
    game.ada.move("press_on")

    assert (game.cy["wounds"], game.run.won) == (1, True)


def test_the_page_shows_the_pool_the_strength_and_the_chance(game):
    game.defend("Guard")
    game.adjust(game.dot, "wounds", 1)
    game.raid(game.ada, game.ben, game.dot)

    test = odds(game.ben)
    assert working(test["pool"]["parts"]) == [
        ("Ada: Brawn 3", 3),
        ("Ben: Brawn 2, halved", 1),
        ("Dot: Brawn 3, a quarter (Wounded)", 1),
    ]
    assert working(test["parts"]) == [("Printed", 2), ("2 Alerts", 1)]
    assert (test["pool"]["sides"], test["chance"], test["percent"]) == (8, 163 / 256, "64%")

    game.ada.move("roll")
    dice = game.ada.sees["dice"]
    assert (len(dice["runners"]), len(dice["security"])) == (5, 3)


def test_a_wounded_leader_makes_the_whole_pool_d6s(game):
    game.defend("Guard")
    game.adjust(game.ada, "wounds", 1)
    game.raid(game.ada, game.dot)

    assert (odds(game.ada)["pool"]["dice"], odds(game.ada)["pool"]["sides"]) == (4, 6)
    with refused("rolling d6s"):
        game.control.move("enter_dice", runners="7", security="1")


def test_security_wins_a_tie(game):
    game.defend("Guard")
    game.raid(game.ada)
    game.control.move("enter_dice", runners="5 4 8", security="5, 5")
    assert game.story[0] == "Brawn: 2 against 2. The runners lose on the tie."


def test_with_either_skill_the_better_is_rolled_unless_the_leader_says(game):
    game.defend("Door", "Guard")
    game.raid(game.cy)
    assert [test["skill"] for test in game.cy.sees["tests"]] == ["hack", "brawn"]
    with refused("can't be broken with Charisma"):
        game.cy.move("roll", skill="charisma")

    game.cy.move("roll")
    assert game.story[0].startswith("Hack:")


def test_strength_can_depend_on_the_run(game):
    game.defend("Tracer")
    game.raid(game.ada, game.ben, game.cy)
    assert [amount for _, amount in working(odds(game.ada)["parts"])] == [1, 3, 1]


def test_an_undone_roll_comes_up_the_same_whatever_else_was_rolled(game):
    game.defend("Guard")
    game.defend("Guard", at="HQ")
    other = game.group(game.cy, at="HQ")
    game.raid(game.ada, game.dot)
    roll = game.ada.move("roll")
    dice = game.ada.sees["dice"]

    game.undo(roll)
    game.cy.move("roll", other)
    game.ada.move("roll")
    assert game.ada.sees["dice"] == dice


def test_only_active_cards_count_for_depth(game):
    game.defend("Guard", "Camera", "Door", "Firewall", directed=True)
    game.raid(game.ada)
    strengths = []
    for activate in (True, False, True, True):
        strengths.append(odds(game.security)["strength"])
        if activate:
            game.security.move("activate")
            game.win()
        else:
            game.security.move("skip")
        game.ada.move("press_on")
    assert strengths == [2, 1, 3, 2 + 1]


def test_cyber_cards_cost_nothing_then_one_then_two(game):
    game.defend("Guard", "Firewall", "Tracer", "Virus", budget=5)
    game.raid(game.ada)
    budgets = []
    for _ in range(4):
        budgets.append(game.number("Lab", "credits"))
        pass_card(game)
    assert budgets == [5, 5, 4, 2]


def test_a_card_that_cannot_be_paid_for_stays_inactive_and_unseen(game):
    game.defend("Firewall", "Tracer")
    game.raid(game.ada)
    pass_card(game)
    assert (game.run.step, game.ada.sees["card"]) == ("breather", None)


def test_alerts_are_spent_before_the_budget_and_still_add_strength(game):
    game.defend("Guard", budget=5, directed=True)
    game.raid(game.ada, game.ben, game.cy)
    game.security.move("boost", times=2)

    assert (game.run.alert_credits, game.number("Lab", "credits")) == (0, 4)
    assert working(odds(game.ada)["parts"]) == [("Printed", 2), ("2 Alerts", 1), ("2 Boosts", 2)]


def test_a_house_rule_makes_spent_alerts_stop_counting(game):
    game.set("spent_alerts_cool", 1)
    game.defend("Guard", directed=True)
    game.raid(game.ada, game.ben)
    game.security.move("boost")
    assert working(odds(game.ada)["parts"]) == [("Printed", 2), ("1 Boost", 1)]


def test_boosts_cost_one_then_two_then_three_and_later_groups_meet_them(game):
    game.defend("Guard", budget=5, directed=True)
    game.raid(game.ada)
    assert [option["cost"] for option in game.security.sees["activations"]] == [0, 1, 3, 6]
    game.security.move("boost", times=2)
    game.win()
    game.ada.move("leave")

    game.raid(game.cy)
    with refused("Boosting costs 3; this facility has 2 left"):
        game.security.move("boost")
    with refused("already Active"):
        game.security.move("skip")
    game.security.move("activate")
    assert odds(game.cy)["strength"] == 4

    game.next_turn()
    guard = game.installed("Guard")
    assert (guard.active, guard.boosts) == (False, 0)


def test_a_directing_security_has_twenty_seconds_for_each_decision(game):
    game.defend("Guard", budget=5, directed=True)
    game.raid(game.ada)
    game.wait(19)
    assert game.run.step == "activate"
    game.wait(1)
    assert game.run.step == "challenge"

    game.lose()
    game.control.do("clock.pause")
    game.wait(60)
    assert game.run.step == "charge"
    game.control.do("clock.resume")
    game.wait(20)
    assert (game.run.step, game.number("Lab", "credits")) == ("consequence", 5)


def test_security_has_no_say_where_it_is_not_directing(game):
    game.defend("Guard", budget=5)
    game.raid(game.ada)
    game.lose()
    with refused("Only whoever is Directing Security"):
        game.security.move("charge")
    with pytest.raises(Malformed, match="one of your choices"):
        game.rival_security.move("charge")


def test_moves_out_of_step_are_refused_and_change_nothing(game):
    game.defend("Guard", "Camera", budget=9, directed=True)
    game.raid(game.ada, game.ben)
    game.security.move("activate")
    before = game.snapshot()
    with refused("just after the runners lose"):
        game.security.move("charge")
    with refused("up to Ada"):
        game.ben.move("roll")
    with refused("only at the Breather"):
        game.ben.move("leave")
    assert game.snapshot() == before

    game.lose()
    with refused("before the roll"):
        game.security.move("boost")


def test_a_stale_tap_does_not_hit_the_next_card(game):
    game.defend("Guard", "Camera")
    seen = game.raid(game.ada).tick
    pass_card(game)
    with refused("moved on just before your tap"):
        game.ada.do("run.roll", run=game.run, step=seen)


def test_a_pause_stops_players_but_not_control(game):
    game.defend("Guard")
    game.raid(game.ada)
    game.control.do("clock.pause")
    with refused("clock is stopped"):
        game.ada.move("roll")
    game.control.move("roll")
    assert game.ada.sees["dice"]


def test_a_leader_who_leaves_names_the_next(game):
    game.defend("Guard")
    game.raid(game.ada, game.ben, game.cy)
    game.win()
    game.ada.move("leave", successor=game.cy)

    assert game.run.leader == game.cy.seat
    with refused("You are out of this run"):
        game.ada.move("press_on")


def test_otherwise_the_next_leader_is_drawn_by_lot(game):
    game.defend("Guard")
    game.raid(game.ada, game.ben, game.cy)
    game.win()
    game.ada.move("leave")
    assert game.story[0] == f"{game.run.leader} is now the Run Leader, by lot."


def test_the_leader_can_pull_out_a_runner_whose_phone_is_dead(game):
    game.defend("Guard")
    game.raid(game.ada, game.ben, game.cy)
    game.win()
    with refused("Only the Run Leader"):
        game.cy.move("leave", runner=game.ben)

    game.ada.move("leave", runner=game.ben)
    game.ada.move("press_on")
    assert game.run.accesses == 2


def test_the_run_fails_when_everyone_has_left(game):
    game.defend("Guard")
    game.raid(game.ada, game.ben)
    game.win()
    game.ben.move("leave")
    game.ada.move("leave")
    assert game.story[0] == "The run failed. Everyone left."


def test_controls_modifier_counts_for_one_roll_or_the_whole_run(game):
    game.defend("Guard", "Turnstile")
    game.raid(game.ada)
    game.control.move("modify", reason="Inside man", dice=2)
    game.control.move("modify", reason="Fog", strength=1, lasting=True)
    assert working(odds(game.ada)["pool"]["parts"])[1:] == [("Control: Inside man", 2)]

    pass_card(game)
    assert odds(game.ada)["pool"]["dice"] == 3
    assert working(odds(game.ada)["parts"]) == [("Printed", 1), ("Control: Fog", 1)]
