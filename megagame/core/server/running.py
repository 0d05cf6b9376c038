"""Uvicorn, on a plain socket and a secure one at once."""

import asyncio
import socket
import ssl
from dataclasses import dataclass
from functools import partial
from typing import Any

import uvicorn

from megagame.core.server.gates import App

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


@dataclass(frozen=True)
class Door:
    listener: socket.socket
    tls: ssl.SSLContext | None = None

    @property
    def port(self) -> int:
        return int(self.listener.getsockname()[1])


class Server(uvicorn.Server):
    def __init__(self, app: App, doors: list[Door]) -> None:
        super().__init__(uvicorn.Config(app, **UVICORN))
        self.doors = doors

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets=[])
        speaker: Any = self.config.http_protocol_class
        protocol = partial(speaker, self.config, self.server_state, self.lifespan.state)
        for door in self.doors:
            self.servers.append(
                await asyncio.get_running_loop().create_server(
                    protocol, sock=door.listener, ssl=door.tls, backlog=2048
                )
            )
