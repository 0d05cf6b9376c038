"""Making a game takes longer than most tests do, so one is made and then copied in for each."""

import shutil

from django.core.cache import cache
from django.db import connection

from megagame.core.bots import live
from megagame.core.journal.backups import folder
from megagame.core.journal.backups.format import fields_of, tables
from megagame.core.models import Game
from megagame.core.packs import games

_made = {}


def create(system, pack, **options):
    if Game.objects.exists():
        return games.create(system, pack=pack, **options)
    files = [(each.name, each.read_bytes()) for each in sorted(pack.iterdir())]
    if (key := repr([system, files, options])) not in _made:
        game = games.create(system, pack=pack, **options)
        _made[key] = _copy_of_everything()
        return game
    _put_back(_made[key])
    game = Game.objects.get()
    # These go by the ids of the game and its seats.
    cache.clear()
    live._troupes.clear()
    live._leases.clear()
    shutil.rmtree(folder.of(game.pk), ignore_errors=True)
    return game


def _copy_of_everything():
    copied = {}
    with connection.cursor() as cursor:
        for model in (Game, *tables().values()):
            columns = [connection.ops.quote_name(each.column) for each in fields_of(model)]
            table, names = model._meta.db_table, ", ".join(columns)
            order = "rowid" if connection.vendor == "sqlite" else "ctid"
            cursor.execute(f"SELECT {names} FROM {table} ORDER BY {order}")
            if rows := cursor.fetchall():
                places = ", ".join(["%s"] * len(columns))
                copied[f"INSERT INTO {table} ({names}) VALUES ({places})"] = rows
    return copied


def _put_back(copied):
    with connection.cursor() as cursor:
        for insert, rows in copied.items():
            cursor.executemany(insert, rows)
