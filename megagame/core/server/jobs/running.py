"""How a background job is run."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from channels.db import DatabaseSyncToAsync

from megagame.core.transactions import UNUSABLE
from megagame.core.vitals import vitals

logger = logging.getLogger(__name__)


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
