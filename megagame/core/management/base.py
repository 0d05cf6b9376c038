from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.serializers.base import DeserializationError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from megagame.core.kit.tags import which
from megagame.core.models import Game
from megagame.core.packs import games, library, sources
from megagame.core.transactions import spilling
from megagame.decks.files import Papers
from megagame.decks.formats import encodings
from megagame.decks.models import Pack
from megagame.decks.sheet import BadPack


def find_game(game_id: str) -> Game:
    if game := Game.objects.filter(pk=game_id).first():
        return game
    known = "; ".join(f"{each.pk} ({each.name}: {which(each)})" for each in Game.objects.all()[:20])
    raise CommandError(
        f"There is no game {game_id}. {f'There are: {known}.' if known else ''}".strip()
    )


def find_pack(path: Path | None, system: str | None = None) -> tuple[str, Papers]:
    """A path, a demo's name, an id in the library or the demo; and the rules to read it by."""
    if path and not path.exists() and str(path) in games.demos():
        return games.demos()[str(path)][0], sources.opened(games.demo_pack(str(path)))
    if path and not path.exists() and (kept := Pack.objects.filter(pk=path).first()):
        return system or library.system_of(kept), library.papers_of(kept)
    papers = sources.opened(path or games.demo_pack(system or games.DEFAULT_SYSTEM))
    return system or games.recognised(papers), papers


def find_encoding(name: str) -> str:
    try:
        return encodings.named(name) if name else ""
    except (LookupError, ValueError):
        raise CommandError(
            f"There is no encoding {name}. Try {', '.join(encodings.OFFERED)}."
        ) from None


def _has_migrations_to_run() -> bool:
    """Even with none, `migrate` builds every model afresh, which is slow and takes memory."""
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


class GameCommand(BaseCommand):
    """Works on an empty data folder, and beside a running server."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        with FileLock(settings.DATA / "migrate.lock"):
            if _has_migrations_to_run():
                # To add a column to the journal, SQLite copies all of it.
                with spilling():
                    call_command("migrate", verbosity=0, skip_checks=True)
        try:
            return super().execute(*args, **options)
        except (BadPack, DeserializationError) as error:
            raise CommandError(error) from None
