"""How long 5,000 cards take to import, and in how much memory."""

import csv
import json
import os
import random
import re
import subprocess
import time
from itertools import chain, islice, repeat
from statistics import median
from threading import Event, Thread

import httpx
from openpyxl import Workbook
from openpyxl.styles import PatternFill

from tests.benchmark.timing import beside
from tests.servers import ROOT, Server

CARDS = 5000


def deck():
    """The demo's texts, joined in threes, so that hardly any two are worded alike."""
    with (ROOT / "fixtures/running-hot/protection.csv").open(encoding="utf-8-sig") as file:
        demo = list(csv.DictReader(file))
    rng, texts = random.Random(1), ("challenge", "consequence", "charge_consequence")
    challenges = [card["challenge"] for card in demo]
    effects = [card[name].rstrip(".") for card in demo for name in texts[1:] if card[name]]
    yield ["code", "name", "kind", "cost", "charge_cost", *texts]
    for n in range(CARDS):
        picked = [rng.choice(challenges), *(". ".join(rng.sample(effects, 3)) for _ in range(2))]
        varied = ("".join(str(rng.randint(1, 20)) if c.isdigit() else c for c in t) for t in picked)
        yield [f"X{n}", f"Card {n}", rng.choice(["physical", "cyber"]), n % 9, n % 3, *varied]


def time_and_memory(server, *args):
    started = time.monotonic()
    process = subprocess.Popen(
        [*server.program, *map(str, args)], env=server.env, stdout=subprocess.PIPE
    )
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    assert (status, len(json.loads(output)["cards"])) == (0, CARDS)
    return f"{time.monotonic() - started:.1f} s, {usage.ru_maxrss // 1024} MB"


def with_a_styled_last_column(path):
    book = Workbook()
    for number, row in zip(range(1, 3001), chain(islice(deck(), 40), repeat([])), strict=False):
        book.active.append(row)
        book.active.cell(number, 16384).fill = PatternFill("solid", fgColor="FFFF00")
    book.save(path)
    return path


def previewed(organiser, file, player):
    """From the page, while a player in another game pays ten times a second."""
    taps, done = [], Event()

    def tap():
        bank = player.choice("credits.pay", "to", "The bank")
        while not done.wait(0.11):
            started = time.monotonic()
            player.do("credits.pay", to=bank, amount=1)
            taps.append(1000 * (time.monotonic() - started))

    (tapping := Thread(target=tap)).start()
    time.sleep(3)
    idle, started = median(taps), time.monotonic()
    taps.clear()
    action = re.search(r'action="(/organiser/upload/.*?)"', organiser.get("/organiser/").text)[1]
    token = {"csrfmiddlewaretoken": organiser.cookies["megagame_csrf"]}
    page = organiser.post(action, data=token, files={"files": (file.name, file.read_bytes())})
    while "<progress" in page.text:
        time.sleep(1)
        page = organiser.get(page.url)
    took = time.monotonic() - started
    done.set()
    tapping.join()
    assert "No problems" in page.text
    tapped = f"{median(taps):.0f} ms (at most {max(taps):.0f})"
    return f"{took:.1f} s; a tap took {tapped}, against {idle:.0f} before"


def measure(folder):
    with (folder / "deck.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(deck())
    book = Workbook()
    for row in deck():
        book.active.append(row)
    book.save(folder / "deck.xlsx")

    server = Server(folder)
    for name in ("deck.csv", "deck.xlsx"):
        game = server.new_game()["Game Control"].game
        for label, options in [
            ("checked", ["--check"]),
            ("imported", ["--game", game]),
            ("again", ["--game", game]),
        ]:
            yield (
                f"{CARDS:,} cards in {name}, {label}",
                time_and_memory(server, "import_deck", folder / name, "--json", *options),
            )

    with (
        server,
        httpx.Client(
            base_url=server.url, follow_redirects=True, trust_env=False, timeout=60
        ) as host,
    ):
        link = re.search(r"/organiser/link/\w+/", server.run("organiser").stdout)[0]
        host.get(link)
        host.post(link, data={"csrfmiddlewaretoken": host.cookies["megagame_csrf"]})
        seats = server.new_game()
        player, control = (
            next(it for it in seats.values() if it.role == "ceo"),
            seats["Game Control"],
        )
        control.do(
            "tracker.adjust", holder=player.purse, tracker="credits", delta=5000, reason="Taps"
        )
        for file in (
            folder / "deck.csv",
            folder / "deck.xlsx",
            with_a_styled_last_column(folder / "styled.xlsx"),
        ):
            yield f"{file.name}, previewed on the page", previewed(host, file, player)
        into = ("import_deck", folder / "deck.csv", "--game", control.game)
        _, held = beside(control, lambda: server.run(*into).check_returncode())
        yield "deck.csv, imported into a game: its slowest tap meanwhile", f"{held:.0f} ms"
