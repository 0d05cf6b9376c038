"""What a request passes before it reaches Django."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from megagame.core.access import organisers
from megagame.decks.files import MB, MOST_UNPACKED

MOST_BODY = 64 * 1024

Message = Any
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Any, Receive, Send], Awaitable[None]]


def limit_body(app: App) -> App:
    """Take a body in whole before a thread is spent on it, and refuse a big one as it arrives."""

    async def limited(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        most, body, more = MOST_BODY, bytearray(), True
        ticket = scope["path"].rstrip("/").rpartition("/")[2]
        if scope["path"].startswith("/organiser/") and organisers.is_ticket(ticket):
            most = MOST_UNPACKED + MB
        while more:
            if (message := await receive())["type"] == "http.disconnect":
                return
            body += message.get("body", b"")
            more = message.get("more_body", False)
            if len(body) > most:
                await _refuse(send, "100 MB" if most > MB else f"{most // 1024} KB")
                return

        async def whole() -> Message:
            return {"type": "http.request", "body": body}

        # A chunked request doesn't say its length, and Django would take it to be empty.
        headers = [each for each in scope["headers"] if each[0] != b"content-length"]
        headers.append((b"content-length", b"%d" % len(body)))
        await app(scope | {"headers": headers}, whole, send)

    return limited


async def _refuse(send: Send, limit: str) -> None:
    body = json.dumps({"detail": f"A request may be at most {limit}."})
    headers = [(b"content-type", b"application/json")]
    await send({"type": "http.response.start", "status": 413, "headers": headers})
    await send({"type": "http.response.body", "body": body.encode()})
