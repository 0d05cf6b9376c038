"""A hack being tried. It lives in the query, so that trying changes nothing and tells nobody."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product

from megagame.core.kit.audiences import Per
from megagame.core.kit.panel import Data
from megagame.systems.metrorunner import table
from megagame.systems.metrorunner.panels import board, drawing
from megagame.systems.metrorunner.panels.seeing import View, bits, shown
from megagame.systems.metrorunner.rules import box, grid, hacking, turn
from megagame.systems.metrorunner.rules.hacking import Attempt
from megagame.systems.metrorunner.rules.manipulations import ANYONES, TALENTS, WAYS, own
from megagame.systems.metrorunner.rules.paying import Price
from megagame.systems.metrorunner.rules.wording import in_a_list

# By row and column of the grid with its margin, the port there.
MARGIN = {
    {"N": (0, n), "E": (n, 4), "S": (4, n), "W": (n, 0)}[side]: f"{side}{n}"
    for side, n in product(grid.SIDES, (1, 2, 3))
}


def _then(attempt: Attempt, *steps: str) -> str:
    return ",".join([*attempt.steps, *steps])


def _cell(attempt: Attempt, row: int, column: int, chosen: int | None) -> Data:
    """What tapping there does."""
    keep = {"at": "" if chosen is None else chosen + 1, "steps": _then(attempt)}
    if port := MARGIN.get((row, column)):
        step = f"shift {port}"
        return {
            "shift": port[0],
            "label": ANYONES[step].label,
            "at": "",
            "steps": _then(attempt, step),
        }
    if not (0 < row < 4 and 0 < column < 4):
        return {}
    place = 3 * (row - 1) + column - 1
    if (
        chosen is not None
        and (step := "swap {} {}".format(*sorted((chosen + 1, place + 1)))) in ANYONES
    ):
        swapped = {"at": place + 1, "steps": _then(attempt, step)}
        return {"swap": True, "tile": place + 1, "label": ANYONES[step].label} | swapped
    label = f"Tile {place + 1}: {drawing.tile_in_words(attempt.tiles[place])}"
    return keep | {
        "tile": place + 1,
        "label": label,
        "chosen": place == chosen,
        "at": "" if place == chosen else place + 1,
    }


def _tools(view: View, attempt: Attempt, chosen: int | None) -> Data:
    if chosen is None:
        return {}
    has_token = view.me and view.me.stock[box.BRUTE_FORCE] and not attempt.forced
    can_force = has_token and attempt.tiles[chosen] != grid.SKULL
    return {
        **{way: _then(attempt, f"rotate {chosen + 1} {way}") for way in WAYS},
        "force": _then(attempt, f"force {chosen + 1}") if can_force else "",
    }


def _talent(attempt: Attempt, chosen: int | None) -> Data:
    """A short list is shown whole. Of a long one, only those that move the chosen tile."""
    uses = own(attempt.talent_left)
    return {
        "text": TALENTS[attempt.talent].text,
        "used": not uses,
        "uses": [
            {"label": each.label, "steps": _then(attempt, step)}
            for step, each in uses.items()
            if len(uses) <= 3 or chosen in each.places
        ],
    }


@lru_cache(maxsize=64)
def _solutions(
    components: box.Box,
    code: str,
    tiles: grid.Tiles,
    talent: str,
    upgrades: tuple[str, ...],
    may_force: bool,
) -> dict[tuple[str, ...], tuple[str, ...]]:
    """Kept, since an open page asks again whenever anything happens."""
    card = components.network[code]
    found = hacking.solutions(tiles, talent, card, upgrades)
    return found or (hacking.by_brute_force(tiles, talent, card, upgrades) if may_force else {})


def _hint(view: View, attempt: Attempt, stack: int, upgrades: Sequence[str]) -> list[Data]:
    code = view.state.stacks[stack][0]
    may_force = bool(view.me and view.me.stock[box.BRUTE_FORCE] and not attempt.forced)
    found = _solutions(
        view.box, code, attempt.tiles, attempt.talent_left, tuple(upgrades), may_force
    )
    return [
        {
            "hacks": in_a_list(hacks),
            "more": len([it for it in steps if it not in hacking.FORCING]),
            "forces": steps[:1] and steps[0] in hacking.FORCING,
            "steps": _then(attempt, *steps),
        }
        for hacks, steps in found.items()
        # Not one that another beats in as few steps.
        if not any({*hacks} < {*it} and len(found[it]) <= len(steps) for it in found)
    ]


@shown("hack", Per.SEAT)
def hack(view: View) -> Data:
    """The grid after some `steps`, against the card of one `stack`. It may ask for a `hint`."""
    play, me, query = view.play, view.me, view.look.query
    stack, chosen = view.number("stack", 2) or 0, view.number("at", 9)
    attempt = Attempt(tuple(view.state.tiles), play.talent(me) if me else "")
    # The real grid may have changed under a private try, and the skull with it.
    with suppress(box.Illegal):
        for step in filter(None, query.get("steps", "").split(",")):
            attempt.take(step)
    card, upgrades = play.target(stack), play.upgrades(me) if me else [*box.UPGRADES[box.INFLUENCE]]
    hacks, hints = (
        hacking.completed(attempt.tiles, card, upgrades),
        view.look.scene.setting(table.HINTS),
    )
    why_not = view.why_not(turn.hack)
    return board.target(view, stack, attempt.tiles, upgrades) | {
        "stacks": [{"number": each + 1, "name": play.target(each).name} for each in (0, 1)],
        "found": ",".join(view.state.tiles),
        "at": "" if chosen is None else chosen + 1,
        "steps": attempt.steps,
        "so_far": _then(attempt),
        "back": ",".join(attempt.steps[:-1]),
        "said": attempt.said,
        "manipulations": attempt.manipulations,
        "cost": attempt.cost,
        "forced": attempt.forced,
        "cells": [_cell(attempt, row, column, chosen) for row in range(5) for column in range(5)],
        "tools": _tools(view, attempt, chosen),
        "talent": _talent(attempt, chosen) if me else None,
        "hacks": hacks,
        "gains": bits(reward for each in hacks for reward in card.rewards[each]),
        "hints": bool(hints),
        "hint": _hint(view, attempt, stack, upgrades) if hints and "hint" in query else None,
        "why_not": why_not,
        "can_cycle": not view.why_not(turn.cycle),
        "payment": None if why_not else view.payment(Price.any(attempt.cost)),
        "step": view.step,
    }
