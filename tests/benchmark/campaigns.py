"""Fan Council with 30 factions, 3,000 hexes and 3,000 units, over HTTP."""

import random
import re
import time
from pathlib import Path
from statistics import median

import httpx

from megagame.systems.fan_council.rules import hexes
from tests.benchmark.timing import beside, timed
from tests.fan_council import sectors
from tests.servers import Server, heard

FACTIONS, TURNS = 30, 40


def large_pack(folder, columns=60, rows=50, units_each=100):
    factions = [
        {
            "code": f"F{n}",
            "name": f"Realm {n}",
            "technology": "clan" if n % 3 else "inner_sphere",
            "rp": 500,
            "permanent_mp": 9000,
        }
        for n in range(FACTIONS)
    ]
    places, units = sectors.sector(factions, columns, rows, units_each)
    roster = [{"name": f"Leader {it['code']}", "faction": it["code"]} for it in factions]
    folder.mkdir()
    return sectors.write(folder, factions=factions, roster=roster, hexes=places, units=units)


def give_orders(player, rng, owners):
    """Every stack moves, and some spies are sent. Returns how long each took to save."""
    record, took = player.get("state/")["panels"]["record"], []
    home = [code for code, owner in owners.items() if owner == record["faction"]["code"]]
    orders = [{"kind": "garrison", "hex": it} for it in rng.sample([*owners], 5)]
    for stack in record["stacks"]:
        near = [it for it in home if hexes.distance(it, stack["code"]) == 1]
        units = [it["code"] for it in stack["units"]]
        orders += [
            {"kind": "move", "units": units, "path": it} for it in rng.sample(near, bool(near))
        ]
    for order in orders:
        took.append(timed(lambda order=order: player.post("campaign.order", **order)))
    player.do("campaign.submit")
    return took


def owners_in(player):
    return {code: it[1] for code, it in player.get("lookups/chart/")["hexes"].items()}


def process(control):
    """From the deadline to the reports."""

    def wait():
        control.advance()
        while control.post("campaign.release", anyway=True).status_code != 200:
            time.sleep(0.1)

    return timed(wait)


def map_load(server, player):
    """The bytes of the page, its chart and the map's own scripts, as they are sent."""
    with httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False) as browser:
        page = browser.get(player.path)
        paths = [f"{page.url}lookup/chart/", "/static/js/fan_council/hexes.js"]
        paths += re.findall(r'(?:src|href)="(/static/[^"#]+)"', page.text)
        answers = [page, *map(browser.get, paths)]
    return sum(it.num_bytes_downloaded for it in answers)


def peak_memory(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) // 1024


def measure(folder):
    rng = random.Random(1)
    with Server(folder) as server:
        demo, other = (server.new_game("--system", it) for it in ("fan-council", "verge"))
        other = next(it for it in other.values() if it.role == "control")
        demo["GM"].do("clock.start")
        owners = owners_in(demo["GM"])
        small = median(
            ms for it in demo.values() if it.role == "player" for ms in give_orders(it, rng, owners)
        )
        yield "Saving an order in the demo", f"{small:.0f} ms"

        seats = server.new_game("--system", "fan-council", "--pack", large_pack(folder / "pack"))
        control, players = seats.pop("GM"), [*seats.values()]
        control.do("clock.start")
        owners = owners_in(control)
        yield (
            "The map's first load, with its page",
            f"{map_load(server, players[0]) / 1000:.0f} KB",
        )
        with players[0].socket() as live:
            heard(live, "panel-clock")
            control.do("campaign.amend", thing="hex", code="3025", cells=["status=biohazard"])
            yield (
                "Pushed for a change to one hex",
                f"{len(heard(live, 'panel-overlay')) / 1000:.1f} KB",
            )
        for turn in range(1, TURNS + 1):
            is_timed = turn in (1, TURNS)
            # In between, they take it in turns, so that the history grows.
            giving = players if is_timed else players[turn % 5 :: 5]
            saves = [ms for it in giving for ms in give_orders(it, rng, owners)]
            took, held = beside(other, lambda: process(control))
            control.advance()
            closing, held_then = beside(other, lambda: timed(control.advance))
            if is_timed:
                yield f"Turn {turn}: saving one of {len(saves)} orders", f"{median(saves):.0f} ms"
                yield f"Turn {turn}: processing", f"{took / 1000:.1f} s"
                yield f"Turn {turn}: another game's slowest tap meanwhile", f"{held:.0f} ms"
                yield f"Turn {turn}: closing it and opening the next", f"{closing:.0f} ms"
                yield f"Turn {turn}: another game's slowest tap meanwhile", f"{held_then:.0f} ms"
        yield "The server's peak memory", f"{peak_memory(server)} MB"
