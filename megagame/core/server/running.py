"""Uvicorn, on a plain socket and a secure one at once."""

import asyncio
import logging
import socket
import ssl
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any

import uvicorn

from megagame.core.server import connections
from megagame.core.server.connections import Visitor
from megagame.core.server.gates import App

logger = logging.getLogger(__name__)

UVICORN: dict[str, Any] = {
    "lifespan": "on",
    "log_level": "warning",
    # Join links are secret, and they are paths.
    "access_log": False,
    "ws_max_size": 4096,
    "ws_ping_interval": 10,
    "ws_ping_timeout": 10,
    "timeout_graceful_shutdown": 3,
}
# Windows' word for a visitor who left before being let in.
ERROR_NETNAME_DELETED = 64


@dataclass(frozen=True)
class Door:
    listener: socket.socket
    tls: ssl.SSLContext | None = None

    @property
    def port(self) -> int:
        return int(self.listener.getsockname()[1])


class Server(uvicorn.Server):
    """Accepts connections itself, where uvicorn would leave that to the event loop.

    Windows' Proactor loop closes a listening socket for good after one failed accept
    (python/cpython#93821), and its other loop can watch only 512 sockets. And no loop stops
    accepting before the process has run out of files.
    """

    def __init__(self, app: App, doors: list[Door], room: int) -> None:
        super().__init__(uvicorn.Config(app, **UVICORN))
        self.doors, self.room = doors, room
        self.accepting: list[asyncio.Task[None]] = []
        self.arriving: set[asyncio.Task[None]] = set()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        asyncio.get_running_loop().set_exception_handler(_report)
        self.accepting = [asyncio.create_task(self.accept(door)) for door in self.doors]

    async def accept(self, door: Door) -> None:
        door.listener.setblocking(False)
        while True:
            # Meanwhile the system keeps newcomers waiting in line.
            while self.is_full:  # noqa: ASYNC110  Uvicorn tells nobody when a connection ends.
                await asyncio.sleep(0.01)
            try:
                visitor, _ = await asyncio.get_running_loop().sock_accept(door.listener)
            except OSError as error:
                if not _has_left(error):
                    logger.warning("A connection couldn't be accepted: %s", error)
                    await asyncio.sleep(0.5)
            else:
                self.arriving.add(arrival := asyncio.create_task(self.let_in(visitor, door)))
                arrival.add_done_callback(self.arriving.discard)

    @property
    def is_full(self) -> bool:
        return len(self.server_state.connections) + len(self.arriving) >= self.room

    async def let_in(self, visitor: socket.socket, door: Door) -> None:
        # A handshake fails each time that a browser shows its warning.
        with suppress(OSError):
            visitor.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: Visitor(
                    self.config, self.server_state, self.lifespan.state, room=self.room
                ),
                visitor,
                ssl=door.tls,
                ssl_handshake_timeout=connections.PATIENCE if door.tls else None,
            )

    async def on_tick(self, counter: int) -> bool:
        if counter % 10 == 0:
            now = monotonic()
            for each in list(self.server_state.connections):
                if isinstance(each, Visitor):
                    each.leave_if_late(now)
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        tasks = [*self.accepting, *self.arriving]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await super().shutdown([door.listener for door in self.doors])


def _has_left(error: object) -> bool:
    return (
        isinstance(error, ConnectionError)
        or getattr(error, "winerror", None) == ERROR_NETNAME_DELETED
    )


def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """The Proactor loop would print a traceback for each phone that drops off the Wi-Fi."""
    if not _has_left(context.get("exception")):
        loop.default_exception_handler(context)
