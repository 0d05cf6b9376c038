"""The rules of an equation, with no game around them."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from research import rules
from research.rules import SUITS, Face, Illegal, judge


def cards(suit, *values):
    return [Face(suit, value) for value in values]


@pytest.mark.parametrize(
    ("cog", "leaf", "takings", "bonus"),
    [
        ([7], [3], (7, 3), 0),
        ([6, 1], [3, 9], (7, 12), 0),
        ([7, 8], [5, 10], (15, 15), 3),
        ([3], [3], (3, 3), 1),
        ([1, 2], [3, 4], (3, 7), 0),
        ([1, 3], [2, 2], (4, 4), 3),
        ([1, 1], [12, 4], (2, 16), 0),
    ],
)
def test_the_rulebooks_examples(cog, leaf, takings, bonus):
    score = judge(cards("cog", *cog), cards("leaf", *leaf))
    assert (dict(score.takings()), score.bonus) == ({"cog": takings[0], "leaf": takings[1]}, bonus)


def test_the_bonus_for_balance():
    assert [rules.balance_bonus(n) for n in range(1, 6)] == [1, 3, 6, 10, 15]


@pytest.mark.parametrize(
    ("cost", "percent", "left"), [(5, 50, 3), (3, 50, 2), (5, 25, 4), (0, 50, 0)]
)
def test_a_discounted_cost_rounds_up(cost, percent, left):
    assert rules.discounted(cost, percent) == left


@pytest.mark.parametrize(
    ("left", "right", "why"),
    [
        (cards("cog", 1, 2), cards("leaf", 3), "A has 2 and B has 1"),
        (cards("cog", 1, 2), cards("leaf", 1) + cards("maths", 2), "Set B mixes Leaf and Maths"),
        ([Face("cog", 5, no_single=True)], cards("leaf", 1), "can't be alone"),
        ([Face("cog", 5, other_side="brain")], cards("leaf", 1), "needs set B to be Brain"),
    ],
)
def test_an_illegal_equation_says_why(left, right, why):
    with pytest.raises(Illegal, match=why):
        judge(left, right)


def by_brute_force(left, right):
    """Every haul of points, from trying each wild as each suit."""
    hauls = set()
    for suits in product(*(SUITS if card.suit == "wild" else [card.suit] for card in left + right)):
        a, b = set(suits[: len(left)]), set(suits[len(left) :])
        if len(left) != len(right) or len(a) != 1 or len(b) != 1:
            continue
        if any(
            c.other_side and {c.other_side} != other
            for s, other in ((left, b), (right, a))
            for c in s
        ):
            continue
        if len(left) == 1 and (left[0].no_single or right[0].no_single):
            continue
        (a,), (b,) = a, b
        totals = [sum(card.value for card in side) for side in (left, right)]
        bonus = sum(range(len(left) + 1)) if totals[0] == totals[1] else 0
        for (suit, total), to_a in product(zip((a, b), totals, strict=True), range(bonus + 1)):
            haul = dict.fromkeys(SUITS, 0)
            for name, amount in ((suit, total), (a, to_a), (b, bonus - to_a)):
                haul[name] += amount
            hauls.add(tuple(haul.values()))
    # Nobody would take the smaller total in a suit that offers both.
    return {h for h in hauls if not any(g != h and all(map(int.__ge__, g, h)) for g in hauls)}


def by_the_rules(left, right):
    hauls = set()
    try:
        score = judge(left, right)
    except Illegal:
        return hauls
    for suit, shares in product(SUITS, product(range(score.bonus + 1), repeat=4)):
        try:
            points = score.points(suit, dict(zip(SUITS, shares, strict=True)))
        except Illegal:
            continue
        hauls.add(tuple(points[each] for each in SUITS))
    return hauls


FACES = st.builds(
    Face,
    st.sampled_from(["cog", "cog", "wild", "wild", "leaf"]),
    st.integers(1, 2),
    st.sampled_from([False, False, False, True]),
    st.sampled_from(["", "", "", "", "cog", "brain"]),
)


@settings(max_examples=400)
@given(st.lists(FACES, max_size=3), st.lists(FACES, min_size=1, max_size=3))
def test_legality_and_scoring_match_brute_force(left, right):
    assert by_the_rules(left, right) == by_brute_force(left, right)
