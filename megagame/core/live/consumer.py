"""`/ws/`: sends a page's panels as they change. It takes no commands."""

import asyncio
import io
import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.exceptions import TooManyFieldsSent
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, QueryDict

from megagame.core import realtime
from megagame.core.access import hall, privacy
from megagame.core.live import rooms, screens, wire
from megagame.core.live.renderer import Panels
from megagame.core.live.screens import Screen, Sight

REVOKED = 4401
LONGEST_QUERY = 4096
# Seconds between one page's changes of tab or search, however fast it asks.
GLANCE = 0.05


def same_origin(request: HttpRequest) -> bool:
    """Browsers always say where a socket is opened from; scripts need not."""
    origin = request.headers.get("Origin")
    ours = {settings.PUBLIC_URL, f"https://{request.headers.get('Host')}"}
    # A page that came over plain HTTP could be anybody's work, so it may not open a secure socket.
    ours.add(f"{request.scheme}://{request.headers.get('Host')}")
    return origin is None or (origin != "" and origin in ours)


@database_sync_to_async
def find_screen(scope: dict[str, Any]) -> tuple[str, Screen] | None:
    """The handshake is a request like any other, and is judged as one."""
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    query = scope["query_string"][:LONGEST_QUERY].decode("latin-1")
    request = ASGIRequest(
        scope | {"method": "GET", "scheme": scheme, "query_string": query}, io.BytesIO()
    )
    if request.path != "/ws/" or not same_origin(request):
        return None
    request.session = privacy.session_of(request)
    found = screens.asked_for(request)
    return found if privacy.is_private(request) or not hall.listening().whole_hall else None


class LiveConsumer(AsyncWebsocketConsumer):
    # The process listens to the channel layer once, on behalf of all its sockets.
    channel_layer_alias = "none"

    async def connect(self) -> None:
        found = await find_screen(self.scope)
        if found is None:
            await self.close()
            return
        await self.accept()
        self.game_id, self.screen = found
        # What has been drawn and not yet sent, or None once the seat is revoked.
        self.latest: Panels | None = {}
        self.stale = asyncio.Event()
        rooms.enter(self.game_id, self.screen, self.show)
        # A task of its own, so that a phone that has stopped reading holds up nobody else.
        self.sender = asyncio.create_task(self.keep_sending())

    async def __call__(self, *args: Any) -> None:
        try:
            await super().__call__(*args)
        finally:
            if hasattr(self, "sender"):
                self.sender.cancel()
                rooms.leave(self.game_id, self.screen)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels' own would go to a thread and back, to tidy connections that this never has."""
        await getattr(self, get_handler_name(message))(message)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Pages ask the time, both to set their countdowns and to learn that we are here.

        They also say what they have in view, as a query.
        """
        if text_data == "time":
            await self.send(json.dumps({"now": realtime.now()}))
        elif self.screen.sight and (sight := _sight_in(text_data or "")):
            left, self.screen = self.screen, replace(self.screen, sight=sight)
            rooms.enter(self.game_id, self.screen, self.show)
            rooms.leave(self.game_id, left)
            await asyncio.sleep(GLANCE)

    def show(self, panels: Panels | None) -> None:
        self.latest = None if panels is None or self.latest is None else self.latest | panels
        self.stale.set()

    async def keep_sending(self) -> None:
        sent: Panels = {}
        # If the phone has gone, `disconnect` is on its way.
        with suppress(OSError):
            while await self.stale.wait() and self.latest is not None:
                self.stale.clear()
                latest, self.latest = self.latest, {}
                if new := {name: html for name, html in latest.items() if sent.get(name) != html}:
                    text = wire.patches(sent, new) if self.screen.sight else wire.whole(new)
                    sent |= new
                    await self.send(text)
            await self.close(REVOKED)


def _sight_in(text: str) -> Sight | None:
    with suppress(TooManyFieldsSent):
        return Sight.of(QueryDict(text))
    return None
