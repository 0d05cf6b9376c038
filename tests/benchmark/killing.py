"""Kills the server at random moments, among bots' moves, previews and repairs."""

import random
import sqlite3
import subprocess
import sys
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx

from tests.servers import ROOT, Server
from tests.serving.organiser import FormRefused, Organiser

KILLS = 200
LONGEST_LIFE = 4
DEMO = sorted((ROOT / "fixtures" / "running-hot").glob("*.csv"))
BAD_CARD = "BAD,A motion with no resolutions"


def big_deck(folder, *more):
    """1,000 cards, each new or changed: more than SQLite's cache holds."""
    cards = (f"X{n},Motion {n},{uuid.uuid4().hex * 6},Yes,No" for n in range(1000))
    file = folder / "agendas.csv"
    file.write_text("\n".join(["code,name,text,resolution_1,resolution_2", *cards, *more]))
    return file


class Hall:
    def __init__(self, server, seats):
        self.server, self.organiser = server, Organiser(server)
        self.control, self.runner = seats["Game Control"], seats["Magpie"]
        # What the server has acknowledged: entries by id, and edited rows by their new text.
        self.entries, self.edits = [self.control.do("clock.start")], []
        self.done, self.lost, self.failed_audits = Counter(), set(), 0

    def give(self, command, **fields):
        answer = self.control.post(command, **fields)
        if answer.status_code not in (400, 409):
            self.entries.append(answer.raise_for_status().json()["entry"])
            self.done["repairs"] += 1

    def repair(self):
        entry, clock = random.choice(self.entries[-10:]), self.control.state["clock"]
        match random.choices(["adjust", "undo", "advance", "back", "rewind"], [4, 4, 2, 1, 1])[0]:
            case "adjust":
                credits = {"holder": self.runner.purse, "tracker": "credits"}
                self.give("tracker.adjust", **credits, delta=1, reason="So")
            case "undo":
                self.control.get(f"lookups/undoing/?entry={entry}")
                self.done["previews"] += 1
                self.give("journal.undo", entry=entry, together=5)
            case "advance":
                self.give("clock.advance", turn=clock["turn"], phase=clock["phase"])
            case "back":
                self.give("clock.step_back")
            case "rewind":
                if points := self.control.choices("journal.rewind", "to"):
                    self.give("journal.rewind", to=random.choice(points[:3])["value"])
        if not self.control.state["clock"]["running"]:
            self.give("clock.resume")
            self.give("clock.start")

    def organise(self):
        workshop = f"/organiser/game/{self.control.game}/"
        match random.choice(["preview", "bad import", "edit"]):
            case "preview":
                self.organiser.upload("/organiser/", DEMO)
                self.done["previews"] += 1
            case "bad import":
                preview = self.organiser.upload(workshop, [big_deck(self.server.folder, BAD_CARD)])
                self.done["previews"] += 1
                self.give("pack.import", upload=preview.url.path.split("/")[-2])
            case "edit":
                form = self.organiser.open(f"{workshop}roster/").follow("Magpie")
                # An undo can change the row while its form is open.
                with suppress(FormRefused):
                    form.press("Save", briefing=(text := uuid.uuid4().hex))
                    self.edits.append(text)
                    self.done["repairs"] += 1

    def keep_on(self, work):
        with suppress(httpx.TransportError):
            while True:
                work()
                time.sleep(random.uniform(0, 0.3))

    def hear(self, bots):
        for line in bots.stdout:
            self.entries.append(line.strip())
            self.done["bots' moves"] += 1

    def play_until_killed(self, bots):
        with ThreadPoolExecutor(3) as pool:
            jobs = [pool.submit(self.keep_on, work) for work in (self.repair, self.organise)]
            jobs.append(pool.submit(self.hear, bots))
            try:
                time.sleep(random.uniform(0, LONGEST_LIFE))
            finally:
                self.server.kill()
                # They read the database. Closing it last would tidy the log, and hide a bad one.
                bots.kill()
            for job in jobs:
                job.result()

    def look_for_losses(self):
        with closing(sqlite3.connect(self.server.folder / "data" / "megagame.sqlite3")) as database:
            journal = {pk for (pk,) in database.execute("SELECT id FROM core_entry")}
            edits = database.execute("SELECT changes FROM core_entry WHERE command = 'pack.import'")
            edited = "".join(changes for (changes,) in edits)
            assert database.execute("PRAGMA quick_check").fetchone() == ("ok",)
        self.lost |= set(self.entries) - journal
        self.lost |= {text for text in self.edits if text not in edited}

    def bots(self):
        command = [
            sys.executable,
            "-m",
            "tests.benchmark.tapping",
            self.control.game,
            self.server.url,
        ]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        return subprocess.Popen(command, env=self.server.env, cwd=ROOT, **pipes)


def kill_often(server, kills):
    seats = server.new_game("--seed", 1)
    with server:
        hall = Hall(server, seats)
        for life in range(kills + 1):
            with hall.bots() as bots:
                try:
                    if life:
                        server.start()
                    print(file=bots.stdin, flush=True)
                    hall.failed_audits += bots.stdout.readline() != "audited\n"
                    hall.look_for_losses()
                    if life < kills:
                        hall.play_until_killed(bots)
                finally:
                    bots.kill()
    return hall


def measure(folder):
    hall = kill_often(Server(folder), KILLS)
    yield f"{KILLS} kills: acknowledged", ", ".join(f"{n} {what}" for what, n in hall.done.items())
    yield f"{KILLS} kills: lost", len(hall.lost)
    yield f"{KILLS} kills: audits failed", hall.failed_audits
    assert (hall.lost, hall.failed_audits) == (set(), 0)
