"""Running Hot in turn 8, at 41 and 410 seats, beside release 0.1.0 on the very same game."""

import asyncio
import json
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from statistics import median

import httpx
import uvloop

from tests.benchmark import large
from tests.benchmark.pushing import open_all
from tests.benchmark.timing import beside, timed
from tests.servers import ROOT, Remote, Server

RELEASE = "17debfe"
# What it needs that today's app doesn't.
ITS_OWN = ("markdown",)
TAPS = 30
# It runs on either release's code, and leaves the game in turn 8's last phase.
REHEARSE = """
import django
django.setup()
from megagame.core.bots import rehearsal
from megagame.core.models import Game
rehearsal.play(Game.objects.get(), 8)
"""


class Released(Server):
    def __init__(self, folder, code):
        path = f"{code}:{code / 'libraries'}"
        super().__init__(folder, (sys.executable, str(code / "manage.py")), PYTHONPATH=path)

    def ports(self):
        return ("--port", self.port)


def check_out(code):
    code.mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", code], input=archive, check=True)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", code / "libraries"]
    subprocess.run([*pip, *ITS_OWN], check=True, capture_output=True)
    return code


def played(folder, code, pack):
    """A backup of eight turns of bots' play, and its seats."""
    folder.mkdir()
    server = Released(folder, code)
    made = json.loads(server.run("new_game", "--json", "--seed", 24, "--pack", pack).stdout)
    env = server.env | {"DJANGO_SETTINGS_MODULE": "megagame.settings"}
    subprocess.run([sys.executable, "-c", REHEARSE], env=env, cwd=code, capture_output=True)
    server.run("backup", folder / "played.zip").check_returncode()
    return folder / "played.zip", made


def has(message, panel):
    return f'id="panel-{panel}"' in message or f'"{panel}":' in message


class Pages:
    """Every seat's own page, open on its first tab, and all that each is sent."""

    def __init__(self, sockets):
        self.sockets, self.heard = sockets, [[] for _ in sockets]
        self.tasks = [asyncio.create_task(self._listen(n)) for n in range(len(sockets))]

    async def _listen(self, n):
        async for text in self.sockets[n]:
            self.heard[n].append((time.perf_counter(), text))

    async def settle(self, quiet=1.0):
        while True:
            before = sum(map(len, self.heard))
            await asyncio.sleep(quiet)
            if sum(map(len, self.heard)) == before:
                return

    async def after(self, action, panel, pages):
        """Milliseconds from starting it until the last of these has that panel."""
        for each in self.heard:
            each.clear()
        started = time.perf_counter()
        await asyncio.to_thread(action)
        times = []
        for n in pages:
            while not (got := [at for at, text in self.heard[n] if has(text, panel)]):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            times.append(got[0])
        return 1000 * (max(times) - started)

    async def close(self):
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*(each.close() for each in self.sockets))


async def live(server, seats):
    control, everyone = seats[0], range(len(seats))
    pages = Pages(await open_all([(each, server.port) for each in seats]))
    await pages.settle(3)
    clock = control.state["clock"]
    moment = {"turn": clock["turn"], "phase": clock["phase"]}
    turn = await pages.after(lambda: control.do("clock.advance", **moment), "clock", everyone)
    await pages.settle(6)
    runners = [each for each in seats if each.role == "runner"]
    taps, sizes = [], []
    for n in range(TAPS):
        payer, payee = runners[n % 10], runners[(n + 1) % 10]
        pay = partial(payer.do, "credits.pay", to=payee.purse, amount=1)
        taps.append(await pages.after(pay, "board", [0]))
        await pages.settle(0.6)
        sizes.append(sum(len(text.encode()) for _, text in pages.heard[0]))
    await pages.close()
    return {
        "A new turn reaches every page, ms": turn,
        "A tap reaches Control, median ms": median(taps),
        "Pushed to Control for it, KB": median(sizes) / 1000,
    }


def figures(server, backup, made):
    server.folder.mkdir()
    server.run("restore", backup).check_returncode()
    seats = [Remote(server, made["game"], each) for each in made["seats"]]
    other = next(it for it in server.new_game("--system", "verge").values() if it.role == "control")
    control = seats[0]
    with ExitStack() as stack:
        stack.enter_context(server).http.timeout = 600
        finish = control.get("lookups/log/?text=finished")["entries"][0]
        control.do("journal.undo", entry=finish["id"])
        control.post("clock.resume")
        control.do("clock.extend", seconds=600)
        found = uvloop.run(live(server, seats))
        control.do("clock.pause")
        browser = stack.enter_context(
            httpx.Client(base_url=server.url, timeout=60, trust_env=False)
        )
        page = browser.get(control.path, follow_redirects=True).raise_for_status()
        found["Control's page, KB"] = len(page.content) / 1000
        start = control.choices("journal.rewind", "to")[-1]["value"]
        done = []
        for what, job in {
            "Rewinding to the start": lambda: done.append(control.do("journal.rewind", to=start)),
            "Undoing that": lambda: control.do("journal.undo", entry=done[0], together=9999),
            "A reset": lambda: control.do("game.reset"),
            "restore --replace": lambda: server.run(
                "restore", "--replace", backup
            ).check_returncode(),
        }.items():
            if "restore" in what:
                job()
            found[f"{what}, ms"], found[f"{what}: another game's slowest tap, ms"] = beside(
                other, lambda job=job: timed(job)
            )
    assert server.run("audit").returncode == 0
    return found


def measure(folder):
    code = check_out(folder / "released")
    packs = {41: code / "fixtures/running-hot", 410: large.running_hot(folder / "pack", code)}
    for seats, pack in packs.items():
        game = played(folder / f"played-{seats}", code, pack)
        then = figures(Released(folder / f"then-{seats}", code), *game)
        now = figures(Server(folder / f"now-{seats}"), *game)
        for what in now:
            ratio = f"{now[what]:.1f}, from {then[what]:.1f}: {then[what] / now[what]:.1f} times"
            yield f"{seats} seats: {what}", ratio
