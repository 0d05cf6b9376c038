import hashlib
import json
import multiprocessing
from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db.models import Model
from tqdm import tqdm

from megagame.core.bots import worker
from megagame.core.bots.rehearsal import Rehearsed
from megagame.core.journal.backups.format import FILES
from megagame.core.kit.registry import system_named
from megagame.core.kit.words import count
from megagame.core.management.base import GameCommand, find_game, find_pack
from megagame.core.packs import games as making
from megagame.core.packs import sources
from megagame.decks.files import Papers
from megagame.decks.pack import CheckedPack
from megagame.decks.sheet import BadPack

MOST_AT_ONCE = 8


class Command(GameCommand):
    help = "Have bots play whole games, away from the real ones, and report on the pack's balance."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--system", choices=settings.RULE_SYSTEMS)
        parser.add_argument("--turns", type=int, help="8, or all of a game that ends by itself")
        parser.add_argument("--players", type=int, default=0, help="in a board game")
        parser.add_argument("--games", type=int, default=1)
        parser.add_argument("--seed", type=int, default=1, help="each further game adds 1")
        decks = parser.add_mutually_exclusive_group()
        decks.add_argument("--pack", type=Path, help="as for new_game; the demo by default")
        decks.add_argument("--decks-of", metavar="ID", help="a game whose pack to use")
        parser.add_argument(
            "--report",
            type=Path,
            help="default, for several games: balance.html in the data folder",
        )
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(
        self, turns: int | None, games: int, seed: int, report: Path | None, **options: Any
    ) -> None:
        if not (turns is None or 1 <= turns <= 50) or not 1 <= games <= 1000:
            raise CommandError("A rehearsal is of 1 to 1,000 games, each of 1 to 50 turns.")
        if report and (report.is_dir() or not report.parent.is_dir()):
            raise CommandError(f"The report can't be written to {report}.")
        system, papers = _pack(options["pack"], options["decks_of"], options["system"])
        if (bots := system_named(system).bots) is None:
            raise CommandError(f"{system_named(system).label} has no bots.")
        if (players := options["players"]) and not (bots.players and 1 <= players <= 5):
            raise CommandError("--players is for a board game, and goes from 1 to 5.")
        turns = turns or bots.turns
        if problems := making.try_out(system, pack := making.read(system, papers)):
            raise BadPack(problems)

        play = partial(worker.rehearse, system, papers, _files_of(pack), turns, players)
        played = _play(play, turns, range(seed, seed + games), options["as_json"])
        tallies = [each.tallies for each in played]
        result = {
            "turns": max(map(len, tallies)),
            "games": games,
            **bots.totals(tallies),
            "unused_commands": sorted(set.intersection(*(each.unused for each in played))),
            "errors": sum(each.errors for each in played),
            "digest": hashlib.sha256("".join(each.digest for each in played).encode()).hexdigest(),
        }
        if report := report or (
            settings.DATA / "balance.html" if games > 1 or bots.charts else None
        ):
            report.write_text(bots.report(tallies), encoding="utf-8")
            result["report"] = str(report)

        if options["as_json"]:
            self.stdout.write(json.dumps(result))
        else:
            for name, value in result.items():
                shown = ", ".join(value) or "none" if isinstance(value, list) else value
                self.stdout.write(f"{name.replace('_', ' ').capitalize():22}{shown}")
        if errors := sum(each.errors for each in played):
            faults = [fault for each in played for fault in each.faults]
            raise CommandError(
                "\n".join([f"There was trouble: {count(errors, 'error')}.", *faults])
            )


def _pack(path: Path | None, game_id: str | None, system: str | None) -> tuple[str, Papers]:
    if game_id:
        game = find_game(game_id)
        return game.system, sources.as_papers(game.name, sources.of(game))
    return find_pack(path, system)


def _files_of(pack: CheckedPack) -> list[Model]:
    cells = json.dumps(pack.cells)
    return [
        row
        for it in FILES.values()
        for row in it.model._default_manager.filter(pk__in=it.ids.findall(cells))
    ]


def _play(
    play: Callable[[int], Rehearsed], turns: int, seeds: range, quiet: bool
) -> list[Rehearsed]:
    context = multiprocessing.get_context("spawn")
    progress, at_once = context.Queue(), min(len(seeds), MOST_AT_ONCE, context.cpu_count())
    with (
        ProcessPoolExecutor(at_once, context, partial(worker.start, progress)) as pool,
        tqdm(total=turns * len(seeds), unit="turn", disable=quiet) as bar,
    ):
        playing = [pool.submit(play, seed) for seed in seeds]
        while wait(playing, timeout=0.2).not_done or not progress.empty():
            while not progress.empty():
                bar.update(progress.get())
        # A game may end sooner, at its own last turn.
        bar.total = bar.n
        return [each.result() for each in playing]
