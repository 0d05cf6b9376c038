import os
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from celery import Celery, signals
from django.conf import settings
from django.db import close_old_connections

if TYPE_CHECKING:
    from redis import Redis

MOST_WAITING = 20

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "megagame.settings")

app = Celery("megagame")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["megagame.core.server"])
app.set_default()


@signals.task_prerun.connect
def check_the_connection(task: Any, **_: Any) -> None:
    """As Django does for each request, so that a connection is kept until it is dead."""
    if not task.request.is_eager:
        close_old_connections()


@signals.after_task_publish.connect
def drop_the_oldest_tasks(**_: Any) -> None:
    """Only a worker drops expired tasks, so with none up they would fill Redis.

    Each task only says to look at the database, so a newer one does the work of an older.
    """
    from redis import RedisError

    with suppress(RedisError):
        _broker().ltrim(app.conf.task_default_queue, 0, MOST_WAITING - 1)


@cache
def _broker() -> "Redis":
    from redis import Redis

    return Redis.from_url(settings.REDIS_URL, socket_timeout=2, socket_connect_timeout=2)
