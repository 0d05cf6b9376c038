"""Setting the game out."""

from collections.abc import Sequence

from megagame.systems.metrorunner.rules import grid, loop
from megagame.systems.metrorunner.rules.box import (
    COLOURS,
    CREDIT,
    GOLD,
    OFFER,
    SILVER,
    SUPPLY,
    TRACKS,
    Box,
)
from megagame.systems.metrorunner.rules.play import Play, Shuffle
from megagame.systems.metrorunner.rules.state import Rogue, Runner, State

TOKENS_OF_A_COLOUR = 2


def set_out(box: Box, colours: Sequence[str], shuffle: Shuffle) -> State:
    deck = shuffle("jobs", (code for code, job in box.jobs.items() if not job.starting))
    starting = {job.district: code for code, job in box.jobs.items() if job.starting}
    network, characters = shuffle("network", box.network), shuffle("characters", box.characters)
    tokens = shuffle("contract tokens", COLOURS * TOKENS_OF_A_COLOUR)
    homes, half = loop.hack_spaces(box.loop(len(colours))), len(network) // 2
    state = State(
        offer=[deck.pop(0) for _ in range(OFFER)],
        runners=[
            Runner(colour, characters.pop(), homes[colour], [starting.pop(colour), deck.pop(0)])
            for colour in colours
        ],
        supply=dict(SUPPLY),
        resources={colour: [] for colour in COLOURS},
        deck=deck,
        boxed=[*starting.values()],
        stacks=[network[:half], network[half:]],
        hacked=[],
        tiles=[
            grid.turned(tile, grid.SIDES.index(shuffle(f"tile {place}", grid.SIDES)[0]))
            for place, tile in enumerate(shuffle("tiles", box.tiles))
        ],
        contracts={
            code: [tokens.pop() for _ in range(it.spaces)] for code, it in box.contracts.items()
        },
    )
    for runner in state.runners:
        runner.markers = dict.fromkeys(TRACKS, 0)
        for each in Play(box, state, shuffle).take([*box.boards[runner.colour].cubes, CREDIT]):
            runner.stock[each] += 1
    if len(colours) == 1:
        spaces, home = [*homes.values()], [*homes].index(colours[0])
        beside = {GOLD: spaces[(home + 1) % len(spaces)], SILVER: spaces[home - 1]}
        state.rogue = Rogue(beside, dict.fromkeys(TRACKS, 0), shuffle("A.I.", box.rogue_cards))
    return state
