"""The servers that are measured: `python -m tests.benchmark.apps game|floor PORT`."""

import os
import sqlite3
import sys

import uvicorn
from django.conf import settings
from django.core.management import call_command

from megagame import asgi  # noqa: F401  Sets Django up.
from megagame.core.live import rooms
from megagame.core.live.consumer import LiveConsumer
from megagame.core.live.rota import Rota
from megagame.core.server.running import UVICORN


def game(port):
    """The app itself, but that each push starts with the entries that it answers.

    "3-5" is entries 4 and 5. With "~" before it, it is for a tab that is out of view.
    """
    spell, show, send = Rota.spell, LiveConsumer.show, LiveConsumer.send
    waiting, labels = {"": {}, "~": {}}, {}

    def spelling(self, *args):
        since, self.drew = self.renderer.seen, None
        drawn = spell(self, *args)
        for (mark, began), queue in zip(waiting.items(), (self.behind, self.lagging), strict=True):
            is_its_turn = self.drew is queue
            for screen in (*(queue.keys() - began.keys()), *(drawn if is_its_turn else ())):
                began.setdefault(screen, since)
            for screen in drawn if is_its_turn else ():
                labels[screen] = f"{mark}{began.pop(screen, since)}-{self.renderer.seen}"
        return drawn

    def drawing(self, frame, queue, seconds, draw=Rota._draw):
        self.drew = queue
        return draw(self, frame, queue, seconds)

    def showing(self, panels):
        # A label that went with nothing new is dropped.
        earlier = self.rounds if self.stale.is_set() else ()
        self.rounds = [*earlier, labels.pop(self.screen, "")]
        show(self, panels)

    async def sending(self, text):
        await send(self, f"{' '.join(self.rounds)}|{text}")

    rooms._spell.func, Rota._draw, Rota.drew = spelling, drawing, None
    LiveConsumer.show, LiveConsumer.send = showing, sending
    call_command("serve", host="127.0.0.1", port=port)


def _database():
    """The app's own, as safe from a power cut. Also how it marks a parameter."""
    ours = settings.DATABASES["default"]
    if "sqlite" in ours["ENGINE"]:
        database = sqlite3.connect(settings.DATA / "floor.sqlite3", isolation_level=None)
        database.executescript(ours["OPTIONS"]["init_command"])
        return database, "?"
    import psycopg

    return psycopg.connect(os.environ["DATABASE_URL"], autocommit=True), "%s"


def floor(port):
    """The least that any such app must do: commit one row, and write to every socket."""
    sockets, (database, mark) = set(), _database()
    database.execute("CREATE TABLE IF NOT EXISTS taps (said text)")

    async def app(scope, receive, send):
        message = await receive()
        if scope["type"] == "websocket":
            await send({"type": "websocket.accept"})
            sockets.add(send)
            await receive()
            sockets.remove(send)
            return
        text = message["body"].decode()
        database.execute(f"INSERT INTO taps VALUES ({mark})", [text])
        for each in list(sockets):
            await each({"type": "websocket.send", "text": text})
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body"})

    uvicorn.run(app, host="127.0.0.1", port=port, **UVICORN | {"lifespan": "off"})


if __name__ == "__main__":
    {"game": game, "floor": floor}[sys.argv[1]](int(sys.argv[2]))
