import codecs
import errno
import io
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils.module_loading import import_string
from filelock import FileLock

from megagame.core.access import hall, listening, organisers
from megagame.core.access.listening import Listening
from megagame.core.management.base import GameCommand
from megagame.core.models import Game
from megagame.core.packs import games
from megagame.core.server import certificates, connections, welcome
from megagame.core.server.certificates import BadCertificate, Certificate
from megagame.core.server.running import Door, Server
from megagame.core.server.welcome import row


class Command(GameCommand):
    help = "Serve every game in the data folder, making the demo game if there is none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--host", default="0.0.0.0", help="default: the whole local network")
        add("--port", type=int, default=8000)
        add("--https-port", type=int, help="default: --port + 443, or any that is free")
        add("--certificate", type=Path, metavar="FILE", help="a real one, for the whole hall")
        add("--key", type=Path, metavar="FILE", help="the certificate's private key")

    def handle(
        self,
        host: str,
        port: int,
        https_port: int | None,
        certificate: Path | None,
        key: Path | None,
        **_: Any,
    ) -> None:
        room = connections.make_room()
        proof = certificate_to_use(certificate, key)
        doors = [Door(listen(host, port, "--port"))]
        port = doors[0].port
        if not hall.is_only_here(host):
            # Control's link for this computer is on localhost.
            doors.append(Door(listen("127.0.0.1", port, "--port")))
        at = Listening(host, port, None, "", "")
        if proof:
            secure = Door(listen_securely(host, port, https_port), proof.context)
            doors.append(secure)
            whole_hall = address_on(proof, secure.port) if certificate else ""
            at = Listening(host, port, secure.port, proof.fingerprint, whole_hall)

        with FileLock(settings.DATA / "demo.lock"):
            organiser = organisers.named(organisers.HOST)
            if not Game.objects.exists():
                games.create(organiser=organiser)
        with listening.announced(at), suppress(KeyboardInterrupt):
            self.greet(at, organisers.invite(organiser), room)
            # SQLite tears its log down whenever the last connection closes, so ours stays open.
            if connection.vendor != "sqlite":
                connection.close()
            app = import_string(settings.ASGI_APPLICATION)
            Server(app, doors, room).run()

    def greet(self, at: Listening, link: str, room: int) -> None:
        address, code = welcome.for_players(at), io.StringIO()
        segno.make(address, micro=False).terminal(code, compact=True, border=2)
        # Output that is piped on Windows can't hold the code's block characters.
        if codecs.lookup(sys.stdout.encoding).name == "utf-8":
            self.stdout.write(code.getvalue())
        once = "Private, and works once. `megagame organiser` prints another."
        lines = [
            *row("Players join at", address, *welcome.reaching(at), *welcome.crowding(room)),
            "",
            *row("Control signs in", welcome.for_this_computer(at) + link, once),
            *welcome.other_devices(at, link),
            "",
            *row("Data is kept in", str(settings.DATA)),
            "Press Ctrl+C to stop.",
        ]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def certificate_to_use(file: Path | None, key: Path | None) -> Certificate | None:
    if file and key:
        try:
            return certificates.real(file, key)
        except BadCertificate as error:
            raise CommandError(error) from None
    if file or key:
        raise CommandError("Give both --certificate and --key. They can be the same file.")
    if settings.PUBLIC_URL.startswith("https:"):
        return None
    return certificates.own(settings.DATA, hall.local_addresses())


def address_on(certificate: Certificate, port: int) -> str:
    """The certificate's first name, unless MEGAGAME_URL chooses another."""
    name = urlsplit(settings.PUBLIC_URL).hostname
    names = ", ".join(certificate.names)
    if name and not certificate.covers(name):
        raise CommandError(f"The certificate is for {names}, but MEGAGAME_URL names {name}.")
    if settings.PUBLIC_URL.startswith("https:"):
        return settings.PUBLIC_URL
    if not (name := name or next((each for each in certificate.names if "*" not in each), None)):
        example = f"https://{certificate.names[0].replace('*', 'game')}:{port}"
        raise CommandError(
            f"The certificate is for {names}. Say which name players use: MEGAGAME_URL={example}"
        )
    return hall.origin("https", hall.bracketed(name), port)


def listen_securely(host: str, port: int, https_port: int | None) -> socket.socket:
    if https_port is None and settings.PUBLIC_URL.startswith("https:"):
        https_port = urlsplit(settings.PUBLIC_URL).port or 443
    if https_port is not None:
        return listen(host, https_port, "--https-port")
    try:
        return listen(host, port + 443, "--https-port")
    except CommandError:
        return listen(host, 0, "--https-port")


def listen(host: str, port: int, flag: str) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError("A port is a number from 1 to 65535.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Badges carry an IPv4 address.
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            with_make = f" (or: make run PORT={port + 1})" if flag == "--port" else ""
            raise CommandError(
                f"Port {port} is already in use. Stop what is using it, or choose another "
                f"with {flag} {port + 1}{with_make}."
            ) from None
        raise CommandError(f"Can't serve on {host}, port {port}: {error.strerror}") from None
