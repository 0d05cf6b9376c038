"""How the cost grows with the turns played and with the seats, and how long a rehearsal takes."""

import json
import queue
import subprocess
import sys
import time
import timeit
import tracemalloc
from collections import defaultdict
from statistics import median

from tests.servers import ROOT, Server


def measure(folder):
    server = Server(folder)
    server.run("audit")
    started = time.monotonic()
    assert json.loads(server.run("rehearse", "--json").stdout)["errors"] == 0
    yield "A rehearsal of 8 turns", f"{time.monotonic() - started:.0f} s"
    env = server.env | {"DJANGO_SETTINGS_MODULE": "megagame.settings"}
    command = [sys.executable, "-m", __name__]
    yield from json.loads(subprocess.check_output(command, env=env, cwd=ROOT))


def every_page(game):
    from megagame.core.kit.audiences import Viewer
    from megagame.core.kit.registry import system_for
    from megagame.core.live.renderer import Renderer
    from megagame.core.live.screens import Screen
    from megagame.core.models import Seat

    page_for, renderer = system_for(game).page_for, Renderer(game.pk)
    screens = [Screen(page_for(s.role), Viewer.at(s)) for s in Seat.objects.filter(game=game)]
    renderer.refresh(screens)
    return lambda: renderer.refresh(screens)


def by_turn():
    """Each command with the rendering that follows it, weighted as in turn 1.

    A shared machine's speed drifts, so each is timed against fixed work done straight after.
    """
    from megagame.core.bots import rehearsal
    from megagame.core.journal import engine
    from megagame.core.models import Seat
    from megagame.core.packs import games

    game, costs, turn = games.create(seed=1), defaultdict(lambda: defaultdict(list)), [1]
    push = every_page(game)

    def yardstick():
        return str(Seat.objects.filter(game=game).query)

    def give(seat, name, fields, key):
        push()
        started = time.perf_counter()
        engine.give(seat, name, fields, key)
        push()
        took = time.perf_counter() - started
        costs[len(turn)][name].append(took / min(timeit.repeat(yardstick, number=3, repeat=3)))

    rehearsal.play(game, 9, lambda: turn.append(1), give)
    both = {name: len(costs[1][name]) for name in costs[1].keys() & costs[8].keys()}
    first, eighth = (sum(n * median(costs[t][name]) for name, n in both.items()) for t in (1, 8))
    yield "A command in turn 8, over turn 1", f"{eighth / first:.2f} times"


def by_seats():
    """Making a game and drawing every page, with runners added for ten times the seats."""
    from megagame.core.packs import games, sources

    cells = games.read(games.DEFAULT_SYSTEM).cells
    runner = next(row for row in cells["roster"] if row["role"] == "runner")
    costs = []
    for more in (0, 41 * 9):
        extras = [runner | {"code": f"X{n}", "name": f"Extra {n}"} for n in range(more)]
        papers = sources.as_papers("Big", cells | {"roster": cells["roster"] + extras})
        started = time.perf_counter()
        game = games.create(pack=games.read(games.DEFAULT_SYSTEM, papers))
        made = time.perf_counter()
        every_page(game)
        drawn = time.perf_counter()
        tracemalloc.start()
        kept = every_page(game)
        memory = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        del kept
        costs.append((made - started, drawn - made, memory))
    for what, few, many in zip(
        ("set-up, s", "drawing every page, s", "their memory, MB"), *costs, strict=True
    ):
        yield f"41 and 410 seats: {what}", f"{few:.1f}, {many:.1f}: {many / few:.1f} times"


if __name__ == "__main__":
    from megagame.core.bots import worker

    worker.start(queue.Queue())
    print(json.dumps([*by_turn(), *by_seats()]))
