import pytest

from tests.cast import refused
from tests.verge.cast import allow


def activate(player, name, **fields):
    """Returns the dice gained."""
    before = player.play.side(player)["dice"]
    player.do("verge.activate", node=player.play[name], **fields)
    return player.play.side(player)["dice"] - before


def test_a_player_starts_with_power_and_the_gm_with_value(game):
    game.begin()
    game.call("Megasoft")
    assert [side["dice"] for side in game.conflict["sides"]] == [3, 5]
    assert game.tokens == {"GM": 3, "Ann": 3}


def test_helpers_come_in_turn_at_a_rising_cost_by_adjacency_or_control_and_once(game):
    game.begin(ann=6)
    game.call("Megasoft")
    with refused("It is Ann’s go"):
        activate(game.gm, "Suri Branst")
    with refused("neither yours nor next to"):
        activate(game.ann, "Dojo")
    assert activate(game.ann, "Ex-husband") == 2 + 1
    with refused("activated already"):
        activate(game.gm, "Ex-husband")
    assert activate(game.gm, "Suri Branst") == 2 + 1
    assert activate(game.ann, "Dojo") == 1
    game.gm.do("verge.pass")
    assert activate(game.ann, "Cyberdeck") == 2
    game.gm.do("verge.pass")
    with refused("That costs 4; Ann has 0"):
        activate(game.ann, "Ex-wife")


def test_an_ex_wife_who_hates_you_gives_no_edge_dice_and_hates_you_more(game):
    game.begin()
    game.call("Megasoft")
    assert activate(game.ann, "Ex-wife") == 1
    assert game["hates"].marks == "!!?"


def test_the_gm_gets_her_edge_as_an_attacker(game):
    game.begin()
    game.call("Megasoft")
    game.ann.do("verge.pass")
    assert activate(game.gm, "Ex-wife") == 1 + 2
    assert game["hates"].marks == "!!"


@pytest.mark.parametrize(("edge", "dice", "hates"), [("misses", 1 + 1, "!!"), ("hates", 1, "!!?")])
def test_of_two_edges_you_choose_which_to_use(game, edge, dice, hates):
    game.ann.do("verge.draw_edge", source=game["Ex-wife"], name="misses", target=game["Mara"])
    game.begin()
    game.call("Megasoft")
    assert (activate(game.ann, "Ex-wife", edge=game[edge]), game["hates"].marks) == (dice, hates)


def test_players_roll_only_once_all_have_passed(game):
    game.begin()
    game.call("Goons")
    game.ann.do("verge.pass")
    with refused("GM may still want more dice"):
        game.ann.do("verge.roll")
    game.gm.do("verge.pass")
    game.ann.do("verge.roll")
    assert [len(s["signal"] + s["noise"]) for s in game.conflict["sides"]] == [3, 2]
    with refused("the conflict is at"):
        game.bob.do("verge.join")


def test_burning_the_ex_husband_turns_444_into_444444(game):
    game.begin()
    game.call("Goons")
    game.roll("6544433221", "11222346")
    assert (game.side(game.gm)["signal"], game.conflict["narrator"]) == ([2, 2, 2], "Ann")
    with refused("burn a friendly relationship"):
        game.ann.do("verge.amplify", burn=game["hates"])
    with game.dice("6554442"):
        game.ann.do("verge.amplify", burn=game["loves"])
    assert (game.side(game.ann)["signal"], game.side(game.ann)["noise"]) == ([4] * 6, [6, 5, 5, 2])
    assert (game["loves"].marks, game.ann["tokens"]) == ("!?", 3)

    with refused("It is GM’s go"):
        game.ann.do("verge.amplify", burn=game["loves"])
    with refused("can't burn"):
        game.gm.do("verge.amplify", burn=game["builds"])
    with game.dice("21111"):
        game.gm.do("verge.amplify")
    assert (game.side(game.gm)["strength"], game.gm["tokens"]) == (4, 2)
    with refused("burn a friendly relationship"):
        game.ann.do("verge.amplify", burn=game["loves"])


def test_dice_bought_after_the_roll_are_rolled_and_added(game):
    game.begin()
    game.call("Goons")
    game.roll("441", "12")
    with game.dice("46"):
        activate(game.ann, "Cyberdeck")
    assert (game.side(game.ann)["signal"], game.side(game.ann)["noise"]) == ([4, 4, 4], [6, 1])


