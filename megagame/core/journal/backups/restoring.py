"""Putting a backup's games into the database."""

import tempfile
from contextlib import ExitStack
from datetime import UTC, datetime
from typing import IO

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.db import IntegrityError, OperationalError, connection, transaction
from django.utils.timesince import timesince

from megagame.core.journal import engine, outage, upgrades
from megagame.core.journal.backups import deleting, folder, links
from megagame.core.journal.backups.format import FILES, BadBackup, fields_of
from megagame.core.journal.backups.reading import Backup, Dumped, ModelClass, Rows
from megagame.core.kit.panel import ALWAYS_WATCHED
from megagame.core.kit.scene import Act
from megagame.core.models import Game, Pass, recording
from megagame.core.transactions import locked, spilling


def restore(file: IO[bytes], replace: bool = False) -> list[Game]:
    """Every game in the file, or none. A game that was running comes back paused."""
    try:
        with tempfile.TemporaryFile(dir=settings.DATA) as spool:
            backup = Backup(file, spool)
            if not backup.games:
                raise BadBackup("There are no games in that backup.")
            here = Game.objects.filter(pk__in=[each.game.pk for each in backup.games])
            return _restore_all(backup, _set_aside(list(here.order_by("pk")), replace))
    except BadBackup:
        raise
    except (OSError, OperationalError) as error:
        raise BadBackup(f"The game couldn't be written, so nothing was changed: {error}") from None
    except Exception as error:
        # The game's own rules run on its rows, and may fail in any way on wrong ones.
        raise BadBackup(
            f"That backup doesn't hang together, so nothing was changed: {str(error)[:200]}"
        ) from error


def _set_aside(here: list[Game], replace: bool) -> list[Game]:
    if here and not replace:
        raise BadBackup(f"{here[0].name} is already here. To go back, choose to replace it.")
    for game in here:
        folder.keep(game)
    return here


def _restore_all(backup: Backup, set_aside: list[Game]) -> list[Game]:
    with spilling(), ExitStack() as locks:
        here = {each.pk: locks.enter_context(locked(each.pk)) for each in set_aside}
        for game in set_aside:
            if here[game.pk].entries != game.entries:
                folder.keep(here[game.pk])
        with transaction.atomic():
            games = [_restore(backup, each, here.get(each.game.pk)) for each in backup.games]
            _check_links()
    return games


def _restore(backup: Backup, dumped: Dumped, present: Game | None) -> Game:
    game = dumped.game
    game.organiser = User.objects.filter(username=dumped.organiser).first()
    # Numbers only rise, so that open pages notice, and the newest backup always sorts last.
    game.entries = max(game.entries, folder.highest_number(game.pk))
    links_here = links.Links.of(game, list(Pass.objects.filter(game=game)))
    if present:
        game.entries = max(game.entries, present.entries)
        deleting.empty(present)
    game.save(force_insert=not present, force_update=bool(present))
    for model, rows in backup.batches(dumped):
        _insert(model, rows)

    upgrades.upgrade(apps, game.pk, since=backup.format)
    outage.stop_time(game, backup.at)
    act = Act(game, None)
    act.reshape()

    def perform() -> str:
        links.settle(act, links_here, links.Links.of(game, dumped.passes))
        # So that every open page is drawn afresh.
        recording.current().topics.update(ALWAYS_WATCHED)
        return outage.pause(act, _what_was_lost(act, backup.at))

    engine.journalled(act, "game.restore", perform)
    return game


def _what_was_lost(act: Act, at: int) -> str:
    then, now = (datetime.fromtimestamp(each / 1000, UTC) for each in (at, act.real_time))
    if then > now:
        # One of the two computers' clocks is wrong.
        age = f"at {then:%H:%M} UTC on {then.day} {then:%B %Y}"
    elif (now - then).total_seconds() < 60:
        age = "less than a minute earlier"
    else:
        age = f"{timesince(then, now)} earlier".replace("\N{NO-BREAK SPACE}", " ")
    return (
        f"The game has been restored from a backup made {age}, in {act.moment}. "
        "Anything played after that is gone."
    )


# These are plain SQL because the write lock is held: the ORM takes ten times as long.


def _insert(model: ModelClass, rows: Rows) -> None:
    columns = [connection.ops.quote_name(str(each.column)) for each in fields_of(model)]
    places = ", ".join(["%s"] * len(columns))
    sql = f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES ({places})"
    is_shared = any(model is each.model for each in FILES.values())
    with connection.cursor() as cursor:
        cursor.executemany(f"{sql} ON CONFLICT DO NOTHING" if is_shared else sql, rows)


def _check_links() -> None:
    if connection.vendor != "sqlite":
        connection.check_constraints()
        return
    # Django's own check would fetch every broken link, and there could be millions.
    with connection.cursor() as cursor:
        if broken := cursor.execute("PRAGMA foreign_key_check").fetchone():
            raise IntegrityError(f"a row of {broken[0]} needs one of {broken[2]} that is missing.")
