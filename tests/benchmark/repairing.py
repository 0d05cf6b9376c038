"""What Control's previews and repairs cost at the end of a game, and what a player feels."""

import json
import random
import re
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import median

from tests.benchmark.timing import timed
from tests.servers import ROOT, Server

PREVIEWS = 40


def measure(folder):
    server = Server(folder)
    seats = server.new_game("--seed", 1)
    control, player = (
        next(each for each in seats.values() if each.role == role) for role in ("control", "ceo")
    )
    env = server.env | {"DJANGO_SETTINGS_MODULE": "megagame.settings"}
    command = [sys.executable, "-m", __name__, control.game]
    log = json.loads(subprocess.check_output(command, env=env, cwd=ROOT))
    rng = random.Random(1)
    with server:
        control.do("journal.undo", entry=log[0]["id"])
        control.do("clock.pause")

        def preview(entries):
            for entry in rng.sample(entries, PREVIEWS):
                yield lambda pk=entry["id"]: control.get(f"lookups/undoing/?entry={pk}")

        def repair(name, **fields):
            done.append(control.do(name, **fields))

        done, first = [], next(each for each in reversed(log) if each["command"] == "clock.advance")
        for what, jobs in {
            "Nothing": [lambda: time.sleep(3)],
            "Previewing an undo from turn 8": preview([e for e in log if e["turn"] == 8]),
            "Previewing an undo from any turn": preview(log),
            "Previewing the whole demo pack": [pack_preview(server)] * 5,
            "Rewinding 8 turns": [lambda: repair("journal.rewind", to=first["id"])],
            "Undoing that": [lambda: repair("journal.undo", entry=done[-1], together=9999)],
        }.items():
            yield what, felt(server, player, jobs)
    assert server.run("audit").returncode == 0


def pack_preview(server):
    def post(path, page, **form):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
        return server.http.post(path, data={"csrfmiddlewaretoken": token}, **form)

    post(server.organiser_path, server.http.get(server.organiser_path))
    desk = server.http.get("/organiser/")
    book = server.http.get("/organiser/template/running-hot/demo/").content
    upload = re.search(r"/organiser/upload/[^/]+/", desk.text)[0]
    path = post(upload, desk, files={"files": ("pack.xlsx", book)}).headers["location"]
    return lambda: server.http.get(path).raise_for_status()


def felt(server, player, jobs):
    """By turns, a player taps and the write lock is asked for, until the jobs are done."""
    path = server.folder / "data" / "megagame.sqlite3"
    taps, locks = [], []
    bank = player.choice("credits.pay", "to", "The bank")
    too_much = {"to": bank, "amount": 1_000_000}
    with ThreadPoolExecutor(1) as pool, closing(sqlite3.connect(path, 60)) as database:
        work = pool.submit(lambda: [timed(job) for job in jobs])
        while not work.done():
            # Refused, so that it changes nothing that is previewed; but it is locked and saved.
            taps.append(timed(lambda: player.post("credits.pay", **too_much)))
            time.sleep(0.05)
            locks.append(timed(lambda: database.executescript("BEGIN IMMEDIATE; ROLLBACK")))
            time.sleep(0.05)
    spans = {"takes": work.result(), "a tap": taps, "the lock": locks}
    return "; ".join(f"{k} {median(ms):.0f} ms, at most {max(ms):.0f}" for k, ms in spans.items())


if __name__ == "__main__":
    import django

    django.setup()
    from megagame.core.bots import rehearsal
    from megagame.core.models import Entry, Game

    rehearsal.play(Game.objects.get(pk=sys.argv[1]), 8)
    print(json.dumps(list(Entry.objects.values("id", "turn", "command"))))
