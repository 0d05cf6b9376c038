"""Random forces on random missions, with every move made at random."""

import random
from collections import Counter
from contextlib import suppress
from decimal import Decimal
from types import SimpleNamespace

import pytest

from megagame.systems.fan_council.bots import forms
from megagame.systems.fan_council.models import Operation
from megagame.systems.fan_council.operations import catalogue, closing, flow
from megagame.systems.fan_council.operations.fight import SPILLED, Fight
from megagame.systems.fan_council.operations.moves import Mover
from megagame.systems.fan_council.orders import kinds
from megagame.systems.fan_council.orders.books import Books, Illegal
from megagame.systems.fan_council.orders.catalogue import ORDERS
from megagame.systems.fan_council.panels.orders import ask_data
from megagame.systems.fan_council.play import forces
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import economy
from megagame.systems.fan_council.rules.missions import MISSIONS
from megagame.systems.fan_council.terms import MP

KINDS = [
    {"MEDIUM MECH COMPANY": 9},
    {"LIGHT MECH COMPANY": 2, "MARINE BATTLE ARMOR COMPANY": 1},
    {"INFANTRY COMPANY (INTRO)": 1},
    {"HEAVY FIGHTER SQUADRON": 3, "ASSAULT DROPSHIP": 1},
    {"JUMPSHIP": 1, "LIGHT FIGHTER SQUADRON": 1, "BATTLE TAXI": 4},
    {"CRUISER": 2, "MEDIUM FIGHTER SQUADRON": 2},
    {"CORVETTE": 1},
    {"BATTLE STATION": 1},
]
# These end an operation at once, so they are made seldom.
RARE = {
    "surrender",
    "call_off",
    "retreat",
    "accept_terms",
    "scuttle",
    "withdraw",
    "turn_back",
    "refuse",
}


def raise_some(world, rng, faction, code, most):
    for _ in range(rng.randint(0, most)):
        makeup = world.tables.makeup(parts := rng.choice(KINDS))
        made = {"arm": makeup.arm, "movement": economy.usual_movement(makeup), "parts": parts}
        quality, nukes = rng.choice(economy.QUALITIES[:4]), rng.choice([0, 0, 0, 2])
        yield forces.raise_unit(
            world, faction, makeup.fp(), name="Unit", at=code, quality=quality, nukes=nukes, **made
        )


def set_the_scene(world, rng):
    """Red is sent against Blue, with Green standing by. None if that order is illegal."""
    red, blue, green, _ = world.factions.values()
    world.gain(red, MP, Decimal(2000), "Test")
    world.gain(blue, MP, Decimal(2000), "Test")
    units = [it.code for it in raise_some(world, rng, red, "0302", 4)]
    for faction, code in ((blue, "0402"), (blue, "0502"), (green, "0402")):
        list(raise_some(world, rng, faction, code, 3))
    for faction, code, kind in ((red, "0202", "offensive"), (blue, "0602", "defensive")):
        for unit in raise_some(world, rng, faction, code, 1):
            forces.record(world, unit, order=f"{kind} reserve", target="0402")
    if rng.random() < 0.2:
        world.hex("0402").blockader_id = blue.pk
    red.vigil = {"turn": world.turn, "scouted 0402": True, "scouted 0502": True}
    for option in rng.sample([*MISSIONS, *["invasion"] * 6], 19):
        terms = {
            "option": option,
            "units": units,
            "name": "Unit",
            "aim": rng.choice(["mf", "rs", "hpg"]),
        }
        terms |= {
            "path": rng.choice(["0402", "0402", "0402 0502"]),
            "pirate": "yes" * (rng.random() < 0.4),
        }
        if not kinds.take(Books(world, red), ORDERS["attack"], terms).why_not:
            break
    return next(iter(world.operations.all()), None)


def make_a_move(world, op, rng):
    bot = SimpleNamespace(
        rng=rng,
        chance=lambda it: rng.random() < it,
        some=lambda of, most=1: rng.sample(list(of), min(most, len(of))),
    )
    movers = [Mover(Fight(world, op), it) for it in world.factions.values()]
    offered = [(mover, move) for mover in movers for move in catalogue.open_to(mover)]
    assert any(move.answers or move.name == "begin" for _, move in offered), f"Stuck at {op.step}."
    ((mover, move),) = rng.choices(
        offered, [0.3 if it.name in RARE else 3 if it.answers else 1 for _, it in offered]
    )
    typed = forms.filled(bot, [ask_data(mover, *it, "") for it in move.asks.items()])
    typed |= {"megamek": "yes"} if "megamek" in move.asks and rng.random() < 0.3 else {}
    try:
        things = kinds.read(mover, move.asks, typed, [])
    except Illegal:
        return None
    with suppress(Illegal):
        flow.carry_on(mover.fight, lambda fight: move.make(mover, **things))
        return move.name
    return None


def test_every_operation_comes_to_an_end_with_no_fp_unaccounted_for(game):
    scene, made, fought = game.scene, Counter(), 0
    for seed in range(300):
        rng, world = random.Random(seed), World(scene, rolling=f"test {seed}")
        world.read_everything()
        if (op := set_the_scene(world, rng)) is None:
            continue
        op.state, op.facts, fought = Operation.State.READY, op.facts | {"tally": {}}, fought + 1
        before = forces.strength(world, world.units.all())
        for _ in range(300):
            if op.state == Operation.State.DONE or op.step == SPILLED:
                break
            made[make_a_move(world, op, rng)] += 1
        else:
            pytest.fail(f"Seed {seed} never ends.")
        gone = sum(map(Decimal, op.facts["tally"].values()))
        assert forces.strength(world, world.units.all()) == before - gone, seed
        assert all(0 <= it.lost <= forces.full(world, it) for it in world.units.all()), seed
        closing.close_all(world)
    assert fought > 100
    assert len(made) > 30
