"""Tells every web process that a game has changed.

The message carries no data. A process reads what changed from the journal, so a lost message
costs a moment (the ticker notices) and never a stale page.
"""

import asyncio
import logging
from collections.abc import Callable

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from redis import RedisError

logger = logging.getLogger(__name__)

GROUP = "games"
PATIENCE = 0.5
# The in-memory layer forgets a group's members after a day.
REJOIN_SECONDS = 3600


@async_to_sync
async def publish(game_id: str) -> None:
    try:
        async with asyncio.timeout(PATIENCE):
            await get_channel_layer().group_send(GROUP, {"type": "wake", "game": game_id})
    except (RedisError, OSError) as error:
        logger.warning("Redis isn't answering, so pages will update a little late: %r", error)


async def listen(wake: Callable[[str], None]) -> None:
    layer = get_channel_layer()
    while True:
        try:
            channel = await layer.new_channel()
            await layer.group_add(GROUP, channel)
            async with asyncio.timeout(REJOIN_SECONDS):
                while True:
                    wake((await layer.receive(channel))["game"])
        except (RedisError, OSError):
            await asyncio.sleep(1)
