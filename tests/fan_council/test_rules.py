"""The text's tables and sums."""

import subprocess
import sys
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from megagame.systems.fan_council import rules
from megagame.systems.fan_council.rules import combat, duels, economy, hexes
from megagame.systems.fan_council.rules.dice import Dice
from megagame.systems.fan_council.rules.tables import TEXT
from tests.fan_council.cast import dice

D = Decimal
codes = st.builds("{:02}{:02}".format, st.integers(10, 80), st.integers(10, 80))
quarters = st.integers(0, 400).map(lambda it: D(it) / 4)


def test_the_rules_need_no_django():
    code = "import sys, megagame.systems.fan_council.rules; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("one", "other", "apart"),
    [("0101", "0201", 1), ("0201", "0102", 1), ("0101", "0202", 2), ("3629", "4029", 4)],
)
def test_distance(one, other, apart):
    assert rules.distance(one, other) == rules.distance(other, one) == apart


def test_even_columns_sit_lower_and_a_ring_starts_straight_above():
    assert hexes.neighbours("0202") == ("0201", "0302", "0303", "0203", "0103", "0102")


@given(codes, st.integers(1, 6))
def test_a_ring_is_every_hex_at_that_distance(centre, radius):
    ring = hexes.ring(centre, radius)
    assert len({*ring}) == 6 * radius
    assert {rules.distance(centre, it) for it in ring} == {radius}


def test_the_cyclical_pool():
    assert rules.cyclical_mp(2, D(105), D(3), D(2), 4, 1, False) == D("54.5")
    assert rules.cyclical_mp(0, D(100), D(0), D(0), 0, 0, True) == 15


@pytest.mark.parametrize(
    ("movement", "fp", "steps", "mp"),
    [
        *(
            ("transported", "4.5", 3, "13.5"),
            ("transported", "1", 6, None),
            ("static", "1", 1, None),
        ),
        *(("mobile", "8", 5, "0"), ("mobile", "8", 6, None), ("warship", "8", 6, None)),
        *(("lfb_mobile", "2", 6, "0"), ("lfb_mobile", "2", 10, "8"), ("lfb_mobile", "2", 11, None)),
        *(("lfb_warship", "2", 7, "0"), ("lfb_warship", "2", 10, "6")),
    ],
)
def test_what_a_move_costs(movement, fp, steps, mp):
    assert rules.move_mp(movement, D(fp), steps) == (mp and D(mp))


def test_what_building_and_refitting_cost():
    costs = [
        rules.build_cost(it, D("1.5"))
        for it in ("static", "transported", "mobile", "warship", "lfb_mobile", "lfb_warship")
    ]
    assert costs == [D("1.5"), D("1.5"), 9, 9, 15, 15]
    assert economy.cost_of(TEXT.makeup({"NEWGRANGE YARDSHIP": 1}), "warship") == (3 + 48) * 6
    assert economy.cost_of(TEXT.makeup({"FASLANE YARDSHIP": 1}), "warship") == (2 + 24) * 6
    assert (economy.refit_cost(D(12), D(10)), economy.refit_cost(D(5), D(10))) == (D("4.5"), 0)
    assert [economy.circuit_cost(it) for it in (2, 3, 18)] == [1, 2, 9]


def test_skill_retention():
    lost = (
        0,
        9,
        10,
        20,
        21,
        30,
        31,
        40,
        41,
        50,
        51,
        55,
        56,
        60,
        61,
        70,
        71,
        80,
        81,
        90,
        91,
        99,
        100,
    )
    assert [rules.retention_target(it) for it in lost] == [
        *(n for n in range(2, 13) for _ in "ab"),
        None,
    ]
    assert economy.percent_lost(D("249.75"), D(250)) == 99


def test_outages_and_blockages_ease():
    assert [rules.outage_percent(it) for it in range(7)] == [75, 65, 55, 45, 35, 25, 25]
    assert [economy.blockage_percent(3, 5, it) for it in (0, 1, 9)] == [30, 25, 5]
    assert economy.blockage_percent(3, 8, 0) == 0


