"""A private copy of a game, in memory, on which to try a write and see what it would do.

Nothing tried there takes a lock or reaches the disk, so a preview holds up nobody.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import QuerySet

from megagame.core.models import Entry, Game, GameRow, Line, Pass
from megagame.core.models.recording import batches
from megagame.core.transactions import snapshot
from megagame.decks.models import Document, Picture

IN_MEMORY = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}


@contextmanager
def _empty() -> Iterator[DatabaseWrapper]:
    settings = connections.configure_settings({DEFAULT_DB_ALIAS: dict(IN_MEMORY)})
    database = DatabaseWrapper(settings[DEFAULT_DB_ALIAS])
    database.connect()
    # Django never closes a database that is in memory.
    with closing(database.connection):
        yield database


@contextmanager
def _instead(database: DatabaseWrapper) -> Iterator[None]:
    """For this thread alone."""
    real, connections[DEFAULT_DB_ALIAS] = connections[DEFAULT_DB_ALIAS], database
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = real


@cache
def schema() -> str:
    with _empty() as database, _instead(database), database.schema_editor(True) as editor:
        for model in apps.get_models():
            editor.create_model(model)
    return "\n".join(editor.collected_sql)


def _copy(rows: QuerySet[Any], to: DatabaseWrapper) -> None:
    """Column for column: building a model for each row would take ten times as long."""
    meta = rows.model._meta
    columns = [to.ops.quote_name(field.column) for field in meta.concrete_fields]
    insert = (
        f"INSERT INTO {meta.db_table} ({', '.join(columns)}) "
        f"VALUES ({', '.join('?' * len(columns))})"
    )
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(*rows.order_by().values_list().query.sql_with_params())
        to.connection.executemany(insert, cursor)


def _tables(game_id: str, journal_from: int | None) -> Iterator[QuerySet[Any]]:
    state = (each for each in apps.get_models() if issubclass(each, GameRow))
    yield from (model.objects.filter(game=game_id) for model in state)
    yield Pass.objects.filter(game=game_id)
    if journal_from is not None:
        since = Entry.objects.filter(game=game_id, number__gte=journal_from)
        yield since
        yield Line.objects.filter(entry__in=since)
        # And the earlier entries that any of those has undone.
        undone = {pk for flips in since.values_list("flips", flat=True) for pk in flips}
        for some in batches([*undone]):
            yield Entry.objects.filter(pk__in=some, number__lt=journal_from)


@contextmanager
def copy_of(game_id: str | None, journal_from: int | None = None) -> Iterator[None]:
    """Inside, the database holds just this game, or none. What is written there is thrown away."""
    with _empty() as database:
        # Its organiser isn't copied, and an undo checks links for itself.
        database.connection.executescript(f"PRAGMA foreign_keys=OFF; {schema()}")
        games = []
        # A pack's cells are checked against these, by id alone.
        for model in (Picture, Document):
            insert = f"INSERT INTO {model._meta.db_table} VALUES (?, x'')"
            database.connection.executemany(insert, model.objects.values_list("pk"))
        if game_id:
            with snapshot():
                games = [Game.objects.get(pk=game_id)]
                for rows in _tables(game_id, journal_from):
                    _copy(rows, database)
        # Never committed, so nothing is told that a game has changed.
        with _instead(database), transaction.atomic():
            Game.objects.bulk_create(games)
            yield
            transaction.set_rollback(True)
