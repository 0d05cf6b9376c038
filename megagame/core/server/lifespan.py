"""What a web process does in the background for as long as it serves."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings

from megagame.core.access import letters
from megagame.core.bots import live as bots
from megagame.core.journal import wake
from megagame.core.live import rooms
from megagame.core.server import pruning, warming
from megagame.core.server.jobs.backups import keep_backups
from megagame.core.server.jobs.clock import (
    cover_for_worker,
    hand_over_deadlines,
    keep_heartbeat,
    stay_awake,
)
from megagame.core.server.jobs.outside import (
    cover_posts,
    hand_over_posts,
    keep_guilds,
    send_mail,
    sound_redis,
)
from megagame.core.server.jobs.pages import call_the_roll, notice_changes
from megagame.core.server.jobs.running import every, in_own_thread
from megagame.core.vitals import vitals

TICK = 0.25
ROLL_CALL = 2


async def lifespan(
    scope: dict[str, Any],
    receive: Callable[[], Awaitable[dict[str, Any]]],
    send: Callable[[dict[str, Any]], Awaitable[None]],
) -> None:
    await receive()
    vitals.watching = True
    warming.settle()
    await keep_heartbeat()
    jobs = [
        every(TICK, stay_awake),
        every(1, keep_heartbeat),
        # Seldom enough that one rarely competes with the drawing of the phase that called for it.
        every(5, keep_backups),
        every(1, hand_over_posts),
        every(1, keep_guilds),
        every(pruning.EVERY_SECONDS, in_own_thread(pruning.Pruner().step)),
        wake.listen(rooms.wake),
        every(TICK, hand_over_deadlines),
        every(TICK, in_own_thread(bots.play)),
        every(TICK, notice_changes),
        every(ROLL_CALL, call_the_roll),
    ]
    if settings.REDIS_URL:
        jobs += [every(2, sound_redis), every(TICK, cover_for_worker), every(1, cover_posts)]
    if letters.can_be_sent():
        jobs.append(every(1, send_mail))
    tasks = [asyncio.create_task(job) for job in jobs]
    await send({"type": "lifespan.startup.complete"})
    await receive()
    for task in tasks:
        task.cancel()
    await send({"type": "lifespan.shutdown.complete"})
