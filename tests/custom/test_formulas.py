"""The language, on a board in memory."""

import random
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from megagame.core.kit.scene import Act
from megagame.core.packs import games
from megagame.systems.custom.design.whole import Design
from megagame.systems.custom.formulas import cells, odds
from megagame.systems.custom.formulas.board import Snag
from megagame.systems.custom.formulas.parsing import Unreadable
from megagame.systems.custom.formulas.scope import Scope
from megagame.systems.custom.play import boards
from megagame.systems.custom.play.table import Table
from tests.cast import refused

TABLES = "table,key,from,value\nPay,,0,1\nPay,,3,4.5\nPay,Blue,0,9\nSky,,1,Clear"
SCOPE = Scope.of(Design({}).lexicon, frozenset({"world"}))


def value(text):
    return cells.formula(SCOPE, text).run(None)


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "1 + 2 * 3": 7,
        "=(1 + 2) × 3": 9,
        "10 − 4 - 3": 3,
        "-2 * -3": 6,
        "0.1 + 0.2 = 0.3": True,
        "1 / 3 * 3": 1,
        "50% * 8": 4,
        "round(2.5) + ROUND(-2.5)": 0,
        "ROUND(1234, -2)": 1200,
        "ROUNDUP(-1.21, 1)": Fraction("-1.3"),
        "ROUNDDOWN(-1.9) + FLOOR(-1.1) + CEILING(1.1)": -1,
        "MIN(3, 1, 2) + MAX(3, 5) + ABS(-4) + MOD(7, 4)": 13,
        "IF(1 > 2, 1 / 0, 5)": 5,
        "1 < 2 and not 2 ≥ 3 or 0": True,
        "AND(1, 0) + OR(0, 1)": 1,
        '"Calm" = “calm”': True,
        "1 +\n2": 3,
    }.items(),
)
def test_arithmetic_is_exact_and_as_a_spreadsheet_has_it(text, expected):
    assert value(text) == expected


sums = st.recursive(
    st.integers(0, 99).map(str),
    lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner, st.booleans()).map(
        lambda it: ("({} {} {})" if it[3] else "{} {} {}").format(*it)
    ),
)


@given(sums)
def test_any_sum_comes_to_what_python_makes_it(text):
    assert value(text) == eval(text)


@pytest.mark.parametrize(
    ("text", "says"),
    {
        "Glod += 1": "Did you mean “Gold”",
        "Gold += SUMM(place, Troops)": "Did you mean “SUM”",
        "Gold += SUM(plaec, Troops)": "Did you mean “place”",
        'DRAW("Trciks")': "Did you mean “Tricks”",
        "Mood = Cros": "Did you mean “Cross”",
        "Political Will += 1": r"square brackets: \[Political Will\]",
        "Gold += (1 + 2": "brackets don't pair",
        "Gold += 1,5": "decimals with a point",
        "Gold += MIN(1; 2)": "with commas",
        "IF Gold > 1 Gold = 0": "IF this THEN that",
        "Gold": "An effect changes something",
        "Troops += 1": "Troops belongs to a place",
        "Lands += 1": "has a formula",
        "Gold += team": "is a house, and this needs a number",
        "IF team > 1 THEN Gold = 0": "compares a house with a number",
        "target.Gold += 1": "only in an order",
        "Gold += 101d6": "up to 100 dice",
        "Gold += " + "(" * 120 + "1" + ")" * 120: "nested too deeply",
        "Gold += SUM(place, SUM(place, SUM(place, COUNT(place))))": "nested 3 deep",
        '__import__("os")': "no effect",
        "Gold += 1 / (Fame - 3)": "divides by zero",
    }.items(),
)
def test_what_is_wrong_is_said_and_nothing_changes(game, text, says):
    with refused(says):
        game.apply(f"Grain += 1; {text}" if says == "divides by zero" else text, "Red")
    assert game["Red", "grain"] == 2.5


