"""A pack's checked rows, as components."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from megagame.core.kit.sheets import Base, Cells, Sheet
from megagame.systems.metrorunner import sheets
from megagame.systems.metrorunner.rules import box
from megagame.systems.metrorunner.rules.hacking import CORE
from megagame.systems.metrorunner.rules.wording import unwritten

# A row with its blank cells put back.
Filled = dict[str, Any]


def unbox(pack: Base) -> box.Box:
    def rows(sheet: Sheet) -> list[Filled]:
        blank: Cells = dict.fromkeys(sheet.columns, "")
        return [blank | each for each in pack.get(sheet.name, ())]

    spaces = sorted(rows(sheets.SPACES), key=lambda it: it["space"])
    return box.Box(
        loops={
            side: [_space(it) for it in spaces if it["side"] == side]
            for side in (box.SMALL, box.LARGE)
        },
        tracks={
            name: _track([it for it in rows(sheets.STEPS) if it["track"] == name])
            for name in box.TRACKS
        },
        boards={it["colour"]: _board(it) for it in rows(sheets.BOARDS)},
        jobs={it["code"]: _job(it) for it in rows(sheets.JOBS)},
        contracts={
            it["code"]: box.Contract(it["name"], it["spaces"], it["points"])
            for it in rows(sheets.CONTRACTS)
        },
        tiles=[it["paths"] for it in rows(sheets.TILES)],
        network={it["code"]: _target(it) for it in rows(sheets.NETWORK)},
        characters={
            it["code"]: box.Character(it["name"], it["manipulation"], it["text"])
            for it in rows(sheets.CHARACTERS)
        },
        rogue_cards={it["code"]: _rogue_card(it) for it in rows(sheets.ROGUE_CARDS)},
    )


def _space(row: Filled) -> box.Space:
    districts = tuple(filter(None, (row["district"], row["borders"])))
    cube = (row["cube"] or row["district"]) if row["action"] == box.COLLECT_ASSETS else ""
    return box.Space(districts, row["action"], cube)


def _track(rows: Sequence[Filled]) -> box.Track:
    printed = {it["step"]: it["points"] for it in rows}
    steps = [printed.get(step, "") for step in range(max(printed) + 1)]
    # A step with no points scores those of the one before.
    points = accumulate(steps, lambda before, here: before if here == "" else here, initial=0)
    in_order = sorted(rows, key=lambda it: it["step"])
    return box.Track(
        [*points][1:],
        {it["upgrade"]: it["step"] for it in in_order if it["upgrade"]},
        next(it["step"] for it in in_order if it["ends_game"] == "yes"),
    )


def _board(row: Filled) -> box.Board:
    bonuses = tuple(unwritten(row[f"slot_{slot + 1}"]) for slot in range(box.SLOTS))
    return box.Board(row["name"], unwritten(row["cubes"]), bonuses)


def _job(row: Filled) -> box.Job:
    return box.Job(
        code=row["code"],
        name=row["name"],
        district=row["district"],
        cost=unwritten(row["cost"]),
        rewards=unwritten(row["rewards"]),
        advances=unwritten(row["advances"]),
        ability=box.Ability(*row["ability"].split()) if row["ability"] else None,
        points=row["points"] or 0,
        starting=row["starting"] == "yes",
        text=row["text"],
    )


def _target(row: Filled) -> box.Target:
    start, end = row["core"].split()
    placings = (each.partition(" in ") for each in unwritten(row["places"]))
    return box.Target(
        row["name"],
        (start, end),
        {each: row[each] for each in (box.ALPHA, box.BETA)},
        {each: unwritten(row[f"{each}_reward"]) for each in (CORE, box.ALPHA, box.BETA)},
        tuple((cube, district) for cube, _, district in placings),
    )


def _rogue_card(row: Filled) -> box.RogueCard:
    left, right = (
        box.Side(unwritten(row[side]), unwritten(row[f"{side}_advances"]))
        for side in ("left", "right")
    )
    return box.RogueCard(row["name"], unwritten(row["moves"]), left, right)
