"""Metrorunner's demo set, played by its bots on the rules alone."""

import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import median

import django

GAMES = 400
# The set was tuned on seeds below this.
FIRST_SEED = 2_000_000


def one_game(players, seed):
    from megagame.systems.metrorunner.bots import report
    from tests.metrorunner.tabletop import play_out

    return report.outcome(*play_out(players, seed))


def luckiest(games, by):
    from megagame.systems.metrorunner.bots import report

    shares = report.shares(games, by)
    return (
        f"{min(shares.values()):.2f} to {max(shares.values()):.2f} ({max(shares, key=shares.get)})"
    )


def measure(folder, games=GAMES, first_seed=FIRST_SEED):
    os.environ.update(DJANGO_SETTINGS_MODULE="megagame.settings", MEGAGAME_DATA=str(folder))
    django.setup()
    seeds, together = range(first_seed, first_seed + games), []
    with ProcessPoolExecutor(initializer=django.setup) as pool:
        for players in range(1, 6):
            played = list(pool.map(one_game, [players] * games, seeds, chunksize=10))
            rounds = [each["rounds"] for each in played]
            endings = Counter(each["ending"] for each in played)
            what = f"Metrorunner for {players}, {games} games:"
            yield f"{what} rounds", f"{min(rounds)} to {max(rounds)}, median {median(rounds)}"
            yield f"{what} endings", ", ".join(f"{n} {it}" for it, n in sorted(endings.items()))
            yield f"{what} median winning score", median(each["best"] for each in played)
            for by in ("seat", "character", "colour") if players > 1 else ():
                yield f"{what} share of wins by {by}", luckiest(played, by)
            together += played if players > 1 else []
    yield "Metrorunner for 2 to 5: share of wins by character", luckiest(together, "character")
