"""What a web process does in the background for as long as it serves."""

import asyncio
import gc
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from channels.db import DatabaseSyncToAsync, database_sync_to_async
from django.conf import settings
from django.db.models import Min
from kombu.exceptions import OperationalError

from megagame.core import backups, discord, health, pruning, readiness, wall
from megagame.core.bots import live as bots
from megagame.core.live import rooms, wake
from megagame.core.models import Clock, Game, Pass, Pulse
from megagame.core.recording import topic
from megagame.core.tasks import act_on_due, post_to_discord
from megagame.core.transactions import UNUSABLE
from megagame.core.vitals import vitals

logger = logging.getLogger(__name__)

TICK = 0.25
WORKER_GRACE_MS = 1500
POST_GRACE_MS = 3000
ROLL_CALL = 2
CONNECTED_FOR_MS = 5000


async def lifespan(
    scope: dict[str, Any],
    receive: Callable[[], Awaitable[dict[str, Any]]],
    send: Callable[[dict[str, Any]], Awaitable[None]],
) -> None:
    await receive()
    vitals.watching = True
    # Or each full collection would stop to walk all that has been imported.
    gc.collect()
    gc.freeze()
    gc.set_threshold(5000)
    await keep_heartbeat()
    jobs = [
        every(TICK, stay_awake),
        every(1, keep_heartbeat),
        # Seldom enough that one rarely competes with the drawing of the phase that called for it.
        every(5, keep_backups),
        every(1, hand_over_posts),
        every(pruning.EVERY_SECONDS, in_own_thread(pruning.Pruner().step)),
        wake.listen(rooms.wake),
        every(TICK, hand_over_deadlines),
        every(TICK, in_own_thread(bots.play)),
        every(TICK, notice_changes),
        every(ROLL_CALL, call_the_roll),
    ]
    if settings.REDIS_URL:
        jobs += [every(2, sound_redis), every(TICK, cover_for_worker), every(1, cover_posts)]
    tasks = [asyncio.create_task(job) for job in jobs]
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for task in tasks:
        task.cancel()
    await send({"type": "lifespan.shutdown.complete"})


async def every(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await job()
        except UNUSABLE:
            # The heartbeat looks into it, and says so once.
            vitals.in_doubt = True
        except Exception:
            logger.exception("A background job failed, and will be tried again")
            await asyncio.sleep(2)


def in_own_thread(job: Callable[..., Any]) -> Callable[..., Awaitable[Any]]:
    """So that a broker that hangs, or a long command, delays nothing but itself."""
    return DatabaseSyncToAsync(job, thread_sensitive=False, executor=ThreadPoolExecutor(1))


def overdue_by() -> int:
    first = Game.objects.aggregate(first=Min("wake_at"))["first"]
    return -1 if first is None else wall.now() - first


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


@in_own_thread
def keep_backups() -> None:
    """Here rather than in the worker, whose data folder may be on another machine."""
    for game in Game.objects.filter(backup_due=True):
        if Game.objects.filter(pk=game.pk, backup_due=True).update(backup_due=False):
            try:
                backups.keep_latest(game)
                Pulse.objects.filter(name=readiness.BACKUP_FAILED).delete()
            except OSError as error:
                logger.warning("A backup couldn't be written: %s", error)
                readiness.beat(readiness.BACKUP_FAILED)


@in_own_thread
def hand_over_posts() -> None:
    if discord.due().exists():
        with suppress(OperationalError):
            post_to_discord.apply_async(expires=5)


@in_own_thread
def cover_posts() -> None:
    if discord.due().filter(posts__at__lt=wall.now() - POST_GRACE_MS).exists():
        discord.deliver()


@in_own_thread
def sound_redis() -> None:
    from redis import Redis, RedisError

    with suppress(RedisError), Redis.from_url(settings.REDIS_URL, socket_timeout=2) as client:
        client.ping()
        readiness.beat("redis")


@database_sync_to_async
def entry_counts(game_ids: list[str]) -> dict[str, int]:
    return dict(Game.objects.filter(pk__in=game_ids).values_list("pk", "entries"))


async def notice_changes() -> None:
    """Catches what no message announced: Redis was down, or another program wrote."""
    if open_rooms := dict(rooms.rooms):
        counts = await entry_counts(list(open_rooms))
        for game_id, room in open_rooms.items():
            if counts.get(game_id) != room.renderer.seen:
                room.wake()


@in_own_thread
def mark_connected(pass_ids: list[str | None]) -> None:
    Pass.objects.filter(pk__in=pass_ids).update(connected_until=wall.now() + CONNECTED_FOR_MS)


async def call_the_roll() -> None:
    """Presence goes through the database, so that every process sees every other's sockets."""
    if open_rooms := list(rooms.rooms.values()):
        try:
            await mark_connected([screen.pass_id for room in open_rooms for screen in room.screens])
        finally:
            for room in open_rooms:
                room.wake(topic(Pass))
