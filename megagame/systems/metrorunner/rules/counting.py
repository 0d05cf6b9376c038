"""Nothing is ever made or lost."""

from collections import Counter
from collections.abc import Iterable, Iterator

from megagame.systems.metrorunner.rules.box import SUPPLY, Box
from megagame.systems.metrorunner.rules.grid import turned
from megagame.systems.metrorunner.rules.state import State


def _shapes(tiles: Iterable[str]) -> list[str]:
    return [min(turned(each, quarters) for quarters in range(4)) for each in tiles]


def faults(box: Box, state: State) -> Iterator[str]:
    for name, printed in SUPPLY.items():
        held = [state.supply[name], *(each.stock[name] for each in state.runners)]
        placed = sum(each.count(name) for each in state.resources.values())
        if sum(held) + placed != printed or min(held) < 0:
            yield f"The {name} pieces don't add up to {printed}."
    sets: dict[str, tuple[Iterable[str], Iterable[str]]] = {
        "jobs": (state.jobs(), box.jobs),
        "network cards": ([*state.stacks[0], *state.stacks[1], *state.hacked], box.network),
        "contracts": (state.contracts, box.contracts),
        "tiles": (_shapes(state.tiles), _shapes(box.tiles)),
    }
    if state.rogue:
        sets["A.I. cards"] = [*state.rogue.deck, *state.rogue.played], box.rogue_cards
    for name, (in_play, boxed) in sets.items():
        if Counter(iter(in_play)) != Counter(iter(boxed)):
            yield f"The {name} in play aren't those of the pack."
    if any(each.character not in box.characters for each in state.runners):
        yield "A character in play isn't in the pack."
    markers = [each.markers for each in state.runners] + (
        [state.rogue.markers] if state.rogue else []
    )
    if any(each[name] > track.last for each in markers for name, track in box.tracks.items()):
        yield "A marker is off the end of its track."
    if max(state.occupied()) >= len(box.loop(len(state.runners))):
        yield "A figure is off the board."
