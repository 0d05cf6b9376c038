import codecs
import errno
import io
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import FileLock

from megagame.core import games, organisers
from megagame.core.management.base import GameCommand
from megagame.core.models import Game
from megagame.core.web import hall

EVERYWHERE = "0.0.0.0"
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


class Command(GameCommand):
    help = "Serve every game in the data folder, making the demo game if there is none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=EVERYWHERE, help="default: the whole local network")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, host: str, port: int, **_: Any) -> None:
        listener = listen(host, port)
        with FileLock(settings.DATA / "demo.lock"):
            organiser = organisers.named(organisers.HOST)
            if not Game.objects.exists():
                games.create(organiser=organiser)
        self.welcome(host, listener.getsockname()[1], organisers.invite(organiser))
        # SQLite tears its log down whenever the last connection closes, so ours stays open.
        if connection.vendor != "sqlite":
            connection.close()
        config = uvicorn.Config("megagame.asgi:application", **UVICORN)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])

    def welcome(self, host: str, port: int, link: str) -> None:
        host = f"[{host}]" if ":" in host else host
        everywhere = host in (EVERYWHERE, "[::]")
        address = hall.address(host, port)
        here = settings.PUBLIC_URL or f"http://{'localhost' if everywhere else host}:{port}"
        code = io.StringIO()
        segno.make(address, micro=False).terminal(code, compact=True, border=2)
        # Output that is piped on Windows can't hold the code's block characters.
        if codecs.lookup(sys.stdout.encoding).name == "utf-8":
            self.stdout.write(code.getvalue())

        lines = [f"Players join at   {address}"]
        if not settings.PUBLIC_URL:
            lines += [f"{'':18}{note}" for note in caveats(host, everywhere)]
        lines += [
            "",
            f"Control signs in  {here}{link}",
            f"{'':18}This link is private and works once. Each start prints a new one.",
            "",
            f"Data is kept in   {settings.DATA}",
            "Press Ctrl+C to stop.",
        ]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def caveats(host: str, everywhere: bool) -> list[str]:
    if not everywhere:
        return [f"Phones can't reach it while --host is {host}."] if hall.is_only_here(host) else []
    addresses = hall.local_addresses()
    if not addresses:
        return ["This computer is on no network yet. Join the hall's Wi-Fi."]
    return [f"If phones can't reach that, try {other}." for other in addresses[1:]]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except OverflowError:
        raise CommandError("A port is a number from 1 to 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Stop what is using it, or choose another "
                f"with --port {port + 1} (or: make run PORT={port + 1})."
            ) from None
        raise CommandError(f"Can't serve on {host}, port {port}: {error.strerror}") from None
