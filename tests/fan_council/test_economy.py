"""Income, building, trade, research and communications."""

from decimal import Decimal

import pytest

from tests.cast import refused
from tests.fan_council.cast import dice

MECHS, CLAN_MECHS = "Medium Mech Company", "Medium Mech Company (Clan)"


def build(player, formations, option="transported", hex="0101", **more):
    return player.order("build", name="New", formations=formations, option=option, hex=hex, **more)


def working(player):
    return dict(player.panel("record")["working"])


def test_income_shows_its_working(game):
    assert working(game.ann) == {
        **{
            "National capital: 1 × 2": "2",
            "Regional capital: 1 × 1": "1",
            "Control world: 1 × 0.25": "0.25",
        },
        **{
            "Military factory: 2 × 0.5": "1",
            "Shipyard: 1 × 1": "1",
            "Recharge station: 1 × 1": "1",
        },
        "Improved communications: 1 × 0.5": "0.5",
    }
    assert (game.ann["rp"], working(game.bob)["Homeworld zone: 1 × 0.5"]) == (
        Decimal("206.75"),
        "0.5",
    )


def test_a_terrorised_hex_yields_nothing_and_a_blockade_holds_one_turns_income(game):
    game.amend("hex", "0302", status="terrorised 2")
    game.amend("unit", "Talons", hex="0202")
    game.amend("hex", "0202", status="blockaded by Blue")
    game.next_turn()
    assert (
        working(game.ann).items()
        >= {"Terrorised: 0302": "-0.25", "Held by a blockade: 0202": "-2"}.items()
    )
    game.next_turn()
    game.bob.order("lift_blockade", hex="0202")
    game.month()
    game.next_turn()
    assert game.ann.faction.income == Decimal("6.75") + 2


def test_building_takes_capacity_and_goes_on_over_several_turns(game):
    # Two factories and no shipyard can make 'Mechs.
    assert build(game.ann, {MECHS: 10}) == "4 RP"
    with refused("no factory capacity left"):
        build(game.ann, {MECHS: 1})
    for price in ("4 RP", "2 RP"):
        game.month()
        game.next_turn()
        assert (game.unit("New"), [it["cost"] for it in game.ann.draft["orders"]]) == (
            None,
            [price],
        )
    game.month()
    assert (game.fp("New"), game.unit("New").quality, game.unit("New").at) == (
        10,
        "regular",
        "0101",
    )


def test_fighters_come_from_either_works_and_ships_from_a_yard(game):
    assert build(game.ann, {"JumpShip": 1}, "lfb_mobile") == "2.5 RP"
    assert build(game.ann, {"Medium Fighter Squadron": 6}) == "4.5 RP"
    with refused("at a shipyard, and 0104 Grove has none"):
        build(game.cat, {"Troop DropShip": 1}, hex="0104")


@pytest.mark.parametrize(
    ("formations", "movement", "why"),
    [
        ({CLAN_MECHS: 1}, "transported", "can't make Clan technology"),
        ({"Battleship": 1}, "warship", "don't have the design"),
        ({"Destroyer": 1}, "mobile", "WarShip movement class"),
        ({MECHS: 1, "Medium Fighter Squadron": 1}, "transported", "two units"),
        ({MECHS: 1}, "static", "Stations are static"),
        ({"Toaster": 1}, "static", "isn't a formation"),
    ],
)
def test_what_cannot_be_built(game, formations, movement, why):
    with refused(why):
        build(game.ann, formations, movement)


def test_a_captured_factory_makes_its_own_technology_for_a_turn_and_is_then_retooled(game):
    game.amend("hex", "0402", owner="Red")
    game.amend("unit", "Keshik", hex="0502")
    game.next_turn()
    assert build(game.ann, {CLAN_MECHS: 1}, hex="0402") == "1.5 RP"
    game.month()
    game.next_turn()
    with refused("can't make Clan technology"):
        build(game.ann, {CLAN_MECHS: 1})
    assert game.ann.order("retool", element="0402/2") == "8 RP"
    game.month()
    game.next_turn()
    assert {"label": "Factory capacity", "value": "6"} in game.ann.draft["left"]


