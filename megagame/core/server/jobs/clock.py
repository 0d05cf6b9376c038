"""Keeping time: heartbeats and deadlines."""

import logging

from django.db.models import Min
from kombu.exceptions import OperationalError

from megagame.core import realtime
from megagame.core.live import rooms
from megagame.core.models import Clock, Game
from megagame.core.models.recording import topic
from megagame.core.server import health
from megagame.core.server.jobs.running import in_own_thread
from megagame.core.server.tasks import act_on_due
from megagame.core.vitals import vitals

logger = logging.getLogger(__name__)

WORKER_GRACE_MS = 1500


def overdue_by() -> int:
    first = Game.objects.aggregate(first=Min("wake_at"))["first"]
    return -1 if first is None else realtime.now() - first


@in_own_thread
def hand_over_deadlines() -> None:
    """Without Redis, Celery runs the task here and now."""
    if overdue_by() >= 0:
        try:
            act_on_due.apply_async(expires=5)
        except OperationalError as error:
            logger.warning("The Celery broker isn't answering: %s", error)


@in_own_thread
def cover_for_worker() -> None:
    if overdue_by() > WORKER_GRACE_MS:
        act_on_due()


beat = in_own_thread(health.keep_heartbeat)
forget_the_future = in_own_thread(health.forget_the_future)


async def stay_awake() -> None:
    if vitals.tick():
        await forget_the_future()


async def keep_heartbeat() -> None:
    could_not = vitals.cannot_save
    await beat()
    if vitals.cannot_save != could_not:
        for room in rooms.rooms.values():
            room.wake(topic(Clock))
