"""A process that rehearses in a database of its own, in memory. No real game is in reach."""

import gc
import os
from multiprocessing.queues import Queue
from typing import TYPE_CHECKING

import django
from django.conf import settings
from django.db import connection

if TYPE_CHECKING:
    from django.db.models import Model

    from megagame.core.bots.rehearsal import Rehearsed
    from megagame.decks.files import Papers

_progress: "list[Queue[int]]" = []


def start(progress: "Queue[int]") -> None:
    os.environ.pop("REDIS_URL", None)
    settings.DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
    django.setup()
    from megagame.core.journal import scratch

    # Migrating would take seconds.
    connection.ensure_connection()
    connection.connection.executescript(scratch.schema())
    gc.freeze()
    gc.set_threshold(20_000)
    _progress.append(progress)


def rehearse(
    system: str, papers: "Papers", files: "list[Model]", turns: int, players: int, seed: int
) -> "Rehearsed":
    # These need Django to be set up.
    from megagame.core.bots import rehearsal
    from megagame.core.packs import games
    from megagame.core.transactions import rolled_back

    with rolled_back():
        for each in files:
            each.save()
        game = games.create(system, pack=games.read(system, papers), seed=seed)
        return rehearsal.play(game, turns, lambda: _progress[0].put(1), players=players)
