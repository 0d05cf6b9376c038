"""Open pages: changes that they have missed, and who has them open."""

from channels.db import database_sync_to_async

from megagame.core import realtime
from megagame.core.live import rooms
from megagame.core.models import Game, Pass
from megagame.core.models.recording import topic
from megagame.core.server.jobs.running import in_own_thread

CONNECTED_FOR_MS = 5000


@database_sync_to_async
def entry_counts(game_ids: list[str]) -> dict[str, int]:
    return dict(Game.objects.filter(pk__in=game_ids).values_list("pk", "entries"))


async def notice_changes() -> None:
    """Catches what no message announced: Redis was down, or another program wrote."""
    if open_rooms := dict(rooms.rooms):
        counts = await entry_counts(list(open_rooms))
        for game_id, room in open_rooms.items():
            if counts.get(game_id) != room.rota.renderer.seen:
                room.wake()


@in_own_thread
def mark_connected(pass_ids: list[str | None]) -> None:
    Pass.objects.filter(pk__in=pass_ids).update(connected_until=realtime.now() + CONNECTED_FOR_MS)


async def call_the_roll() -> None:
    """Presence goes through the database, so that every process sees every other's sockets."""
    if open_rooms := list(rooms.rooms.values()):
        try:
            await mark_connected([screen.pass_id for room in open_rooms for screen in room.screens])
        finally:
            for room in open_rooms:
                room.wake(topic(Pass))
