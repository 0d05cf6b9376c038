from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management import CommandError

from megagame.core import organisers
from megagame.core.management.base import GameCommand
from megagame.core.web import hall


class Command(GameCommand):
    help = "Print a one-time sign-in link for an organiser, making the account if it is new."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", default=organisers.HOST)
        parser.add_argument("--port", type=int, default=8000, help="the port being served")

    def handle(self, name: str, port: int, **_: Any) -> None:
        try:
            User._meta.get_field("username").clean(name, None)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        path = organisers.invite(organisers.named(name))
        self.stdout.write(hall.address("localhost", port) + path)
