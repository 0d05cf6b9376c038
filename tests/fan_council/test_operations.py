"""Battles and invasions, from initiative to the map."""

from decimal import Decimal

import pytest

from megagame.core.journal import engine
from megagame.core.kit.calendar import DAY_MS
from megagame.parts.messages.models import Thread
from megagame.systems.fan_council.models import Operation, Pact
from tests.cast import refused
from tests.fan_council.cast import dice
from tests.fan_council.war import FIGHT, answers, awaited, begin, with_air_cover

D = Decimal


def test_a_battle_from_initiative_to_salvage(game):
    begin(game, "battle", "Lancers", 4, 9)
    assert Thread.objects.get().title == "[RP/MM] Turn 1, Red vs Blue - 0402 Brink"
    assert (game.ann.waits, game.bob.waits) == (["An operation is waiting for you to declare."], [])
    odds = {it["result"]: it["ways"] for it in game.ann.moves()["attack"]["odds"]}
    assert (odds["Deals 4 FP"], odds["Deals 7 FP, and they are routed"], sum(odds.values())) == (
        6,
        1,
        36,
    )
    game.round(7, 5, 10, **FIGHT)
    # 4 and 2.5, less a tenth of each.
    assert (game.fp("Keshik"), game.fp("Lancers")) == (D("6.5"), D("7.75"))
    assert "Salvage is 20% of 5.75 FP: 1.15 RP." in game.story
    assert (game.unit("Lancers").at, game.unit("Lancers").fought) == ("0302", [1])
    assert Thread.objects.get().title.endswith(" [Complete]")
    game.next_turn()
    assert "Salvage from 0402 Brink: 1.15 RP." in game.bob.report
    assert game.bob.order("patch_up", unit="Keshik") == "1 RP"


def test_a_declaration_out_of_turn_illegal_or_stale_changes_nothing(game):
    begin(game, "battle", "Lancers", 4, 9)
    before = game.snapshot()
    for player, name, terms, why in [
        (game.bob, "defend", {}, "waiting for Red, and not for you"),
        (game.cat, "surrender", {}, "isn't open to you"),
        (game.ann, "bombard", {}, "You may choose Attack"),
        (game.ann, "attack", {"amount": "101"}, "up to 100"),
        (game.ann, "attack", {"tick": 0}, "has moved on"),
        (game.cat, "attack", {"side": game.ann.faction}, "Only a GM"),
    ]:
        with refused(why):
            player.move(name, **terms)
    assert game.snapshot() == before


def test_an_invasion_through_interdiction_and_three_battles_changes_the_map(game):
    with_air_cover(game)
    game.amend("hex", "0402", nukes="2")
    begin(game, "invasion", "Lancers, Scouts, Wing")
    game.round(6, 4, ann="naval_engagement", bob="interdict")
    assert "The interdiction is broken." in game.story
    for _ in range(3):
        game.round(4, 4, **FIGHT)
    assert answers(game.bob) == ["retreat", "guerrilla"]
    game.bob.move("retreat")
    game.ann.move("let_go")
    assert (game.public("0402"), game.unit("Keshik").at) == (("BLUE", "C"), "0401")
    game.next_turn()
    assert game.public("0402") == ("RED", "")
    assert "You have taken 0402 Brink, and the 2 nuclear tokens there." in game.ann.report


def test_an_undefended_capital_falls_and_the_hexes_near_it_yield_nothing(game):
    game.amend("unit", "Lancers", hex="0401")
    game.amend("hex", "0401", owner="Red")
    game.amend("hex", "0501", owner="Red")
    begin(game, "invasion", "Lancers", path="0501 0502")
    game.next_turn()
    assert (
        dict(game.bob.panel("record")["working"])[
            "Disrupted by a muster or a lost capital: 0402, 0602"
        ]
        == "-5.75"
    )


def test_a_captured_national_capital_is_only_regional(game):
    game.amend("unit", "Keshik", hex="0201")
    game.bob.attack("invasion", "Keshik", "0101")
    for name in ("Fleet", "Sellswords", "Barge"):
        game.amend("unit", name, hex="0202")
    game.month()
    game.bob.move("begin")
    game.next_turn()
    assert (game.elements("0101")[0], "That was your national capital" in game.ann.report) == (
        "regional_capital",
        True,
    )


def test_what_mercenaries_take_is_their_employers(game):
    game.cat.agree("contract", game.dee, rp="1")
    for name in ("Sellswords", "Barge"):
        game.amend("unit", name, hex="0303")
    game.dee.attack("invasion", "Sellswords, Barge", "0403")
    game.month()
    game.dee.move("begin")
    game.next_turn()
    assert game.public("0403")[0] == "GREEN"


