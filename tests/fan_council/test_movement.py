from decimal import Decimal

import pytest

from tests.cast import refused


def test_the_pools_and_that_the_cyclical_one_is_spent_first(game):
    # A station; 28 FP transported; 6 of WarShip with 2 collars; and 2.25 with batteries.
    assert (game.ann["mp"], game.ann["permanent_mp"]) == (5 + Decimal("2.8") + 6 + 4 + 9, 28)
    assert (game.bob["mp"], game.dee["mp"]) == (5 + Decimal("2.1"), 0)
    assert game.ann.order("move", units="Lancers", path="0101") == "20 MP"
    game.ann.order("move", units="Guards", path="0202")
    game.process()
    assert (game.ann["mp"], game.ann["permanent_mp"], game.unit("Lancers").at) == (
        0,
        Decimal("24.8"),
        "0101",
    )
    game.set("pool_reset", 15)
    game.next_turn()
    assert (game.ann["mp"], game.ann["permanent_mp"]) == (Decimal("26.8"), Decimal("24.8"))
    game.next_turn()
    assert game.ann["permanent_mp"] == 28


def test_mobile_units_move_free_and_batteries_go_further_for_mp(game):
    assert game.ann.order("move", units="Fleet", path="0303") == "Free"
    assert game.ann.order("move", units="Runner", path="1202", way="clandestine") == "6.75 MP"
    with refused("That is 7 hexes; Ghosts goes 6"):
        game.ann.order("move", units="Ghosts", path="1002")
    with refused("Fleet already has an order"):
        game.ann.order("move", units="Fleet", path="0102")
    game.amend("unit", "Guards", movement="static")
    with refused("isn't one of your units that can"):
        game.ann.order("move", units="Guards", path="0202")


def test_mp_are_bought_from_merchants_and_from_hired_troops(game):
    game.amend("unit", "Guards", npc_mercenary="yes")
    assert game.ann.order("buy_mp", amount="0.5", option="mercenaries") == "0.5 RP"
    with refused("Your mercenaries have 1 MP"):
        game.ann.order("buy_mp", amount="1", option="mercenaries")
    assert game.ann.order("buy_mp", amount="12.25") == "12.25 RP"
    rp, mp = game.ann["rp"], game.ann["mp"]
    game.process()
    # And 1 RP for each 20 FP that it has hired.
    assert (rp - game.ann["rp"], game.ann["mp"] - mp) == (Decimal("13.25"), Decimal("12.75"))


def test_a_command_circuit(game):
    with refused("Order one first"):
        game.ann.order("move", units="Lancers", path="0101", way="circuit")
    assert game.ann.order("circuit", path="0302 0201 0101") == "2 RP and 2 MP"
    assert game.ann.order("move", units="Lancers", path="0201 0101", way="circuit") == "Free"
    with refused("carries 10 FP a turn"):
        game.ann.order("move", units="Scouts", path="0201", way="circuit")
    with refused("cross or touch"):
        game.ann.order("circuit", path="0102 0103")
    with refused("from 2 to 18 hexes"):
        game.ann.order("circuit", path="0104 1204 1201 0701")
    game.process()
    assert game.unit("Lancers").at == "0101"


@pytest.mark.parametrize("both", [True, False])
def test_co_owners_each_order_the_circuit_and_pay_half(game, both):
    assert game.ann.order("circuit", path="0302 0304", faction="Green") == "1 RP and 1 MP"
    if both:
        game.adjust("Green", "mp", 5)
        game.cat.order("circuit", path="0304 0302", faction="Red")
    game.process()
    assert ("Green didn't order the same circuit" in game.ann.report) != both


def test_of_two_circuits_that_touch_one_is_made(game):
    game.ann.order("circuit", path="0301 0302")
    game.bob.order("circuit", path="0402 0502")
    game.process()
    assert sorted("cross or touch" in it.report for it in (game.ann, game.bob)) == [False, True]


