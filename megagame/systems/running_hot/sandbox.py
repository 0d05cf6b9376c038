"""A run for trying one card. Control plays both sides from the run's desk."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from facilities.models import Facility
from facilities.settings import NO_DIRECTING
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Scene
from megagame.core.kit.sheets import Base, Cells, name_key
from megagame.core.kit.system import Sandbox
from megagame.parts.cards.models import Copy
from megagame.running_hot_base.cards import EQUIPMENT, is_trap
from megagame.running_hot_base.lingo import SKILLS, SUITS, lingo_in
from megagame.running_hot_base.roles import RUNNER
from runs import equipment
from runs.models import Run

# No pack's own row is likely to have this code.
TRIED = "ON TRIAL"
PRACTICE = """
teams: code | name | kind | credits
CORP | Practice Corp | corporation | 40
GANG | Practice Gang | gang

roster: code | name | role | team | credits | brawn | hack | body
GUARD | Security | security | CORP
ONE | Bruiser | runner | GANG | 20 | 3 | 1 | 6
TWO | Hacker | runner | GANG | 20 | 1 | 3 | 4
THREE | Talker | runner | GANG | 20 | 1 | 1 | 5

facility_types: code | name | cost | storage
PRACTICE | Practice | 10 | 3

protection: code | name | kind | challenge | consequence
GATE | Practice Gate | physical | Brawn (3) | 1 Wound, 1 Tag
WALL | Practice Wall | cyber | Hack (3) | 1 Alert. End the Run

equipment: code | name | category | effect
GLOVES | Practice Gloves | permanent | +1 Brawn

technologies: code | name | stored_in
WIDGET | Practice Widget | SITE; ANNEX

holdings: holder | card
ONE | GLOVES
TWO | GLOVES
"""


def _practice() -> dict[str, list[Cells]]:
    rows: dict[str, list[Cells]] = {}
    for block in PRACTICE.strip().split("\n\n"):
        sheet, _, table = block.partition(": ")
        columns, *lines = (line.split(" | ") for line in table.splitlines())
        rows[sheet] = [dict(zip(columns, line, strict=False)) for line in lines]
    return rows


def _named_by(real: Base, tried: Cells) -> Iterator[tuple[str, Cells]]:
    """The rows that its text may name, and those that theirs may. Later versions count too."""
    left = [
        (it, row)
        for it in ("protection", "equipment", "facility_types")
        for row in real.get(it, ())
    ]
    left, naming = [each for each in left if each[1]["name"] != tried["name"]], [tried]
    while naming:
        text = name_key(" ".join(str(cell) for row in naming for cell in row.values()))
        found = [
            each for each in left if name_key(str(each[1]["name"])).rstrip("0123456789 ") in text
        ]
        yield from found
        left, naming = [each for each in left if each not in found], [row for _, row in found]


def pack(real: Base, sheet: str, cells: Cells) -> Base:
    rows, tried = _practice(), {**cells, "code": TRIED}
    rows |= {each.name: [*real[each.name]] for each in (SKILLS, SUITS) if each.name in real}
    for runner, level in zip(rows["roster"][1:], (1, 1, 3), strict=True):
        runner |= {each: level for each in lingo_in(real).skills if each not in runner}
    for name, row in _named_by(real, cells):
        rows[name].append(row)
    if sheet == "technologies":
        placing = ("tree", "prerequisites", "facility_type", "starting")
        tried = {name: cell for name, cell in tried.items() if name not in placing} | {
            "stored_in": "SITE"
        }
    rows[sheet].append(tried)
    if sheet == "equipment":
        rows["holdings"] += ({"holder": each, "card": TRIED} for each in ("ONE", "CORP"))
    # A card that sends the runners back, or copies another, needs one before it.
    looks_back = re.search(
        r"back|previous|start|reveal|copy",
        f"{cells.get('plays_as')} {cells.get('consequence')}",
        re.IGNORECASE,
    )
    stack = f"{'GATE; ' * bool(looks_back)}{TRIED}; WALL" if sheet == "protection" else "GATE; WALL"
    site: Cells = {"owner": "CORP", "type": "PRACTICE"}
    rows["facilities"] = [
        site | {"code": "SITE", "name": f"Sandbox run: {cells['name']}"[:80], "protection": stack},
        site | {"code": "ANNEX", "name": "The Annex"},
    ]
    return rows | {"settings": [*real.get("settings", ())]}


def opening(scene: Scene) -> Iterator[tuple[str, Mapping[str, Any]]]:
    game = scene.game
    site = Facility.objects.get(game=game, code="SITE").pk
    for copy in Copy.objects.filter(game=game, card__kind=EQUIPMENT).exclude(holder__owner=""):
        if copy.holder.kind == RUNNER and equipment.is_permanent(copy.card):
            yield "run.equip", {"card": copy.pk}
        elif copy.holder.kind != RUNNER and is_trap(copy.card):
            yield "research.store_copy", {"copy": copy.pk, "facility": site}
    yield "facility.budget", {"facility": site, "amount": 30}
    if not scene.setting(NO_DIRECTING):
        yield "facility.direct", {"facility": site}
    leader, *others = Seat.objects.filter(game=game, role=RUNNER)
    yield "run.form", {"runner": leader.pk}
    run = Run.objects.get(game=game).pk
    yield from (("run.join", {"run": run, "runner": each.pk}) for each in others)
    yield "run.declare", {"run": run, "facility": site}
    # Every runner has chosen, so the run then begins by itself.
    yield "clock.advance", {"turn": 1, "phase": "setup"}


SANDBOX = Sandbox(["protection", "equipment", "technologies"], pack, opening)