def test_only_marines_take_a_space_station(game):
    game.amend("hex", "0403", elements="Space station")
    with refused("Only marines"):
        game.ann.attack("invasion", "Lancers", "0403")
    game.add_unit("Boarders", "Red", "0302", "2 x Marine Battle Armor Company")
    begin(game, "invasion", "Boarders", path="0403")
    assert "0403 goes to Red" in game.story


@pytest.mark.parametrize(
    ("event", "lancers", "keshik"),
    [
        *(
            (2, "6.75", "5.5"),
            (3, "6.75", "5.5"),
            (10, "6.75", "5.5"),
            (4, "6.5", "5.5"),
            (5, "6.5", "5.5"),
        ),
        *(
            (6, "6.75", "5"),
            (7, "7", "4.75"),
            (8, "6.5", "4.5"),
            (9, "6.5", "3.5"),
            (12, "6.5", "4.25"),
        ),
    ],
)
def test_each_ground_critical(game, event, lancers, keshik):
    """Without one, they deal 5 and 4."""
    begin(game, "invasion", "Lancers")
    game.round(8, 7, 8, event, **FIGHT)
    assert (game.fp("Lancers"), game.fp("Keshik")) == (D(lancers), D(keshik))
    sides = game.control.panel("operation", operation=game.op)["sides"]
    assert [it["modifier"] for it in sides] == [int(event == 4), -(event == 5)]
    assert (answers(game.bob)[:1] == ["retreat"]) == (event == 12)


def test_doubled_damage_is_at_most_what_the_other_has(game):
    begin(game, "invasion", "Lancers")
    game.round(9, 7, 8, 11, **FIGHT)
    assert (game.unit("Keshik"), "Blue takes 10 FP of damage." in game.story) == (None, True)


def test_a_low_roll_gives_the_enemy_a_chance_of_a_critical(game):
    begin(game, "invasion", "Lancers")
    game.round(3, 7, 10, 4, 4, **FIGHT)
    assert game.story.count("Critical event for Blue") == 2


def test_a_10_disrupts_and_a_12_routs(game):
    begin(game, "invasion", "Scouts")
    game.round(10, 4, 2, **FIGHT)
    game.round(12, 4, 2, ann="attack")
    assert "Blue is disrupted, and can give no order." in game.story
    assert answers(game.bob) == ["retreat", "guerrilla"]


def test_three_criticals_may_be_traded_for_a_victory_that_spares_a_tenth(game):
    begin(game, "battle", "Lancers, Guards")
    game.round(11, 4, 12, **FIGHT)
    assert answers(game.ann) == ["take_criticals", "claim_victory"]
    game.ann.move("claim_victory")
    assert (game.fp("Keshik"), game.unit("Keshik").at) == (2, "0401")


def test_a_commander_commits_part_of_the_force_and_says_who_bears_the_losses(game):
    begin(game, "invasion", "Lancers, Scouts, Wing")
    game.ann.move("screen", units="Scouts")
    game.round(7, 6, ann=("attack", {"amount": "50", "support": True}), bob="defend")
    assert "Red fights with 9 FP" in game.story
    assert (game.fp("Lancers"), game.fp("Scouts"), game.fp("Wing")) == (10, D("1.25"), 4)


def test_transports_try_to_break_an_interdiction(game):
    with_air_cover(game)
    begin(game, "invasion", "Lancers")
    game.round(8, 4, ann="break_interdiction", bob="interdict")
    # 5% of 10 on a 10, and 80% of 4 on a 2.
    assert ("Blue takes 0.5 FP" in game.story, "Red takes 3.25 FP" in game.story) == (True, True)
    while awaited(game) is game.ann:
        game.ann.move("break_interdiction")
    game.bob.move("stand_aside")
    assert answers(awaited(game))[0] in ("attack", "defend")


def test_a_retreat_may_be_barred_and_the_trapped_surrender(game):
    begin(game, "invasion", "Lancers, Wing", 9, 4)
    game.amend("unit", "Keshik", quality="elite")
    game.bob.move("retreat")
    with dice(9, 4):
        game.ann.move("pursue")
    assert answers(game.bob) == ["break_interdiction"]
    game.bob.move("surrender")
    keshik = game.unit("Keshik")
    assert (keshik.faction, keshik.quality, game.fp("Keshik")) == (game.ann.faction, "regular", 10)
    game.bob.do("campaign.accept", pact=Pact.objects.get(state="offered"))
    assert Pact.objects.get(kind="trade").terms["want_rp"] == "7"