@pytest.mark.parametrize(
    ("kind", "cost", "turns"),
    [("mf", 24, 2), ("sy", 48, 2), ("rs", 72, 2), ("ic", 24, 1), ("black_box_factory", 100, 2)],
)
def test_an_improvement(game, kind, cost, turns):
    assert game.ann.order("improve", option=kind, hex="0302") == f"{cost} RP"
    game.month()
    for _ in range(turns):
        assert game.elements("0302") == ["control_world"]
        game.next_turn()
    assert game.elements("0302") == ["control_world", kind]


def test_where_improvements_cannot_go(game):
    game.amend("faction", "Blue", hpg="tertiary")
    for player, kind, code, why in [
        (game.ann, "mf", "0301", "needs a control world"),
        (game.ann, "ic", "0101", "supports one IC"),
        (game.ann, "mf", "0104", "no leave to build"),
        (game.bob, "ic", "H0101", "no IC in the Homeworlds"),
        (game.cat, "ic", "0104", "Only an HPG provider"),
        (game.cat, "black_box_factory", "0104", "primary or secondary"),
    ]:
        with refused(why):
            player.order("improve", option=kind, hex=code)


def test_a_guest_facility_earns_for_its_host_and_makes_for_its_owner(game):
    game.cat.agree("guest", game.ann, hex="0104")
    game.ann.order("improve", option="mf", hex="0104")
    game.month()
    game.next_turn(2)
    assert (game.cat.faction.income, game.ann.faction.income) == (3, Decimal("6.75"))
    assert {"label": "Factory capacity", "value": "6"} in game.ann.draft["left"]


def test_worlds_are_upgraded_and_the_capital_is_moved(game):
    assert game.ann.order("upgrade", option="control_world", hex="0202") == "12 RP"
    assert game.ann.order("upgrade", option="regional_capital", hex="0302") == "24 RP"
    assert game.ann.order("capital", hex="0202") == "6.75 RP"
    game.month()
    game.next_turn()
    assert [game.elements(it)[0] for it in ("0101", "0202", "0302")] == [
        "regional_capital",
        "national_capital",
        "regional_capital",
    ]
    assert game.elements("0202")[2] == "control_world"


def test_a_space_station_takes_longer_far_from_home_and_earns_a_pf(game):
    assert "turn 9 ends" in game.ann.panel("quote", kind="station", hex="0902")["quote"]["remark"]
    game.add_unit("Yard", "Red", "0301", "Newgrange Yardship")
    game.ann.order("station", hex="0301")
    game.month()
    game.next_turn(3)
    for _ in range(3):
        game.ann.order("improve", option="mf", hex="0301")
    game.month()
    game.next_turn(2)
    assert game.elements("0301") == ["space_station", "mf", "mf", "mf", "pf"]


@pytest.mark.parametrize(
    ("ship", "kind", "capacity"), [("Newgrange", "sy", "6"), ("Faslane", "half_sy", "4.5")]
)
def test_a_yardship_unpacks_and_packs_again(game, ship, kind, capacity):
    game.add_unit("Yard", "Red", "0701", f"{ship} Yardship")
    game.ann.order("unpack", unit="Yard")
    game.month()
    game.next_turn()
    assert (
        game.elements("0701"),
        {"label": "Shipyard capacity", "value": capacity} in game.ann.draft["left"],
    ) == ([kind], True)
    with refused("units that can"):
        game.ann.order("move", units="Yard", path="0801")
    game.ann.order("pack", element="0701/1")
    game.month()
    game.next_turn()
    assert (game.elements("0701"), game.unit("Yard").state) == ([], "")


