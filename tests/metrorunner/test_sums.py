"""The loop, the grid and the score pad."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from megagame.systems.metrorunner import rules
from megagame.systems.metrorunner.rules import grid, hacking, scoring, solver
from megagame.systems.metrorunner.rules.manipulations import ANYONES, TALENTS
from tests.metrorunner.cast import TILES, lay, plain_box, stock
from tests.metrorunner.tabletop import set_out

CONTRACTS = [
    (["blue", "red", "black"], 5),
    (["purple", "orange"], 3),
    (["black", "blue"], 3),
    (["orange", "purple", "red"], 5),
]
grids = st.randoms().map(
    lambda rng: tuple(grid.turned(each, rng.randrange(4)) for each in rng.sample(TILES, 9))
)


@pytest.mark.parametrize(
    ("start", "to", "occupied", "cubes"),
    [(0, 2, [], 0), (0, 3, [], 1), (0, 3, [1], 0), (18, 3, [0], 2)],
)
def test_two_spaces_are_free_and_figures_are_skipped(start, to, occupied, cubes):
    assert rules.move_cost(20, start, to, occupied) == cubes


@pytest.mark.parametrize(
    ("start", "end", "forced", "linked"),
    [
        ("N1", "E2", None, True),
        ("N1", "S3", None, False),
        ("S3", "E3", None, True),
        ("N1", "S3", 8, True),
        ("N2", "N3", None, False),
        ("N2", "N3", 2, False),
    ],
)
def test_a_path_runs_from_port_to_port(start, end, forced, linked):
    assert rules.linked(TILES, start, end, forced) is linked


@pytest.mark.parametrize(
    ("start", "end", "most", "fewest"),
    [("N1", "E2", 2, 0), ("N1", "W3", 2, 1), ("N1", "S1", 2, 2), ("N2", "N3", 0, None)],
)
def test_the_solver_finds_the_fewest_manipulations(start, end, most, fewest):
    assert rules.fewest_moves(TILES, start, end, most) == fewest


@given(grids, st.sampled_from(grid.PORTS), st.sampled_from(grid.PORTS))
def test_a_link_goes_both_ways_and_turns_with_the_whole_grid(tiles, start, end):
    def turned(port):
        side = grid.SIDES[(grid.SIDES.index(port[0]) + 1) % 4]
        return side + (port[1] if port[0] in "NS" else str(4 - int(port[1])))

    whole = [grid.turned(tiles[each], 1) for each in (6, 3, 0, 7, 4, 1, 8, 5, 2)]
    linked = rules.linked(tiles, start, end)
    assert (
        linked == rules.linked(tiles, end, start) == rules.linked(whole, turned(start), turned(end))
    )


def test_the_solver_agrees_with_trying_every_pair_of_steps():
    uses = {"own": TALENTS["move_ring"].uses, "any": ANYONES.values()}
    start = tuple(grid.turned(each, 0) for each in TILES)
    pairs = [("any", "any"), ("own", "any"), ("any", "own")]
    twice = {b(a(start)) for first, then in pairs for a in uses[first] for b in uses[then]}
    once = {each(start) for kind in uses.values() for each in kind}
    found = dict(solver.arrangements(TILES, 2, "move_ring"))
    assert found.keys() == {start} | once | twice
    for tiles, steps in random.Random(1).sample(sorted(found.items()), 50):
        attempt = hacking.Attempt(start, "move_ring")
        for step in steps:
            attempt.take(step)
        assert (attempt.tiles, len(steps)) == (
            tiles,
            (tiles != start) + (tiles not in {start} | once),
        )


@pytest.mark.parametrize(
    ("step", "after"),
    [
        ("rotate 2 right", "NS|ES|X|NS|ES|EW|NE|NEW|NW ES"),
        ("rotate 2 left", "NS|NW|X|NS|ES|EW|NE|NEW|NW ES"),
        ("swap 3 6", "NS|NE|EW|NS|ES|X|NE|NEW|NW ES"),
        ("shift W1", "X|NS|NE|NS|ES|EW|NE|NEW|NW ES"),
        ("shift S3", "NS|NE|EW|NS|ES|NW ES|NE|NEW|X"),
    ],
)
def test_each_kind_of_manipulation(step, after):
    assert "|".join(ANYONES[step](tuple(TILES))) == after


@pytest.mark.parametrize("talent", TALENTS)
def test_a_characters_manipulation_keeps_every_tile_and_is_nobody_elses(talent):
    common = {frozenset(each.changes) for each in ANYONES.values()}
    for use in TALENTS[talent].uses:
        assert sorted(to for to, _, _ in use.changes) == sorted(was for _, was, _ in use.changes)
    assert {frozenset(each.changes) for each in TALENTS[talent].uses} - common


def test_ramonas_freelance_job_stands_for_black_and_her_third_slot_meets_nothing():
    slots = [["blue", "red", "freelance"], ["purple", "orange"], ["red", "red"]]
    assert scoring.best_assignment(slots, CONTRACTS) == {0: 0, 1: 1}
    assert rules.contract_points(slots, CONTRACTS) == 8


def test_a_slot_meets_one_contract_and_a_contract_is_met_once():
    both = ["black", "blue", "red"]
    assert rules.contract_points([both, [], []], CONTRACTS) == 5
    assert rules.contract_points([both, both, both], CONTRACTS) == 8
    assert rules.contract_points([["freelance"] * 3, both, ["orange", "purple"]], CONTRACTS) == 13


@pytest.mark.parametrize(
    ("home_jobs", "points"), [([3, 2], [5, 0]), ([2, 2, 1], [2, 2, 0]), ([0, 0], [0, 0])]
)
def test_district_majority(home_jobs, points):
    assert rules.majority_points(home_jobs) == points


def test_the_pad_adds_up_every_line():
    play = set_out(["red", "blue"], box=plain_box())
    state, (red, blue) = play.state, play.state.runners
    state.contracts["E"] = ["red", "blue"]
    lay(state, red.slots[0], "red1 odd")
    lay(state, red.slots[1], "red2 heist")
    lay(state, blue.slots[0], "blue1 blue2")
    lay(state, red.hand, "black1")
    stock(state, red, "red red credit brute_force")
    red.markers = {"influence": 3, "notoriety": 8}
    state.contracts |= {code: ["black"] * 3 for code in "MTB"}
    first, second = scoring.scores(play.box, state)
    lines = {"Jobs": 10, "Contracts": 3, "Influence": 1, "Notoriety": 9, "Majority": 5}
    assert (first.points, first.total, first.contracts) == (lines | {"Leftovers": 1}, 29, {0: "E"})
    assert second.points["Majority"] == 0


@pytest.mark.parametrize(
    ("ties", "winners", "on"),
    [
        ([(3, 0, 0), (2, 9, 9)], ["red"], "steps of influence"),
        ([(2, 0, 9), (2, 1, 0)], ["blue"], "steps of notoriety"),
        ([(2, 1, 5), (2, 1, 4)], ["red"], "completed jobs"),
        ([(2, 1, 5), (2, 1, 5)], ["red", "blue"], ""),
    ],
)
def test_each_tie_break(ties, winners, on):
    pad = [
        scoring.Score(it, {"Jobs": 9}, {}, tie)
        for it, tie in zip(("red", "blue"), ties, strict=True)
    ]
    pad.sort(key=lambda each: each.standing, reverse=True)
    assert ([each.colour for each in scoring.winners(pad)], scoring.tie_break(pad)) == (winners, on)


def test_a_tie_on_points_goes_to_the_further_marker_though_it_scores_no_more():
    play = set_out(["red", "blue"], box=plain_box())
    for runner, step in zip(play.state.runners, (2, 3), strict=True):
        runner.markers["influence"] = step
    pad = scoring.scores(play.box, play.state)
    assert (pad[0].colour, pad[0].total, scoring.tie_break(pad)) == (
        "blue",
        pad[1].total,
        "steps of influence",
    )


def test_every_rank_begins_where_the_chart_says():
    ranks = [scoring.rank(each) for each in (40, 41, 50, 51, 60, 61, 65, 66, 70, 71, 75, 76)]
    assert ranks[::2] == [*reversed(scoring.RANKS.values())][:-1]
    assert ranks[1::2] == [*reversed(scoring.RANKS.values())][1:]
