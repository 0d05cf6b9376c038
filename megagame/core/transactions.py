"""One writer to a game at a time, and readers who never see half a command."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import InterfaceError, OperationalError, connection, transaction

from megagame.core.models import Game

# The database's own trouble, and no fault of whatever met it.
UNUSABLE = (OperationalError, InterfaceError)
# 80 MB, which is seven whole games.
MOST_DIRTY_PAGES = 20_000

# SQLite has one writer anyway. Queueing here is fair; its own busy-wait is not.
_sqlite_writer = threading.RLock()
_reading = ContextVar("reading", default=False)


@contextmanager
def locked(game_id: str) -> Iterator[Game]:
    if connection.vendor == "sqlite":
        with _sqlite_writer, transaction.atomic():
            yield Game.objects.get(pk=game_id)
    else:
        with transaction.atomic():
            yield Game.objects.select_for_update(no_key=True).get(pk=game_id)


@contextmanager
def snapshot() -> Iterator[None]:
    """Read many tables as of one moment. `atomic` would take SQLite's write lock for this."""
    if connection.in_atomic_block or _reading.get():
        yield
        return
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        token = _reading.set(True)
        try:
            yield
        finally:
            _reading.reset(token)
            cursor.execute("ROLLBACK")


@contextmanager
def rolled_back() -> Iterator[None]:
    """Whatever is done inside is taken back."""
    with transaction.atomic():
        try:
            yield
        finally:
            transaction.set_rollback(True)


@contextmanager
def spilling() -> Iterator[None]:
    """Let SQLite write a huge transaction out as it goes, rather than hold it all in memory.

    Spilling is unsafe only where a savepoint is rolled back and the rest is then committed.
    So any failure inside must roll back everything.
    """
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA cache_spill={MOST_DIRTY_PAGES}")
        try:
            yield
        finally:
            cursor.execute("PRAGMA cache_spill=OFF")
