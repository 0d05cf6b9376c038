"""How long a visitor may take, and how many can be connected at once."""

import asyncio
import json
import sys
from contextlib import suppress
from http import HTTPStatus
from time import monotonic
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# Seconds for a TLS handshake, then for the request line and headers, then for the body to start.
PATIENCE = 20.0
# Each KB of a body earns another second, so a slow upload takes as long as it needs.
BYTES_A_SECOND = 1024
# The longest silence in the middle of an upload or a download.
LONGEST_STALL = 60.0
LONGEST_HEAD = 64 * 1024

# The second is what macOS allows, whatever it gives as the hard limit.
OPEN_FILES = (65536, 10240)
# Kept from visitors: each thread's database, static files being read, uploads and backups.
OWN_FILES = 96


def make_room() -> int:
    """Raise the limit on open files, which is 256 on macOS. Returns how many may connect."""
    if sys.platform == "win32":
        return OPEN_FILES[0]
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return OPEN_FILES[0]
    for wanted in OPEN_FILES:
        if (allowed := wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)) > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
                soft = allowed
    return max(soft - OWN_FILES, 8)


def most_websockets(room: int) -> int:
    """They never end, so they mustn't take the room that pages and taps pass through."""
    return room * 7 // 8


class Visitor(HttpToolsProtocol):
    """An HTTP connection. Uvicorn itself times only the silence between two requests."""

    def __init__(self, *args: Any, room: int) -> None:
        super().__init__(*args)
        self.room = room
        self.due = monotonic() + PATIENCE
        self.head_size: int | None = None
        self.unsent, self.last_read = 0, monotonic()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.due = monotonic() + PATIENCE

    def data_received(self, data: bytes) -> None:
        if self.head_size is not None:
            self.head_size += len(data)
        super().data_received(data)
        if (self.head_size or 0) > LONGEST_HEAD:
            self.refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "The headers are too long.")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self.head_size = 0

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        self.head_size, self.due = None, monotonic() + PATIENCE
        if self.cycle and len(self.connections) > self.room // 2:
            # A browser would hold six connections open while others queued for one.
            self.cycle.keep_alive = False

    def on_body(self, body: bytes) -> None:
        super().on_body(body)
        self.due = min(self.due + len(body) / BYTES_A_SECOND, monotonic() + LONGEST_STALL)

    def on_response_complete(self) -> None:
        super().on_response_complete()
        self.due = monotonic() + PATIENCE

    def resume_writing(self) -> None:
        super().resume_writing()
        self.last_read = monotonic()

    def handle_websocket_upgrade(self) -> None:
        if sum(not isinstance(each, Visitor) for each in self.connections) < most_websockets(
            self.room
        ):
            super().handle_websocket_upgrade()
        else:
            self.refuse(HTTPStatus.SERVICE_UNAVAILABLE, "Too many pages are open.")

    def leave_if_late(self, now: float) -> None:
        unsent = self.transport.get_write_buffer_size()
        if not unsent or unsent != self.unsent:
            self.unsent, self.last_read = unsent, now
        if unsent:
            if now > self.last_read + LONGEST_STALL:
                self.transport.abort()
        elif now > self.due:
            answering = self.cycle and not self.cycle.response_complete
            if not answering:
                # No status: a browser that connected early would take it for its answer.
                self.transport.close()
            elif self.cycle.more_body and not (self.cycle.response_started or self.pipeline):
                self.refuse(HTTPStatus.REQUEST_TIMEOUT, "That took too long to arrive. Try again.")

    def refuse(self, status: HTTPStatus, detail: str) -> None:
        if not self.transport.is_closing():
            body = json.dumps({"detail": detail})
            self.transport.write(
                f"HTTP/1.1 {status.value} {status.phrase}\r\ncontent-type: application/json\r\n"
                f"content-length: {len(body)}\r\nconnection: close\r\n\r\n{body}".encode()
            )
            self.transport.close()
