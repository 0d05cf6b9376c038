"""How long 5,000 cards take to import, and in how much memory."""

import csv
import json
import os
import random
import subprocess
import time

from openpyxl import Workbook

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


def timed(server, *args):
    started = time.monotonic()
    process = subprocess.Popen(
        [*server.program, *map(str, args)], env=server.env, stdout=subprocess.PIPE
    )
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    assert (status, len(json.loads(output)["cards"])) == (0, CARDS)
    return f"{time.monotonic() - started:.1f} s, {usage.ru_maxrss // 1024} MB"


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
                timed(server, "import_deck", folder / name, "--json", *options),
            )
