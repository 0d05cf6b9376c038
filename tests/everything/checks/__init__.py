"""What must hold of every command. One play of a story serves all of these checks."""

import uuid
from contextlib import ExitStack
from dataclasses import dataclass

from megagame.core.journal import engine
from megagame.core.kit.command import Command
from megagame.core.models import Seat


@dataclass
class Tap:
    seat: Seat
    command: Command
    data: dict
    # Whether the story is there for it. If not, another story makes the costly checks.
    featured: bool
    # Once it has been given.
    entry: str = ""

    @property
    def name(self):
        return self.command.name


def key():
    return uuid.uuid4().hex


def watch(game, featured, checks):
    """Give the game's commands inside each check, which is a context manager for one `Tap`."""

    def give(seat, name, data, *rest):
        tap = Tap(seat, game.system.commands[name], data, name in featured)
        if tap.featured:
            engine.catch_up(game.id)
        with ExitStack() as stack:
            for check in checks:
                stack.enter_context(check(game, tap))
            tap.entry = engine.give(seat, name, data, *rest)
        return tap.entry

    game.give = give
