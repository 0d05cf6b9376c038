from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from megagame.core.journal import backups
from megagame.core.journal.backups import opening
from megagame.core.management.base import GameCommand
from megagame.core.models import Entry


class Command(GameCommand):
    help = "Restore the games in a backup, beside any that are here."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, help="the zip, or the file or folder unpacked from it"
        )
        parser.add_argument(
            "--replace",
            action="store_true",
            help="if a game is already here, back it up and replace it",
        )

    def handle(self, file: Path, replace: bool, **_: Any) -> None:
        try:
            with opening.find(file).open("rb") as stream:
                games = backups.restore(stream, replace)
        except OSError as error:
            raise CommandError(f"{file} can't be read: {error.strerror}.") from None
        except backups.BadBackup as error:
            raise CommandError(
                str(error).replace("choose to replace it", "add --replace")
            ) from None
        for game in games:
            self.stdout.write(f"Restored {game.name} ({game.pk}). Its badges' codes still work.")
            self.stdout.write(Entry.objects.get(game=game, number=game.entries).summary)
