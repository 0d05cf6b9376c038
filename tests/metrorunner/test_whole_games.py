"""Games played to their end: at random, and by bots."""

import json
import random
from copy import deepcopy
from dataclasses import asdict

import pytest

from megagame.core.bots import rehearsal
from megagame.core.packs import games
from megagame.systems.metrorunner.bots.mind import Mind
from megagame.systems.metrorunner.rules import counting, gains, hacking
from megagame.systems.metrorunner.rules.box import COLOURS, TRACKS, Illegal
from megagame.systems.metrorunner.rules.play import Play
from megagame.systems.metrorunner.rules.state import State
from megagame.systems.metrorunner.rules.turn import least_missed
from tests.metrorunner.cast import MetroPlay, plain_box
from tests.metrorunner.tabletop import RULES, by_a_bot, demo, play_out

STEPS = [*hacking.ANYONES, *hacking.FORCING, "own 1", "own 2"]


def any_move(rng, play, runner):
    """It may well be illegal."""
    space, pick = play.loop[runner.space], rng.choice
    moves = {
        "move": [(runner.space + rng.randint(0, 5)) % len(play.loop), rng.random() < 0.1],
        "collect": [pick(space.districts)],
        "complete": [pick([*runner.hand, ""]), rng.randrange(3), pick(space.districts)],
        "cycle": [rng.randrange(2)],
        "hack": [rng.randrange(2), rng.sample(STEPS, rng.randrange(4))],
        "choose": [pick([*COLOURS, "credit"])],
        "draw": [pick([*play.state.offer, ""])],
        "viral_marketing": [pick(TRACKS)],
        "end_turn": least_missed(play, runner),
        **dict.fromkeys(["visit", "strong_arm", "crash_job_boards"], ()),
    }
    name = pick(
        [*moves, "complete", "complete", "finish_plainly" if rng.random() < 0.1 else "visit"]
    )
    return name, moves.get(name, ())


@pytest.mark.parametrize("players", range(1, 6))
def test_random_legal_games_end_and_conserve_every_cube_and_card(players):
    made = set()

    def at_random(play, runner, order):
        if order.round == 1 and not play.state.turn.moved and not play.state.turn.boosts:
            gains.gain(play, runner, ["credit"] * 3)
        kept = json.dumps(asdict(play.state))
        while True:
            name, fields = any_move(rng, play, runner := play.state.runner(runner.colour))
            try:
                RULES[name](play, runner, *fields)
                break
            except Illegal:
                play.state = State.read(json.loads(kept))
        made.add(name)
        assert list(counting.faults(play.box, play.state)) == [], name
        assert len(play.state.occupied()) == players + 2 * (players == 1)
        if ended := name in ("end_turn", "finish_plainly"):
            assert (len(runner.cubes) <= 10, len(runner.hand) <= 5) == (True, True)
        return ended

    for seed, box in enumerate([demo(), plain_box(), plain_box()]):
        rng = random.Random(seed)
        assert play_out(players, seed, at_random, box)[0].state.ending
    assert len(made) >= 12


@pytest.mark.parametrize("players", [1, 4])
def test_a_bot_plays_the_same_whatever_it_cannot_see(players):
    def blindfold(play, runner, order):
        other = deepcopy(play.state)
        for hidden in (
            other.deck,
            *(it.hand for it in other.runners if it.colour != runner.colour),
        ):
            hidden[:] = [""] * len(hidden)
        other.stacks = [[top, *[""] * len(rest)] for top, *rest in other.stacks]
        blind = Mind(Play(play.box, other, None), other.runner(runner.colour), order)
        assert blind.next_move() == Mind(play, runner, order).next_move()
        return by_a_bot(play, runner, order)

    assert 12 <= play_out(players, 1, blindfold)[1] <= 25


@pytest.mark.parametrize("players", [1, 4])
def test_bots_rehearse_the_demo_to_its_end(db, players):
    game = MetroPlay(made := games.create("metrorunner", seed=1), None)
    played = rehearsal.play(made, 50, players=players)
    assert (played.errors, game.clock.status, len(game.state.runners)) == (0, "finished", players)
    assert len(played.tallies) == game.clock.turn
    assert "Wins by character" in game.system.bots.report([played.tallies])


def test_turns_is_a_ceiling(db):
    made = games.create("metrorunner", seed=1)
    played = rehearsal.play(made, 2)
    assert (len(played.tallies), played.errors, played.tallies[-1]["ending"]) == (2, 0, "")
