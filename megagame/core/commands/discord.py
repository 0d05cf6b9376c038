"""Choosing the webhook that phase calls and headlines go to."""

import re
from urllib.parse import parse_qs

from megagame.core.journal.news import queue
from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Text
from megagame.core.kit.scene import Act
from megagame.core.models import Game, Webhook, recording

ADDRESS = re.compile(
    r"https://(?:\w+\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/(\d{1,25}/[\w-]{1,150})/?",
    re.ASCII,
)
THREAD = re.compile(r"\d{1,20}", re.ASCII)


def _path_in(address: str) -> str:
    """Only ids and the token are kept, so nothing typed here can aim us at another host."""
    start, _, query = address.partition("?")
    if not (found := ADDRESS.fullmatch(start)):
        raise Refused("Paste the address that Discord gives: https://discord.com/api/webhooks/…")
    thread = parse_qs(query, keep_blank_values=True).get("thread_id", [])[:1]
    if not all(map(THREAD.fullmatch, thread)):
        raise Refused("After thread_id= comes the thread's ID, which is all digits.")
    return "/".join([found[1], *thread])


def connect(game: Game, address: str) -> None:
    path = address and _path_in(address)
    Webhook.objects.filter(game=game).delete()
    if path:
        Webhook.objects.create(game=game, path=path)
        queue(game, [f"{game.name} is connected."])


@command(
    "game.set_webhook",
    final="The address isn't kept in the log. Set it again, or clear it.",
    address=Text(300, optional=True),
)
def set_webhook(act: Act, address: str) -> str:
    """Send phase calls and headlines to a Discord webhook. With no address, stop."""
    connect(act.game, address)
    recording.current().topics.add(recording.topic(Webhook))
    return "Connected Discord." if address else "Disconnected Discord."
