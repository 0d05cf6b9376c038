"""The sockets that this process holds, by game."""

import asyncio
import logging
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from channels.db import DatabaseSyncToAsync

from megagame.core.live.renderer import Renderer, Screen

logger = logging.getLogger(__name__)

# Seconds of rest for each command just answered, so that in a burst commands come before pages.
BREATH, LONGEST_BREATH = 0.012, 0.2

# Takes a screen's panels, or None when its seat has been revoked.
Show = Callable[[dict[str, str] | None], None]


@partial(DatabaseSyncToAsync, thread_sensitive=False, executor=ThreadPoolExecutor(2))
def refresh(
    renderer: Renderer, screens: Collection[Screen], topics: set[str]
) -> dict[Screen, dict[str, str]]:
    """Not on Channels' one thread, where a hall of phones may be queueing to reconnect."""
    return renderer.refresh(screens, topics)


class Room:
    def __init__(self, game_id: str) -> None:
        self.renderer = Renderer(game_id)
        self.screens: dict[Screen, Show] = {}
        self._topics: set[str] = set()
        self._woken = asyncio.Event()
        self.task = asyncio.create_task(self._serve())

    def wake(self, *topics: str) -> None:
        self._topics.update(topics)
        self._woken.set()

    async def _serve(self) -> None:
        shown: dict[Screen, dict[str, str]] = {}
        # Wakes that arrive during one rendering are answered by a single further one.
        while await self._woken.wait():
            self._woken.clear()
            screens, topics, self._topics = dict(self.screens), self._topics, set()
            seen = self.renderer.seen
            try:
                panels = await refresh(self.renderer, screens, topics)
            except Exception:
                logger.exception("Pages could not be updated")
                await asyncio.sleep(1)
                self.wake(*topics)
            else:
                for screen, show in screens.items():
                    if screen not in shown or shown[screen] is not panels.get(screen):
                        show(panels.get(screen))
                shown = panels
                answered = self.renderer.seen - seen if seen else 0
                await asyncio.sleep(min(BREATH * max(1, answered), LONGEST_BREATH))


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
