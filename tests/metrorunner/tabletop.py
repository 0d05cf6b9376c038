"""Whole games played on the rules alone, with no database."""

import random
from functools import cache

from megagame.core.packs import games
from megagame.parts.turn_order.order import Order
from megagame.systems.metrorunner.bots.mind import Mind
from megagame.systems.metrorunner.rules import boosts, gains, rogue, setup, turn
from megagame.systems.metrorunner.rules.box import COLOURS
from megagame.systems.metrorunner.rules.play import Play
from megagame.systems.metrorunner.unboxing import unbox

RULES = {**vars(boosts), **vars(gains), **vars(turn)}


@cache
def demo():
    return unbox(games.read("metrorunner").cells)


def shuffler(rng):
    return lambda purpose, things: rng.sample(pile := list(things), len(pile))


def set_out(colours, seed=1, box=None):
    box, shuffle = box or demo(), shuffler(random.Random(seed))
    return Play(box, setup.set_out(box, colours, shuffle), shuffle)


def by_a_bot(play, runner, order):
    """One move. True if it ended the turn."""
    move = Mind(play, runner, order).next_move()
    RULES[move.name](play, runner, **move.fields)
    return move.name == "end_turn"


def play_out(players, seed, make_a_move=by_a_bot, box=None):
    """Returns the game as it ended, and its last round."""
    play = set_out(random.Random(f"colours {seed}").sample(COLOURS, players), seed, box)
    following = Order(players)
    while order := following:
        ended = False
        while not ended:
            ended = make_a_move(play, play.state.runners[order.place], order)
            order = order.ending() if play.state.ending else order
        if (ai := play.state.rogue) and not order.is_last_round:
            rogue.reveal(play, ai)
            while ai.steps:
                rogue.take_step(play, ai)
        rounds, following = (
            order.round,
            (order.ending() if play.state.ending else order).following(),
        )
    return play, rounds
