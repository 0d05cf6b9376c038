"""The sockets that this process holds, by game."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from channels.db import DatabaseSyncToAsync

from megagame.core.live.renderer import Panels
from megagame.core.live.rota import Rota
from megagame.core.live.screens import Screen

logger = logging.getLogger(__name__)


# Other tabs wait this many seconds, and then get this share of the time.
LULL, SPARE = 0.1, 0.2

# Takes some of a screen's panels, or None when its seat has been revoked.
Show = Callable[[Panels | None], None]

# Not on Channels' one thread, where a hall of phones may be queueing to reconnect.
_spell = DatabaseSyncToAsync(Rota.spell, thread_sensitive=False, executor=ThreadPoolExecutor(2))


class Room:
    def __init__(self, game_id: str) -> None:
        self.rota = Rota(game_id)
        self.screens: dict[Screen, Show] = {}
        self._topics: set[str] = set()
        self._woken = asyncio.Event()
        # When other tabs are next drawn, while any is waiting.
        self._tabs_due: float | None = None
        self.task = asyncio.create_task(self._serve())

    def wake(self, *topics: str) -> None:
        self._topics.update(topics)
        self._woken.set()

    async def _serve(self) -> None:
        # Wakes that arrive during one spell are answered by a single further one.
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(self._tabs_due):
                    await self._woken.wait()
            self._woken.clear()
            topics, self._topics = self._topics, set()
            try:
                await self._take_a_spell(topics)
            except Exception:
                logger.exception("Pages could not be updated")
                # Nobody knows what it had got through, so start afresh.
                self.rota = Rota(self.rota.renderer.game_id)
                await asyncio.sleep(1)
                self.wake()

    async def _take_a_spell(self, topics: set[str]) -> None:
        rota, now = self.rota, asyncio.get_running_loop().time
        screens, began = dict(self.screens), now()
        tabs_due = self._tabs_due is not None and self._tabs_due <= began + 0.002
        for screen, panels in (await _spell(rota, screens, topics, tabs_due)).items():
            if panels != {}:
                screens[screen](panels)
        await asyncio.sleep(0)
        if not rota.lagging:
            self._tabs_due = None
        elif self._tabs_due is None:
            self._tabs_due = now() + LULL
        elif tabs_due and not rota.behind:
            self._tabs_due = began + (now() - began) / SPARE
        if rota.behind:
            self.wake()


rooms: dict[str, Room] = {}


def enter(game_id: str, screen: Screen, show: Show) -> None:
    if game_id not in rooms:
        rooms[game_id] = Room(game_id)
    rooms[game_id].screens[screen] = show
    rooms[game_id].wake()


def leave(game_id: str, screen: Screen) -> None:
    room = rooms[game_id]
    del room.screens[screen]
    if not room.screens:
        rooms.pop(game_id).task.cancel()


def wake(game_id: str) -> None:
    if room := rooms.get(game_id):
        room.wake()
