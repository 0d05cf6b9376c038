"""`/ws/`: sends a page's panels as they change. It takes no commands."""

import asyncio
import io
import json
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

from megagame.core import realtime
from megagame.core.access import hall, privacy
from megagame.core.live import rooms, screens
from megagame.core.live.renderer import Screen

REVOKED = 4401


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
    query = scope["query_string"][:200].decode("latin-1")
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
            await self.send(json.dumps({"now": realtime.now()}))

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
                    await self.send(screens.swap(changed))
            await self.close(REVOKED)
        except OSError:
            pass  # The phone has gone, and `disconnect` is on its way.
        finally:
            rooms.leave(game_id, screen)
