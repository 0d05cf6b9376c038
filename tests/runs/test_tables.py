"""Every table and worked example in the Runs chapter, as sums."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runs import rules
from runs.rules.order import Group, order
from runs.rules.runner import Runner
from runs.rules.tables import certificate_value, destroy_band


def test_a_bigger_group_raises_more_alerts():
    alerts = [rules.starting_alerts(runners, 0) for runners in range(1, 10)]
    assert alerts == [0, 1, 2, 4, 7, 11, 18, 26, 35]


def test_each_tag_raises_an_alert():
    assert rules.starting_alerts(3, 4) == 6


def test_every_two_active_cards_passed_add_one_strength():
    assert [rules.challenge_strength(2, passed, 0, 0) for passed in range(6)] == [2, 2, 3, 3, 4, 4]


def test_alerts_add_strength_at_one_three_six_and_so_on():
    bonuses = [rules.challenge_strength(0, 0, alerts, 0) for alerts in range(16)]
    assert bonuses == [0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 5]


def test_depth_alerts_and_boosts_add_up():
    assert rules.challenge_strength(3, 4, 3, 1) == 8


def test_a_helper_adds_half_rounded_down_or_if_wounded_a_quarter_rounded_up():
    assert [rules.helper_dice(skill, False) for skill in range(6)] == [0, 0, 1, 1, 2, 2]
    assert [rules.helper_dice(skill, True) for skill in range(6)] == [0, 1, 1, 1, 1, 2]


def test_a_die_succeeds_on_five_or_more():
    assert rules.successes([1, 2, 3, 4, 5, 6, 7, 8]) == 4


def test_the_credits_card_pays_for_installed_cards():
    hauls = [rules.credits_haul(installed, 0) for installed in range(13)]
    assert hauls == [0, 1, 2, 3, 4, 5, 7, 8, 10, 12, 15, 18, 21]


def test_the_credits_card_pays_for_technologies_too():
    assert [rules.credits_haul(0, technologies) for technologies in range(6)] == [
        0,
        1,
        3,
        6,
        10,
        15,
    ]
    assert rules.credits_haul(8, 3) == 16


def test_a_copy_is_weak_from_one_success_and_good_from_four():
    copies = [rules.copy_made(successes) for successes in range(6)]
    assert copies == [None, "weak", "weak", "weak", "good", "good"]


@pytest.mark.parametrize(
    ("successes", "without_gear", "with_gear"),
    [(1, None, None), (2, 2, 2), (3, 2, 2), (4, 4, 4), (7, 4, 4), (8, 4, 8), (12, 4, 12)],
)
def test_only_destroy_gear_reaches_the_top_bands(successes, without_gear, with_gear):
    assert destroy_band(successes, False) == without_gear
    assert destroy_band(successes, True) == with_gear


def test_a_certificate_is_worth_a_quarter_rounded_up_or_half_rounded_down():
    assert (certificate_value(9, dump=False), certificate_value(9, dump=True)) == (3, 4)


@pytest.mark.parametrize(
    ("dice", "strength", "chance"), [(1, 1, 0.25), (1, 0, 0.5), (2, 1, 0.5), (0, 0, 0)]
)
def test_ties_go_to_security(dice, strength, chance):
    assert rules.win_chance(dice, 8, strength) == chance


def outcomes(dice, sides):
    hit = Fraction(sides - 4, sides)
    for roll in product([True, False], repeat=dice):
        yield sum(roll), hit ** sum(roll) * (1 - hit) ** (dice - sum(roll))


@given(st.integers(0, 4), st.sampled_from([6, 8]), *[st.integers(0, 3)] * 3)
def test_the_chance_of_winning_is_exact(dice, sides, strength, bonus, rerolls):
    chance = sum(
        first * second * theirs
        for hits, first in outcomes(dice, sides)
        for more, second in outcomes(min(rerolls, dice - hits), sides)
        for against, theirs in outcomes(strength, 8)
        if hits + more + bonus > against
    )
    assert rules.win_chance(dice, sides, strength, bonus, rerolls) == float(chance)


def group(*runners, d8s=(1,)):
    """Each runner is (gang, Brawn, Hack), and the first leads."""
    crew = [Runner("", "", gang=gang, brawn=brawn, hack=hack) for gang, brawn, hack in runners]
    return Group(crew[0], crew, d8s)


@pytest.mark.parametrize(
    ("first", "second", "why"),
    [
        (group(("dogs", 0, 0)), group(("cats", 3, 3), ("cats", 3, 3)), "has fewer runners"),
        (
            group(("cats", 0, 0), ("cats", 0, 0)),
            group(("cats", 3, 3), (None, 3, 3)),
            "has more runners from the most notorious gang",
        ),
        (group(("dogs", 2, 0)), group(("dogs", 1, 3)), "has more Brawn"),
        (group(("dogs", 2, 1)), group(("dogs", 2, 0), d8s=[8]), "has more Hack"),
        (
            group(("dogs", 2, 0), ("dogs", 1, 3)),
            group(("dogs", 1, 3), ("dogs", 2, 0)),
            "has the leader with more Brawn",
        ),
        (
            group(("dogs", 2, 3), ("dogs", 2, 0)),
            group(("dogs", 2, 0), ("dogs", 2, 3), d8s=[8]),
            "has the leader with more Hack",
        ),
        (group((None, 1, 1), d8s=[4, 7]), group((None, 1, 1), d8s=[4, 2]), "won the d8 roll"),
    ],
)
def test_each_of_the_seven_steps_outranks_those_after_it(first, second, why):
    assert order([second, first], {"cats": 3, "dogs": 1}) == [(first, ""), (second, why)]
