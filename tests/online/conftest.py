import re

import pytest

from megagame.core.packs import sources
from megagame.core.server.guild import passes
from tests.online import stand_in


class Online:
    """A game and its Discord server. Each seat's player is named after it."""

    def __init__(self, game, discord):
        self.game, self.discord = game, discord

    @staticmethod
    def handle(player):
        return re.sub(r"[^a-z0-9]", "_", player.seat.code.lower())[:32]

    def cast(self, sheet="roster"):
        listed = {row["code"] for row in sources.of(self.game.scene.game)[sheet]}
        players = [each for each in self.game.players if each.seat.code in listed]
        rows = (f"{each.seat.code},@{self.handle(each).title()}" for each in players)
        self.game.imports(**{sheet: "\n".join(["code,Discord name", *rows])})
        for each in players:
            self.discord.join(self.handle(each))
        return self

    def do(self, command, **fields):
        self.game.control.do(f"discord.{command}", **fields)
        return self.settle()

    def connect(self):
        return self.do("connect", token=self.discord.token, server=self.discord.id)

    def build(self):
        self.connect()
        return self.do("build")

    def settle(self, seconds=0):
        """Lets the background job run until it has no more to do. Returns Control's panel."""
        self.game.time.now += 1000 * seconds
        for _ in range(30):
            passes.keep_in_step()
            if not (panel := self.game.control.panel("discord")).get("busy"):
                break
            self.game.time.now += passes.SOON_MS
        return panel


@pytest.fixture
def discord(settings):
    with stand_in.serving() as running:
        settings.DISCORD_API, settings.PUBLIC_URL = running.url, "https://game.example.org"
        yield running
        while passes._clients:
            passes._clients.popitem()[1].close()


@pytest.fixture
def online(game, discord):
    return Online(game, discord).cast()