def test_sums_lookups_and_names_read_the_game(play):
    game = play(tables=TABLES)
    table = Table(Act(game.scene.game, None))
    scope = Scope.of(table.design.lexicon, frozenset({"house"}))
    for text, expected in {
        "SUM(place, Troops, owner = team)": [2, 4],
        "COUNT(places, NEXT_TO(it, team) AND owner <> team)": [1, 2],
        "HIGHEST(house, Lands) + LOWEST(team, Gold) + AVERAGE(knight, Honour)": [3, 3],
        'LOOKUP("Pay", Fame)': [Fraction("4.5"), 9],
        'IF(LOOKUP("Sky", 5) = "Clear", Ash.Troops, 0) + [Blue].Grain': [Fraction("4.5")] * 2,
        "Mood = Calm AND Doom = world.Doom AND turn = 1": [True, True],
        'COUNT(seat, it.team = team AND HAS("Locket"))': [1, 0],
    }.items():
        run = cells.formula(scope, text).run
        houses = table.atlas.of_sorts(frozenset({"house"}))
        assert [run(table.working_for(each, "", "")) for each in houses] == expected, text


def test_effects_stop_at_bounds_round_to_their_tracker_and_may_be_on_lines_of_their_own(game):
    game.apply(
        "Fame += 99\nGrain *= 1 / 3\nIF Gold > 99 THEN Gold = 0;\nELSE Mood = Furious", "Red"
    )
    assert [game["Red", it] for it in ("fame", "grain", "gold", "mood")] == [9, 0.8, 10, 3]
    game.apply("TRANSFER(Gold, 25, Red, Blue); FOR EACH place WHERE owner = Blue DO owner = Red")
    assert [game[it, "gold"] for it in ("Red", "Blue")] == [0, 20]
    assert game["Red", "lands"] == 3


def test_a_working_is_on_the_statement_unless_it_has_a_hidden_number(game):
    game.apply("Gold += Fame * 2; Grain += Plots + 1", "Red")
    assert [each["reason"] for each in game.ann.panel("statement")["lines"][:2]] == [
        "Test",
        "Test: Fame * 2 = 6, with Fame 3",
    ]
    history = game.control.panel("history", holder=game.holder("Red"), tracker="grain")
    assert history["lines"][0]["reason"] == "Test: Plots + 1 = 1, with Plots 0"


def test_a_formula_that_would_take_too_long_is_stopped(play):
    game = play(places="name\n" + "\n".join(f"P{n}" for n in range(100)))
    with refused("too many steps"):
        game.apply("Doom += SUM(place, SUM(place, SUM(place, Troops)))")


def test_odds_are_what_every_fall_of_the_dice_gives():
    wins = sum(a + b + 1 > c for a, b, c in product(range(1, 7), range(1, 7), range(1, 9)))
    assert odds.chance(lambda roll: roll(2, 6) + 1 > roll(1, 8)) == Fraction(wins, 288)
    assert odds.chance(lambda roll: roll(100, 1000) > 3) is None


def test_no_mangling_of_a_demos_formula_is_more_than_unreadable_or_a_snag(db, time):
    game, rng = games.create("custom", seed=1), random.Random(1)
    design, rows = boards.design_of(game), games.read("custom").cells
    texts = [row["effects"] for row in rows["rules"]]
    words = [word for each in texts for word in each.replace("(", " ( ").split()]
    scope, fates = Scope.of(design.lexicon, frozenset({"nation"})), set()
    table = Table(Act(game, None))
    nation = table.atlas.of_sorts(frozenset({"nation"}))[0]
    for _ in range(1500):
        said = rng.choice(texts).replace("(", " ( ").split()
        said[rng.randrange(len(said))] = rng.choice([*words, ""])
        try:
            cells.effect(scope, " ".join(said))(table.working_for(nation, "", ""))
            fates.add(None)
        except (Unreadable, Snag) as error:
            fates.add(type(error))
    assert fates >= {None, Unreadable}