def test_training(game):
    with refused("1 operations in 6 turns; Lancers has 0"):
        game.ann.order("train", unit="Lancers")
    game.amend("unit", "Lancers", operations="3")
    assert game.ann.order("train", unit="Lancers") == "2.5 RP"
    game.amend("unit", "Guards", quality="green")
    with refused("one unit a turn"):
        game.ann.order("train", unit="Guards")
    game.month()
    game.next_turn()
    assert game.fp("Lancers") == Decimal("12.5")
    with refused("3 operations in 6 turns; Lancers has 0"):
        game.ann.order("train", unit="Lancers")
    game.amend("unit", "Ghosts", operations="1")
    assert game.ann.order("train", unit="Ghosts") == "9 RP"


@pytest.mark.parametrize(
    ("roll", "forfeit", "fp", "quality"),
    [(5, False, 10, "regular"), (4, False, 8, "green"), (4, True, 6, "regular")],
)
def test_a_repair_may_cost_a_quality(game, roll, forfeit, fp, quality):
    game.amend("unit", "Lancers", lost="4")
    assert game.ann.order("repair", unit="Lancers", forfeit=forfeit) == "4 RP"
    game.process(roll)
    assert (game.fp("Lancers"), game.unit("Lancers").quality) == (fp, quality)


def test_enlarging_and_refitting(game):
    assert game.ann.order("enlarge", unit="Guards", formations={MECHS: 1}) == "1 RP"
    assert game.ann.order("refit", unit="Scouts", formations={"Assault Mech Company": 4}) == "3 RP"
    with refused("adds no formations"):
        game.ann.order("refit", unit="Lancers", formations={"Light Mech Company": 11})
    game.process(2)
    assert (game.fp("Guards"), game.fp("Scouts")) == (11, 6)


def test_nuclear_weapons_are_built_and_carried(game):
    assert game.ann.order("build_nuke", hex="0101") == "25 RP"
    with refused("You can build 1 a turn"):
        game.ann.order("build_nuke", hex="0202")
    game.month()
    game.next_turn()
    assert (game.hex("0101").nukes, game.bob.panel("survey", at="0101")["hex"]["nukes"]) == (1, 0)
    with refused("isn't one of your choices"):
        game.ann.order("move_nukes", origin="0101", to="Scouts", amount="1")
    assert game.ann.order("move_nukes", origin="0101", to="Lancers", amount="1") == "10 MP"
    with refused("has 0"):
        game.ann.order("move_nukes", origin="0101", to="Fleet", amount="1")
    game.process()
    assert (game.hex("0101").nukes, game.unit("Lancers").nukes) == (0, 1)


def test_a_trade_is_in_the_budget_at_once_and_is_carried_out_with_the_orders(game):
    pact = game.ann.agree(
        "trade", game.cat, mp="10", unit="Scouts", design="Widget", option="box_9", want_rp="100.25"
    )
    assert pact.text == (
        "Red gives Green 10 MP, Scouts (Regular, 4 FP), the plans for Widget and one Black box 9, "
        "for 100.25 RP"
    )
    with refused("binding"):
        game.cat.do("campaign.end_pact", pact=pact)
    with refused("one of your units"):
        game.ann.order("move", units="Scouts", path="0202")
    assert (game.cat.draft["left"][0]["value"], game.cat["rp"]) == ("102.25", Decimal("202.5"))
    game.process()
    green = game.cat.faction
    assert (game.cat["rp"], game.cat["mp"], game.ann["rp"]) == (
        Decimal("102.25"),
        Decimal("10.6"),
        307,
    )
    assert (game.unit("Scouts").faction, green.blueprints, green.boxes) == (
        green,
        {"Widget": True},
        "limited",
    )


def test_a_trade_that_one_side_cannot_pay_falls_through_whole(game):
    with refused("can't pay for that"):
        game.ann.agree("trade", game.cat, unit="Scouts", want_rp="500")
    game.ann.agree("trade", game.cat, unit="Scouts", want_rp="200")
    game.adjust(game.cat.faction, "rp", -100)
    assert (len(game.cat.draft["unpaid"]), game.ann.draft["unpaid"]) == (1, [])
    game.process()
    assert "Fell through, as Green couldn't pay" in game.ann.report
    assert game.unit("Scouts").faction == game.ann.faction


