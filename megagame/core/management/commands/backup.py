from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django.core.management import CommandError

from megagame.core.journal import backups
from megagame.core.journal.backups.format import MB, MOST_UNPACKED
from megagame.core.kit.words import count
from megagame.core.management.base import GameCommand, find_game
from megagame.core.models import Game


class Command(GameCommand):
    help = "Write every game, or one, to a file. It holds every secret and every seat's link."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--game", dest="game_id", metavar="ID")

    def handle(self, file: Path, game_id: str | None, **_: Any) -> None:
        games = [find_game(game_id)] if game_id else list(Game.objects.all())
        try:
            backups.save(file, games)
        except OSError as error:
            raise CommandError(f"{file} can't be written: {error.strerror}.") from None
        with ZipFile(file) as archive:
            if archive.getinfo(backups.MEMBER).file_size > MOST_UNPACKED:
                raise CommandError(
                    f"{file} unpacks to over {MOST_UNPACKED // MB} MB, which is too much to "
                    "restore. Back the games up one at a time, with --game."
                )
        self.stdout.write(f"Backed up {count(len(games), 'game')} to {file}.")
