"""`/ws/`: sends a page's panels as they change. It takes no commands."""

import asyncio
import json
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import QueryDict

from megagame.core import passes, wall
from megagame.core.audiences import Viewer
from megagame.core.live import rooms
from megagame.core.live.renderer import Screen
from megagame.core.models import Game
from megagame.core.system import system_named

REVOKED = 4401


def same_origin(headers: dict[str, str]) -> bool:
    """Browsers always say where a socket is opened from; scripts need not."""
    origin = headers.get("origin")
    ours = {settings.PUBLIC_URL, *(f"{s}://{headers.get('host')}" for s in ("http", "https"))}
    return origin is None or (origin != "" and origin in ours)


@database_sync_to_async
def find_screen(scope: dict[str, Any]) -> tuple[str, Screen] | None:
    headers = {name.decode("latin-1"): text.decode("latin-1") for name, text in scope["headers"]}
    query = QueryDict(scope["query_string"][:200])
    if scope["path"] != "/ws/" or not same_origin(headers):
        return None
    if (game_id := query.get("projector")) is not None:
        game = Game.objects.filter(pk=game_id).first() if game_id.isalnum() else None
        return (game.pk, Screen(system_named(game.system).projector, Viewer())) if game else None
    if "authorization" in headers:
        pass_ = passes.by_header(headers["authorization"])
    else:
        pass_ = passes.held_for(scope["session"], query.get("seat"))
    if pass_ is None or (seat := passes.seat_of(pass_, query.get("for"))) is None:
        return None
    page = system_named(pass_.game.system).page_for(seat.role)
    return pass_.game_id, Screen(page, Viewer.at(seat), pass_.pk)


class LiveConsumer(AsyncWebsocketConsumer):
    # The process listens to the channel layer once, on behalf of all its sockets.
    channel_layer_alias = "none"

    async def connect(self) -> None:
        found = await find_screen(self.scope)
        if found is None:
            await self.close()
            return
        await self.accept()
        self.latest: dict[str, str] | None = {}
        self.stale = asyncio.Event()
        # A task of its own, so that a phone that has stopped reading holds up nobody else.
        self.sender = asyncio.create_task(self.keep_sending(*found))

    async def disconnect(self, code: int) -> None:
        if hasattr(self, "sender"):
            self.sender.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Pages ask the time, both to set their countdowns and to learn that we are here."""
        if text_data == "time":
            await self.send(json.dumps({"now": wall.now()}))

    def show(self, panels: dict[str, str] | None) -> None:
        self.latest = panels
        self.stale.set()

    async def keep_sending(self, game_id: str, screen: Screen) -> None:
        sent: dict[str, str] = {}
        rooms.enter(game_id, screen, self.show)
        try:
            while await self.stale.wait() and self.latest is not None:
                self.stale.clear()
                changed = {
                    name: html for name, html in self.latest.items() if sent.get(name) != html
                }
                sent |= changed
                if changed:
                    await self.send("".join(map(swap, changed, changed.values())))
            await self.close(REVOKED)
        except OSError:
            pass  # The phone has gone, and `disconnect` is on its way.
        finally:
            rooms.leave(game_id, screen)


def swap(name: str, html: str) -> str:
    return f'<div id="panel-{name}" hx-swap-oob="innerMorph">{html}</div>'