def test_a_beaten_invader_that_holds_the_sky_may_stay_in_orbit(game):
    begin(game, "invasion", "Lancers, Wing")
    game.round(4, 12, 2, **FIGHT)
    game.ann.move("orbit")
    game.next_turn()
    assert (game.unit("Lancers").at, game.public("0402")) == ("0402", ("BLUE", "C"))


def test_after_six_rounds_an_invasion_spills_into_the_next_turn(game):
    with_air_cover(game)
    begin(game, "invasion", "Lancers")
    for _ in range(6):
        game.round(12, 12, ann="break_interdiction", bob="interdict")
    assert (game.op.step, game.ann.waits) == ("spilled", [])
    game.next_turn()
    assert game.public("0402") == ("BLUE", "C")
    with refused("units that can"):
        game.ann.order("move", units="Lancers", path="0302")
    game.month()
    game.round(2, 12, ann="break_interdiction", bob="interdict")
    assert "The interdiction is broken." in game.story


def test_closing_the_month_lists_what_is_unresolved(game):
    begin(game, "battle", "Lancers")
    game.advance()
    assert any(
        "1 operation unresolved: Red: battle at 0402" in it["text"]
        for it in game.control.panel("concerns")["concerns"]
    )
    game.advance()
    assert (game.op.state, game.unit("Lancers").at) == ("done", "0302")
    assert "Unresolved as turn 1 closed: Red at 0402." in game.control.told


def test_a_second_force_waits_for_the_first_fight_to_end(game):
    game.ann.attack("battle", "Scouts")
    begin(game, "invasion", "Lancers")
    second = Operation.objects.get(mission="invasion")
    game.ann.move("begin", second)
    assert game.ann.panel("operation", operation=second)["status"].startswith(
        "Waiting for another fight"
    )
    game.round(4, 4, **FIGHT)
    assert (game.op, game.op.step) == (second, "declare")


def test_reserves_come_a_round_later_and_do_not_defend_at_home(game):
    game.add_unit("Reserve", "Blue", "0502", "4 x Medium Mech Binary")
    assert game.bob.order("reserve", units="Reserve", path="0402", option="defensive") == "4 MP"
    begin(game, "invasion", "Lancers, Guards")
    assert "call_reserves" not in game.bob.moves()
    game.round(4, 4, **FIGHT)
    game.bob.move("call_reserves", units="Reserve")
    assert ("call_reserves" in game.bob.moves(), game.unit("Reserve").at) == (False, "0502")
    game.round(4, 4, **FIGHT)
    assert game.unit("Reserve").at == "0402"


def test_unplanned_reinforcements_muster_on_8_and_stop_short_if_the_fight_is_lost(game):
    for name in ("Quick", "Slow"):
        game.add_unit(name, "Blue", "0602", "Medium Mech Binary")
    begin(game, "invasion", "Lancers, Guards")
    game.round(4, 4, **FIGHT)
    mp = game.bob["mp"] + game.bob["permanent_mp"]
    with dice(8, 7):
        game.bob.move("unplanned", units="Quick, Slow")
    assert mp - game.bob["mp"] - game.bob["permanent_mp"] == 2 * 2 * 2
    game.bob.move("surrender")
    game.next_turn()
    assert (game.unit("Quick").at, game.unit("Slow").at) == ("0401", "0602")
    assert "Disrupted by a muster or a lost capital: 0602" in dict(
        game.bob.panel("record")["working"]
    )


@pytest.mark.parametrize(
    ("kind", "rolls", "fp"),
    [("disrupt", [(13,), ()], ["8", "7.25"]), ("supplies", [(12,), (12,)], ["8.5", "5"])],
)
def test_a_team_strikes_in_a_round(game, kind, rolls, fp):
    game.ann.order("move", units="Ghosts", path="0402")
    game.ann.order(kind, unit="Ghosts")
    begin(game, "invasion", "Lancers")
    for strike, left in zip(rolls, fp, strict=True):
        game.round(*strike, 6, 4, **FIGHT)
        assert f"Blue fights with {left} FP" in game.story