@pytest.mark.parametrize(
    ("roll", "fp", "at"), [(2, None, None), (3, 2, "0302"), (7, 4, "0302"), (8, 4, "0402")]
)
def test_pirate_transit(game, roll, fp, at):
    game.ann.order("move", units="Scouts", path="0402", pirate=True)
    game.process(roll)
    scouts = game.unit("Scouts")
    assert (scouts and game.fp("Scouts"), scouts and scouts.at) == (fp, at)


def test_an_ally_is_told_what_passes_and_asked_about_a_war_party(game):
    game.ann.order("move", units="Scouts", path="0304")
    game.ann.attack("naval_engagement", "Runner", "0304 0404 0403")
    game.month()
    assert "Red is moving 4 FP into your territory, to 0304." in game.cat.report
    game.ann.move("begin")
    assert "asks leave for 2.25 FP to go through" in game.story
    assert "0403" not in str(game.cat.panel("operation", operation=game.op))
    game.cat.move("refuse")
    assert (game.op.state, game.unit("Runner").at) == ("done", "0303")


def test_hostile_territory_is_asked_hex_by_hex(game):
    game.ann.order("move", units="Runner", path="0402 0502 0602 0702")
    game.month()
    game.ann.move("begin")
    for ahead, may_engage in (("0402", False), ("0502", False), ("0602", True)):
        assert game.bob.panel("operation", operation=game.op)["title"] == f"Movement at {ahead}"
        assert ("engage" in game.bob.moves()) == may_engage
        assert game.cat.panel("operation", operation=game.op) == {"thread": None}
        game.bob.move("let_pass")
    assert (game.op.state, game.unit("Runner").at) == ("done", "0702")


@pytest.mark.parametrize(
    ("rolls", "at"), [((10, 10, 8), "0702"), ((10, 11), "0402"), ((2, 2, 9), "0502")]
)
def test_clandestine_movers_are_seen_on_11_or_on_9_by_a_mobile_unit(game, rolls, at):
    game.amend("unit", "Talons", movement="mobile")
    game.ann.order("move", units="Runner", path="0402 0502 0602 0702", way="clandestine")
    with refused("isn't fitted for clandestine"):
        game.ann.order("move", units="Wing", path="0402", way="clandestine")
    game.process(*rolls)
    assert (game.unit("Runner").at, "discovered" in game.ann.report) == (at, at != "0702")
    assert "Runner" not in game.bob.report


def test_a_team_goes_anywhere_unseen(game):
    game.ann.order("move", units="Ghosts", path="0602")
    game.process()
    assert (game.unit("Ghosts").at, game.op) == ("0602", None)


def test_a_long_route_to_another_map_takes_several_turns(game):
    game.adjust("Blue", "mp", 48)
    assert game.bob.order("move", units="Talons", path="H0101") == "48 MP"
    game.month()
    game.next_turn(2)
    assert game.unit("Talons").state == "in_transit"
    game.next_turn()
    assert (game.unit("Talons").state, game.unit("Talons").at) == ("", "H0101")


def test_an_improvement_is_packed_moved_mended_and_unpacked(game):
    game.ann.order("pack", element="0101/2")
    assert {"label": "Factory capacity", "value": "2"} in game.ann.draft["left"]
    game.month()
    game.next_turn()
    assert (game.elements("0101").count("mf"), game.fp("Packed military factory")) == (1, 24)
    assert game.ann.order("move", units="Packed military factory", path="0202") == "48 MP"
    game.month()
    game.next_turn()
    game.amend("unit", "Packed military factory", lost="1")
    with refused("Mend it first"):
        game.ann.order("unpack", unit="Packed military factory")
    assert game.ann.order("mend", unit="Packed military factory") == "12 RP"
    game.month()
    game.next_turn()
    game.ann.order("unpack", unit="Packed military factory")
    game.month()
    assert "mf" not in game.elements("0202")
    game.next_turn()
    assert ("mf" in game.elements("0202"), game.unit("Packed military factory")) == (True, None)


