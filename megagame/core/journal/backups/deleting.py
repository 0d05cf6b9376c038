"""Deleting a game, which is backed up first."""

from pathlib import Path

from django.db import connection

from megagame.core.journal import wake
from megagame.core.journal.backups import folder
from megagame.core.journal.backups.format import tables
from megagame.core.kit.errors import Refused
from megagame.core.kit.scene import Scene
from megagame.core.models import Entry, Game, Guild, Hall, Line, Pass, recording
from megagame.core.transactions import locked, spilling


def delete(game: Game) -> Path:
    """It returns the backup, and raises OSError, having deleted nothing, if there can be none."""
    check_stopped(game)
    if Guild.objects.filter(game=game).exclude(aim=Guild.Aim.PREVIEW).exists():
        raise Refused(f"{game.name} has a Discord server. Take that down, or disconnect it, first.")
    backup, game_id = folder.keep(game), game.pk
    with spilling(), locked(game_id) as now:
        check_stopped(now)
        if now.entries != game.entries:
            backup = folder.keep(now)
        _remove(now)
    wake.publish(game_id)
    return backup


def erase(game: Game) -> None:
    """With no backup."""
    with locked(game.pk) as now:
        _remove(now)
    wake.publish(game.pk)


def _remove(game: Game) -> None:
    empty(game)
    Hall.objects.filter(game=game).delete()
    with recording.record():
        game.delete()


def check_stopped(game: Game) -> None:
    if Scene(game).ticking:
        raise Refused(f"The clock of {game.name} is running. Pause or finish the game first.")


def empty(game: Game) -> None:
    """Its own row stays, and with it what is outside a backup, such as its webhook.

    It is plain SQL because the write lock is held: the ORM takes ten times as long.
    """
    with connection.cursor() as cursor:
        entries = f"SELECT id FROM {Entry._meta.db_table} WHERE game_id = %s"
        cursor.execute(
            f"DELETE FROM {Line._meta.db_table} WHERE entry_id IN ({entries})", [game.pk]
        )
        for model in tables().values():
            if model not in (Line, Pass):
                cursor.execute(f"DELETE FROM {model._meta.db_table} WHERE game_id = %s", [game.pk])
