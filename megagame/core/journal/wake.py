"""Tells every web process that a game has changed.

The message carries no data. A process reads what changed from the journal, so a lost message
costs a moment (the ticker notices) and never a stale page.
"""

import asyncio
import logging
from collections.abc import Callable

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings

from megagame.core.ids import new_id

logger = logging.getLogger(__name__)

GROUP = "games"
PATIENCE = 0.5
PROCESS = new_id()


# In a web process: its event loop, and how to wake its own rooms.
_here: list[tuple[asyncio.AbstractEventLoop, Callable[[str], None]]] = []


def publish(game_id: str) -> None:
    """A web process wakes its own rooms directly, and doesn't wait for Redis."""
    for loop, wake in _here:
        loop.call_soon_threadsafe(wake, game_id)
        if settings.REDIS_URL:
            asyncio.run_coroutine_threadsafe(_send(game_id), loop)
    if settings.REDIS_URL and not _here:
        async_to_sync(_send)(game_id)


async def _send(game_id: str) -> None:
    # Imported late, here and below: it takes 5 MB that a hall laptop has no use for.
    from redis import RedisError

    try:
        async with asyncio.timeout(PATIENCE):
            await get_channel_layer().group_send(
                GROUP, {"type": "wake", "game": game_id, "from": PROCESS}
            )
    except (RedisError, OSError) as error:
        logger.warning("Redis isn't answering, so pages will update a little late: %r", error)


async def listen(wake: Callable[[str], None]) -> None:
    _here.append((asyncio.get_running_loop(), wake))
    if not settings.REDIS_URL:
        return
    from redis import RedisError

    layer = get_channel_layer()
    while True:
        try:
            channel = await layer.new_channel()
            await layer.group_add(GROUP, channel)
            while True:
                if (message := await layer.receive(channel))["from"] != PROCESS:
                    wake(message["game"])
        except (RedisError, OSError):
            await asyncio.sleep(1)