def test_unescorted_infrastructure_is_seized(game):
    game.add_unit("Crates", "Red", "0302", "", fp="24", cargo="mf")
    game.ann.order("move", units="Crates", path="0402")
    game.month()
    game.ann.move("begin")
    game.bob.move("seize")
    assert game.unit("Crates").faction == game.bob.faction


def test_characters_travel_or_ride(game):
    with refused("more than 5 hexes"):
        game.ann.order("travel", character="Page", path="0902")
    game.ann.order("travel", character="Duke", path="1204")
    game.ann.order("ride", character="Page", unit="Scouts")
    game.ann.order("move", units="Scouts", path="0201")
    game.process()
    assert (game.character("Duke").at, game.character("Page").at) == ("1204", "0201")


def test_a_character_rides_with_another_factions_unit_only_by_leave(game):
    berth = game.dee.agree("berth", game.ann, unit="Barge")
    game.ann.order("ride", character="Duke", unit=berth.code)
    game.dee.order("move", units="Barge", path="0102")
    game.process()
    assert game.character("Duke").at == "0102"


@pytest.mark.parametrize(
    ("roll", "at", "caught"), [(7, "0402", True), (8, "0302", False), (11, "0402", False)]
)
def test_a_blockade_may_stop_a_character(game, roll, at, caught):
    game.amend("hex", "0402", status="blockaded by Blue")
    game.ann.order("travel", character="Page", path="0402")
    game.process(roll)
    assert (game.character("Page").at, bool(game.character("Page").captor_id)) == (at, caught)


def test_a_mercenarys_own_ships_carry_it(game):
    with refused("That costs 6 MP, and 0 are left"):
        game.dee.order("move", units="Sellswords", path="0102")
    assert game.dee.order("move", units="Sellswords, Barge", path="0102") == "Free"


@pytest.mark.parametrize(
    ("terms", "why"),
    [
        (("resource_raid", "Lancers, Scouts", "0402"), "from 0.25 to 10 FP, not 14"),
        (("resource_raid", "Scouts", "0602"), "2 hexes into hostile territory"),
        (("invasion", "Scouts", "0502"), "can't go through hostile territory"),
        (("invasion", "Wing", "0402"), "takes ground forces"),
        (("naval_engagement", "Scouts", "0402"), "takes aerospace or naval units"),
        (("naval_recon", "Wing", "0402"), "must be mobile"),
        (("naval_recon", "Runner", "0402"), "needs a pirate transit"),
        (("general_bombardment", "Wing", "0402"), "Only WarShips"),
        (("destruction_raid", "Scouts", "0402"), "Say what the raid is to destroy"),
        (("trial", "Scouts", "0402"), "Say what the Trial is for"),
        (("battle", "Scouts", "0202"), "That hex is yours"),
    ],
)
def test_an_illegal_attack_is_refused(game, terms, why):
    with refused(why):
        game.ann.attack(*terms)


def test_the_limits_of_raids_and_invasions(game):
    with refused("can't use a pirate transit"):
        game.ann.attack("invasion", "Scouts", pirate=True)
    with refused("takes 7.5 FP of naval forces"):
        game.ann.attack("destruction_raid", "Wing", aim="rs")
    game.ann.attack("destruction_raid", "Scouts", aim="mf")
    with refused("once a turn"):
        game.ann.attack("recon_raid", "Guards")


def test_reserves_need_a_clear_path(game):
    with refused("can't go through 0402"):
        game.ann.order("reserve", units="Scouts", path="0402 0502", option="offensive")


def test_entering_a_biohazard_is_a_matter_for_the_gms(game):
    game.amend("hex", "0202", status="biohazard")
    game.ann.order("move", units="Scouts", path="0202")
    game.process()
    assert game.matters[0].text == "Scouts went into 0202 Rust. Say whether they are infected."