def test_a_mercenarys_upkeep_weight():
    troops = {
        "ASSAULT MECH COMPANY": 1,
        "LIGHT FIGHTER SQUADRON": 1,
        "HEAVY ARMOR COMPANY": 1,
        "LIGHT ARMOR COMPANY PAIR": 1,
    }
    assert economy.upkeep_weight(TEXT.makeup(troops | {"BATTLE TAXI": 2})) == D("3.25")
    # Of 3,750 and 60,000 BV.
    assert economy.upkeep_weight(TEXT.makeup({"TROOP DROPSHIP": 1, "DESTROYER": 1})) == D(
        "0.78"
    ) + D("7.75")
    assert economy.overhead(D(50), D(40)) == 2


@pytest.mark.parametrize(
    ("name", "by_weight"),
    [
        *(("Mech Company (intro)", ".5 .75 1 1.25"), ("Mech Binary (intro)", ".5 .75 1 1.25")),
        *(("Mech Company", ".75 1 1.25 1.5"), ("Mech Binary", ".75 1 1.25 1.5")),
        *(("Mech Company (Clan)", "1 1.5 1.75 2"), ("Mech Binary (Clan)", "1 1.5 1.75 2")),
        *(("Armor Company (intro)", ".25 .25 .5 .75"), ("Armor Star (intro)", ".25 .25 .5 .75")),
        *(("Armor Company", ".5 .5 .75 1"), ("Armor Star", ".25 .5 .75 1")),
        *(("Armor Company (Clan)", ".5 1 1.25 1.5"), ("Armor Star (Clan)", ".5 .75 1 1.25")),
    ],
)
def test_force_points(name, by_weight):
    fp = {it.name.replace(" Pair", ""): it.fp for it in TEXT.formations.values()}
    printed = [fp[f"{it} {name}"] for it in ("Light", "Medium", "Heavy", "Assault")]
    assert printed == [*map(D, by_weight.split())]
    if "Mech" in name:
        assert fp[f"Marine Heavy {name}"] == printed[2] / 2


def test_force_points_of_infantry_and_marines():
    fp = {it.name: it.fp for it in TEXT.formations.values()}
    assert [
        fp[it]
        for it in (
            "Infantry Company (intro)",
            "Battle Armor Company Pair",
            "ProtoMech Binary (Clan)",
        )
    ] == [0, D(".25"), D(".75")]
    marines = (
        "Infantry Company (intro)",
        "Battle Armor Company",
        "Infantry Company (Clan)",
        "Battle Armor Binary (Clan)",
    )
    assert [fp[f"Marine {it}"] for it in marines] == [D(".25"), D(".5"), D(".5"), 1]


PRINTED = {
    "pirate_transit": "all_lost half_lost" + " in_the_open" * 4 + " unseen" * 6,
    "garrison": "0 0 0 0 0 0 1 2 3 4 5 6",
    **dict.fromkeys(
        ("orders", "locate_vip", "locate_unit", "critical_chance"), "0 0 0 0 0 0 1 1 2 2 3 3"
    ),
    "turn_agent": "0 0 0 0 0 0 0 0 4 3 2 2",
    "evasion": "captured surrounded heavy_damage moderate_damage light_damage identified"
    + " unknown" * 6,
    "disrupt": "0 0 0 0 0 0 0 0 5 10 15 20",
    "supplies": "0 0 0 0 0 0 0 0 0 0 15 15",
    "sabotage": "fails " * 6 + "offline_1d6 offline_2d6" + " destroyed" * 4,
    "revolt": "0 0 0 0 0 0 0 0 1 2 4 8",
    "headhunting": "fails " * 6 + "shaken " * 4 + "commander_killed " * 2,
    "terrorism": "fails " * 8 + "terrorised " * 4,
    "assassination": "fails " * 6 + "scratched injured badly_injured taken taken taken",
    "raid_transit": "fail " * 7 + "pass " * 5,
    "raid_defence": "70 75 80 90 100 100 100 110 120 135 150 150",
    "raid_salvage": "10 20 30 40 50 60 70 80 90 100 100 100",
    "interdiction": "80 40 35 30 25 20 15 10 5 0 0 0",
    "guerrilla": "80 30 25 15 10 10 5 5 0 -5 -10 -10",
    "resolution": "10 15 20 25 30 40 50 55 60 65 70 75",
    "resolution_marks": "ec ec none none none none c c cd cd cr cr",
    "ground_critical": """shield_10 shield_15 experience commander_killed valour great_valour
        encircle_10 encircle_20 shield_5 double drive_off drive_off""",
    "aero_critical": """shield_10 shield_15 experience commander_killed valour great_valour
        encircle_10 encircle_20 fuel_hit board_smallest board_largest board_largest""",
    "blockade_running": "caught " * 6 + "turned_back " * 3 + "through " * 3,
    "commerce_disruption": "caught " + "nothing " * 7 + "light heavy total total",
}