def test_allies_fight_under_one_commander_and_may_leave(game):
    game.adjust("Green", "mp", 20)
    game.amend("unit", "Rangers", hex="0302")
    game.cat.attack("invasion", "Rangers")
    begin_red = Operation.objects.filter(attacker__team__code="RED")
    game.ann.attack("invasion", "Scouts")
    game.month()
    game.ann.move("begin", op := begin_red.get())
    game.cat.move("join", op)
    assert (
        "Green commands that side." in game.story,
        Operation.objects.filter(state="open").count(),
    ) == (True, 1)
    game.cat.move("hand_command", faction="Red")
    game.round(4, 4, **FIGHT)
    assert "Red fights with 10 FP" in game.story
    game.cat.move("quit_fight")
    assert game.cat.moves() == {}
    game.round(4, 4, **FIGHT)
    assert "Red fights with 3.25 FP" in game.story


def test_terms_that_both_agree(game):
    begin(game, "invasion", "Lancers")
    rp = game.bob["rp"]
    game.ann.move("offer_terms", option="they_leave", rp="3.5", text="Keep your *flag*")
    assert "accept_terms" not in game.ann.moves()
    game.bob.move("accept_terms")
    assert (game.bob["rp"] - rp, game.unit("Keshik").at, game.fp("Keshik")) == (
        D("3.5"),
        "0401",
        10,
    )
    assert r"Keep your \*flag\*" in game.story


def test_a_megamek_result_is_entered_by_one_side_and_confirmed_by_the_other(game):
    begin(game, "battle", "Lancers")
    game.round(ann=("attack", {"megamek": True}), bob=("defend", {"megamek": True}))
    game.ann.move("enter_result", ours="10", theirs="90")
    assert answers(game.ann) == []
    game.bob.move("dispute", text="It was 60")
    assert game.matters[0].title == "A disputed MegaMek result"
    game.bob.move("enter_result", ours="60", theirs="0")
    with dice(5):
        game.ann.move("confirm")
    assert (game.fp("Keshik"), game.fp("Lancers"), "Salvage is 25%" in game.story) == (
        D("4.5"),
        10,
        True,
    )


def test_a_silent_side_is_reminded_and_a_gm_gives_its_usual_order(game):
    with_air_cover(game)
    begin(game, "invasion", "Lancers", 9, 4)
    game.time.now += 3 * DAY_MS + 1000
    assert engine.catch_up(game.id) == ["campaign.chase"]
    assert game.bob.told[0].startswith("An operation is still waiting for you.")
    assert game.control.panel("operations_board")["operations"][0]["overdue"]
    game.control.do("campaign.declare", operation=game.op)
    assert "A GM moves for Blue.\nBlue declares Defensive Interdiction." in game.story


def test_a_gm_sets_a_scenario_and_undoes_a_round(game):
    begin(game, "invasion", "Lancers")
    game.control.do(
        "campaign.overrule", operation=game.op, side="defence", roll=4, absent=50, reason="A storm"
    )
    before = game.snapshot()
    game.round(7, **FIGHT)
    assert "Blue fights with 5 FP and rolls 4" in game.story
    game.undo(game.control.panel("operation", operation=game.op)["last_round"], together=1)
    assert game.snapshot() == before
    game.control.do(
        "campaign.overrule", operation=game.op, side="attack", outcome="wins", reason="They gave up"
    )
    assert "0402 Brink goes to Red" in game.story


def test_a_token_defence_loses_the_round_and_an_empty_one_is_refused(game):
    begin(game, "battle", "Lancers", 9, 4)
    with refused("comes to no FP"):
        game.bob.move("defend", amount="1")
    game.round(4, 12, 2, ann="attack", bob=("defend", {"amount": "3"}))
    assert "Red has the better of round 1." in game.story


def test_nobody_retreats_into_a_blockade_and_a_move_is_warned_of_one(game):
    game.amend("unit", "Wing", hex="0401")
    game.amend("hex", "0401", status="blockaded by Red")
    quote = game.bob.panel("quote", kind="move", units="BLUE KESHIK", path="0401")["quote"]
    assert quote["remark"].endswith("A blockade is in the way at 0401.")
    begin(game, "invasion", "Lancers", 9, 4)
    game.bob.move("retreat")
    assert game.unit("Keshik").at == "0502"


@pytest.mark.parametrize("option", ["blockade", "commerce_disruption", "invasion"])
def test_troops_that_have_not_fought_are_not_disclosed(game, option):
    game.amend("unit", "Keshik", lost="0.25")
    begin(game, option, "Scouts, Wing", *[5] * (option == "commerce_disruption"))
    assert "9.75" not in game.story
    assert game.unit("Wing").at == ("0302" if option == "commerce_disruption" else "0402")
