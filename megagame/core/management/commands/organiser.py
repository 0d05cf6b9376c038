from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import CommandError

from megagame.core.access import listening, organisers
from megagame.core.access.listening import Listening
from megagame.core.management.base import GameCommand
from megagame.core.server import welcome


class Command(GameCommand):
    help = "Print a one-time sign-in link for an organiser, making the account if it is new."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", default=organisers.HOST)
        parser.add_argument("--port", type=int, help="default: the running server's, or 8000")

    def handle(self, name: str, port: int | None, **_: Any) -> None:
        try:
            User._meta.get_field("username").clean(name, None)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        path = organisers.invite(organisers.named(name))
        at = listening.current()
        if not at or port not in (None, at.port):
            at = Listening("0.0.0.0", port or 8000, None, "", "")
        # The link alone is the output, so that a script can take it.
        self.stdout.write(welcome.for_this_computer(at) + path)
        self.stdout.flush()
        if elsewhere := welcome.other_devices(at, path):
            heading = "That link is for this computer. It is private and signs in one device."
            self.stderr.write("\n".join([heading, "", *elsewhere]), style_func=str)