def test_an_hpg_sold_with_a_story_turns_a_profit(game):
    game.ann.agree("trade", game.cat, option="mobile_hpg", text="word " * 101)
    game.process()
    assert game.ann["rp"] == 207


def test_a_mercenary_command_is_paid_and_pays_its_fees(game):
    game.ann.agree("contract", game.dee, rp="10")
    game.process()
    # Its weight is 6 for the 'Mechs, 1.94 for the JumpShip and 1.56 for the DropShips.
    assert "Overhead, on an upkeep weight of 9.5: 0.01 RP" in game.dee.report
    assert game.dee["rp"] == 20 + 10 - 1 - Decimal("0.01")
    game.next_turn()
    game.dee.order("withhold")
    game.process()
    assert (game.dee["rp"], game.matters[0].title) == (Decimal("38.98"), "Struck off by the MRBC")


def test_a_player_may_not_hire_their_own_command_nor_a_command_outgrow_a_brigade(game):
    game.imports(roster="name,email\nDee,ANN@example.org")
    with refused("their own command"):
        game.ann.offer("contract", game.dee, rp="1")
    game.amend("hex", "0101", elements="National capital; MF (guest Gold)")
    with refused("45 companies at most"):
        build(game.dee, {MECHS: 40})


@pytest.mark.parametrize(("example", "cost"), [({}, "720 RP"), ({"unit": "Prize"}, "360 RP")])
def test_a_design_is_developed_over_2d6_turns(game, example, cost):
    game.adjust("Red", "rp", 600)
    game.amend("faction", "Red", blueprints="Battleship")
    game.add_unit("Prize", "Red", "0101", "Battleship")
    assert game.ann.order("develop", design="Battleship", **example) == cost
    game.month(2)
    assert (game.unit("Prize") is None) == bool(example)
    game.next_turn(2)
    assert game.ann.faction.designs == ["Battleship", "Widget"]


def test_research_is_bought_or_free_and_a_breakthrough_goes_to_the_gms(game):
    game.imports(tables="table,roll,result\nbreakthrough,2,Soup\nbreakthrough,9,Lasers")
    assert game.ann.order("research") == "5 RP"
    game.month(11, 8)
    assert ("breakthrough. Lasers" in game.ann.report, game.matters[0].title) == (
        True,
        "A breakthrough",
    )
    game.set("free_research", 2)
    game.next_turn()
    assert game.ann.draft["orders"][0]["cost"] == "Free"
    game.process(10, 11, 11)
    assert all(it.report.count("no breakthrough") == 1 for it in (game.ann, game.bob, game.cat))


def test_a_packs_random_events_go_to_the_gms(game):
    game.imports(
        tables="table,roll,result\nrandom events,2,Nothing\nrandom events,12,A new university"
    )
    game.process(7, 12, 7)
    assert [(str(it.faction), it.text) for it in game.matters] == [
        ("Blue", "It rolled 12. Make this so: A new university")
    ]


def test_exploration_finds_a_member_world_that_must_wait_ten_turns(game):
    game.amend("hex", "0702", status="uncharted")
    assert [game.ann.order("explore", hex=it) for it in ("0701", "0702")] == ["8 RP"] * 2
    game.month(9, 9)
    assert (game.public("0701")[0], game.elements("0701"), game.elements("0702")) == (
        "RED",
        ["member_world"],
        [],
    )
    game.next_turn()
    with refused("wait until turn 11"):
        game.ann.order("upgrade", option="control_world", hex="0701")


def test_old_records_count_if_the_gms_accept_them(game):
    game.ann.order("explore", hex="0701", text="Grandmother's charts")
    game.process(6)
    game.control.do("campaign.settle", matter=game.matters[0], grant=True)
    assert (game.elements("0701"), "You have found a world at 0701" in game.ann.report) == (
        ["member_world"],
        True,
    )


