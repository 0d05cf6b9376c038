"""Discord's commands, which every system has."""

from megagame.core.models import Guild
from tests.online.stand_in import TOKEN

DISCORD = "discord.connect discord.build discord.check discord.take_down discord.disconnect"


def a_discord_server_is_asked_for(game):
    control = game.control
    control.do("discord.connect", token=TOKEN, server="1" * 18)
    Guild.objects.update(report={"name": "<xmp>Ours", "preview": {"summary": "<xmp>All"}})
    for each in ("check", "build", "take_down", "disconnect"):
        control.do(f"discord.{each}")
