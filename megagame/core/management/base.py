from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from filelock import FileLock

from megagame.decks.sheet import BadPack


class GameCommand(BaseCommand):
    """Works on an empty data folder, and beside a running server."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        with FileLock(settings.DATA / "migrate.lock"):
            call_command("migrate", verbosity=0, skip_checks=True)
        try:
            return super().execute(*args, **options)
        except BadPack as error:
            raise CommandError(error) from None