def test_provider_status_takes_completed_cycles(game):
    assert game.cat.order("study", option="hpg") == "15 RP"
    with refused("must give you a black box"):
        game.cat.order("study", option="boxes")
    for roll in (10, 9, 12):
        assert game.cat.faction.hpg == "none"
        game.month(roll)
        game.next_turn()
    assert game.cat.faction.hpg == "client"
    game.amend("faction", "Green", hpg="tertiary")
    assert game.cat.draft["orders"][0]["why_not"] == "You need an IC first."


def test_equipment_and_its_prices(game):
    game.amend("hex", "0302", elements="Control world; 3 x Black box factory")
    assert game.ann.order("make_equipment", option="box_10", amount="3") == "60 RP"
    assert game.ann.order("make_equipment", option="mobile_hpg", amount="2") == "10 RP"
    with refused("primary or secondary HPG"):
        game.cat.order("make_equipment", option="mobile_hpg", amount="1")
    game.month()
    game.next_turn()
    assert game.ann.faction.equipment == {"box_9": 1, "box_10": 3, "mobile_hpg": 3}


def test_a_provider_interdicts_its_client_and_relents(game):
    with refused("isn't your client"):
        game.ann.order("interdict", faction="Green", option="stop")
    game.ann.agree("service", game.cat)
    game.ann.order("interdict", faction="Green", option="stop")
    game.month()
    incomes = []
    for _ in range(2):
        game.next_turn()
        incomes.append(game.cat.faction.income)
    assert (incomes, game.public("0104")) == ([Decimal("0.62"), Decimal("0.87")], ("GREEN", "I"))
    game.ann.order("interdict", faction="Green", option="restore")
    game.month()
    game.next_turn()
    assert game.cat.faction.income == Decimal("2.5")


def test_an_hpg_is_destroyed_and_rebuilt(game):
    game.ann.order("destroy_hpg", hex="0202")
    game.month()
    game.next_turn()
    assert working(game.ann)["No communications, 75%: 0202"] == "-1.5"
    # A capital and a member world.
    assert game.ann.order("build_hpg", hex="0202") == "6 RP"
    game.month()
    game.next_turn(2)
    assert working(game.ann)["No communications, 55%: 0202"] == "-1.1"
    game.next_turn()
    assert (game.ann.faction.income, game.public("0202")) == (Decimal("6.75"), ("RED", ""))


def test_losing_an_ic_cuts_off_ten_hexes_round_it_until_it_is_replaced(game):
    game.bob.order("pack", element="0602/4")
    game.month()
    game.advance()
    with dice(12, 10, *[9] * 10):
        game.advance()
    cut = [code for code, it in game.cat.panel("chart")["hexes"].items() if "I" in it[3]]
    assert (len(cut), "0601" in cut, "0502" in cut) == (10, False, True)
    game.bob.order("unpack", unit="Packed improved communications")
    game.month()
    game.next_turn()
    assert game.public("0502") == ("BLUE", "")


def test_networks_that_do_not_peer_block_their_borders(game):
    game.amend("faction", "Blue", hpg="tertiary")
    game.next_turn()
    assert working(game.ann)["No traffic with 3 of 6 border hexes, 25%"] == "-1.69"
    game.ann.agree("peering", game.bob, option="inspected")
    game.next_turn()
    assert "No traffic with 3 of 6 border hexes, 20%" in working(game.ann)
    game.ann.agree("peering", game.bob, option="full")
    game.next_turn()
    assert game.ann.faction.income == Decimal("6.75")


def test_a_secondary_provider_serves_only_as_many_hexes_as_it_has(game):
    game.amend("faction", "Green", hpg="secondary")
    with refused("serve 6 hexes besides your own"):
        game.cat.offer("service", game.ann)


def test_uncalibrated_hpgs_may_fail_until_a_provider_sees_to_them(game):
    game.amend("faction", "Green", hpg="client")
    game.next_turn(6)
    game.advance()
    game.advance()
    with dice(4):
        game.advance()
    assert game.public("0104") == ("GREEN", "I")
    game.ann.order("calibrate", faction="Green")
    game.month()
    assert game.public("0104") == ("GREEN", "")