@pytest.mark.parametrize("table", PRINTED)
def test_each_table_from_2_to_13(table):
    assert [TEXT.result(table, roll) for roll in range(2, 14)] == PRINTED[table].split()


def test_how_far_nuclear_terror_spreads():
    assert [TEXT.number("nuclear_terror", it) for it in (9, 10, 14, 15, 19, 20, 24, 25)] == [
        0,
        1,
        1,
        2,
        6,
        7,
        7,
        8,
    ]
    assert combat.terror_bonus(3, True, True) == 10


def test_damage_recovery_and_raid_defence():
    assert [
        rules.damage(D(fp), roll) for fp, roll in (("10", 7), ("10", 14), ("10", 0), ("2.5", 3))
    ] == [4, D("7.5"), 1, D(".5")]
    assert [rules.recovered(D(it)) for it in ("5", "1.25", "1")] == [D(".5"), D(".25"), 0]
    assert [rules.raid_defence(D(10), it) for it in (0, 11)] == [7, D("13.5")]


def test_critical_percentages_are_added_and_then_doubled():
    assert combat.with_criticals(D(10), ["valour", "drive_off", "double"], ["shield_15"]) == 25


def test_a_ransom_is_what_the_personnel_are_worth_above_green():
    assert [combat.ransom(D(15), it) for it in ("green", "regular", "elite")] == [3, 3, 7]


@given(quarters, st.lists(quarters, min_size=1, max_size=8))
def test_shares_add_up_and_none_is_more_than_its_unit_has(amount, sizes):
    shares = combat.shares(amount, sizes)
    assert sum(shares) == min(amount, sum(sizes))
    assert all(
        0 <= share <= size and share * 4 % 1 == 0 for share, size in zip(shares, sizes, strict=True)
    )


@pytest.mark.parametrize(
    ("build", "weapon", "against", "modifier"),
    [
        *(("elemental", "", "", 2), ("protomech", "", "", -1), ("pilot", "", "", -2)),
        *(
            ("pilot", "simple", "", 1),
            ("", "deadly", "", 2),
            ("", "powered", "", 3),
            ("elemental", "simple", "", 2),
        ),
        *(
            ("elemental", "", "firearm", 0),
            ("", "powered", "firearm", 0),
            ("pilot", "", "firearm", -2),
            ("pilot", "firearm", "", 1),
        ),
    ],
)
def test_modifiers_in_individual_combat(build, weapon, against, modifier):
    assert (
        duels.modifier(duels.Fighter("A", build, weapon), duels.Fighter("B", "", against))
        == modifier
    )


def duel(*rolls, weapon=""):
    fighters = duels.Fighter("A", weapon=weapon), duels.Fighter("B")
    with dice(*rolls):
        list(duels.fight(*fighters, Dice("")))
    return fighters


def test_all_seven_are_rolled_and_ties_again():
    one, other = duel(3, 3, *(6, 1, 1, 6) * 3, 6, 1)
    assert (one.wins, other.wins, one.injuries, other.injuries) == (4, 3, [], [])


def test_two_in_a_row_injure_three_may_knock_out_and_four_may_kill():
    _, loser = duel(6, 1, 6, 1, 4, 6, 1, 5, 6)
    assert ([it[:12] for it in loser.injuries], loser.is_out, loser.is_dead) == (
        ["a broken arm", "a broken leg"],
        True,
        False,
    )
    assert duel(6, 1, 6, 1, 1, 6, 1, 1, 3, 6, 1, 1, 3, 10)[1].is_dead


def test_a_firearm_fires_until_it_misses_but_wins_one_roll():
    shooter, target = duel(4, 2, 2, 1, 6, 2, 1, weapon="firearm")
    assert (shooter.wins, len(target.injuries), target.is_out) == (1, 2, True)