def test_a_weaker_signal_may_be_chosen_to_narrate_the_loss(game):
    game.begin()
    game.call("Goons")
    with game.dice("2226", "33"):
        game.gm.do("verge.roll")
    with refused("rolled no 5s"):
        game.ann.do("verge.signal", frequency=5)
    game.ann.do("verge.signal", frequency=6)
    game.gm.do("verge.close")
    assert (game.conflict["current"]["name"], game.conflict["narrator"]) == ("GM", "Ann")


def test_effects_go_by_strength_then_frequency_and_fall_only_on_the_weaker(game):
    game.begin()
    game.call("Goons", game.bob, game.cat)
    game.settle("22", "55", "333", "6")
    assert [side["name"] for side in game.conflict["sides"]] == ["Cat", "Bob", "Ann", "GM"]
    game.cat.do("verge.drain", node=game["Knight"])
    with refused("Ann didn't have a weaker signal"):
        game.bob.do("verge.drain", node=game["Mara"])
    with refused("must fall on something of GM’s"):
        game.bob.do("verge.strengthen", element=game["Mara"], by=1)
    game.bob.do("verge.drain", node=game["Goons"])
    game.ann.do("verge.drain", node=game["Goons"])

    assert (game["Goons"].marks, game.tokens) == ("!???", {"GM": 5, "Ann": 3, "Bob": 1})
    assert (game.conflict["step"], game.conflict["narrator"]) == ("over", "GM")


def test_a_dead_heat_is_ordered_by_a_die(new_game):
    firsts = set()
    for seed in range(6):
        game = new_game(seed)
        game.begin()
        game.call("Goons", game.bob)
        game.settle("44", "44", "1")
        firsts.add(game.conflict["current"]["name"])
    assert firsts == {"Ann", "Bob"}


@pytest.mark.parametrize(
    ("verb", "target", "price", "to_the_loser"),
    [
        ("weaken", "Goons", 3, 3),
        ("weaken", "chase", 2, 2),
        ("strengthen", "Goons", 1, 0),
        ("destroy", "Goons", 3, 3),
    ],
)
def test_the_winner_forces_one_change_and_pays_the_loser_for_harm(
    game, verb, target, price, to_the_loser
):
    game.begin(ann=20)
    game.call("Goons")
    with refused("must be settled first"):
        game.ann.do("verge.weaken", element=game["Goons"], by=1)
    game.settle("444", "12")
    fields = {"node": game[target]} if verb == "destroy" else {"element": game[target], "by": 1}
    game.ann.do(f"verge.{verb}", **fields)
    assert game.tokens == {"GM": 3 + to_the_loser, "Ann": 20 - price}

    game.ann.do("verge.weaken", element=game["Dojo"], by=1)
    assert game["Dojo"].marks == "!"
    with refused("A scene has one conflict"):
        game.ann.do("verge.conflict")


def test_the_winner_links_a_losers_node_but_steals_only_one(game):
    game.begin()
    game.call("Goons")
    game.settle("444", "12")
    game.ann.do("verge.link", source=game["Goons"], name="raid", target=game["Dojo"])
    allow(game.gm, yes=False)
    game.ann.do("verge.link", source=game["Goons"], name="fear", target=game["Mara"])
    assert (str(game["fear"]), game.conflict["step"]) == ("Goons fear Mara", "over")


def test_a_bargain_takes_the_place_of_an_effect_unless_the_loser_balks(game):
    game.begin()
    game.call("Goons")
    game.settle("444", "12")
    game.ann.do("verge.bargain", loser=game.gm, terms="They work for me", bribe=-3)
    allow(game.gm, yes=False)
    game.ann.do("verge.bargain", loser=game.gm, terms="They never attack me again", bribe=2)
    allow(game.gm)
    assert (game.tokens, game["Goons"].marks) == ({"GM": 5, "Ann": 1}, "!?")
    with refused("for a conflict's winner"):
        game.ann.do("verge.drain", node=game["Goons"])


def test_two_players_can_fight_without_the_gm(game):
    game.begin()
    game.call("Knight")
    game.settle("123", "55")
    game.bob.do("verge.drain", node=game["Cyberdeck"])
    assert game.tokens == {"GM": 3, "Ann": 4}
