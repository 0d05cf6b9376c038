"""The servers that are measured: `python -m tests.benchmark.apps game|floor PORT`."""

import sys

import uvicorn
from channels.generic.http import AsyncHttpConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter
from django.core.management import call_command

from megagame import asgi  # noqa: F401  Sets Django up.
from megagame.core.live import consumer, rooms
from megagame.core.server.running import UVICORN


def game(port):
    """The app itself, but that each push starts with the entries that it answers."""
    show, send = consumer.LiveConsumer.show, consumer.LiveConsumer.send

    def showing(self, panels):
        (room,) = rooms.rooms.values()
        self.rounds = [*getattr(self, "rounds", ()), f"{room.since}-{room.renderer.seen}"]
        show(self, panels)

    async def sending(self, text):
        rounds, self.rounds = getattr(self, "rounds", ()), []
        await send(self, f"{' '.join(rounds)}|{text}")

    refresh = rooms.Renderer.refresh

    def refreshing(self, *args):
        rooms.rooms[self.game_id].since = self.seen
        return refresh(self, *args)

    consumer.LiveConsumer.show, consumer.LiveConsumer.send = showing, sending
    rooms.Renderer.refresh = refreshing
    call_command("serve", host="127.0.0.1", port=port)


class Listener(AsyncWebsocketConsumer):
    groups = ["all"]

    async def tell(self, event):
        await self.send(event["text"])


class Teller(AsyncHttpConsumer):
    async def handle(self, body):
        await self.channel_layer.group_send("all", {"type": "tell", "text": body.decode()})
        await self.send_response(200, b"")


def floor(port):
    """A bare Channels broadcast: a POST's body goes to every socket."""
    app = ProtocolTypeRouter({"http": Teller.as_asgi(), "websocket": Listener.as_asgi()})
    uvicorn.run(app, host="127.0.0.1", port=port, **UVICORN | {"lifespan": "off"})


if __name__ == "__main__":
    {"game": game, "floor": floor}[sys.argv[1]](int(sys.argv[2]))
