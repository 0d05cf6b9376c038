"""What Control asks of a Discord server. A background job does it, so play never waits."""

import re

from django.db.models import F

from megagame.core.kit.command import Gate, command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Text
from megagame.core.kit.scene import Act
from megagame.core.models import Guild, Made, recording

TOKEN = re.compile(r"(?:Bot )?([\w-]{10,}\.[\w-]+\.[\w-]{10,})", re.ASCII)
SERVER = re.compile(
    r"(?:https://(?:\w+\.)?discord\.com/channels/)?(\d{15,19})(?:/[\d/]*)?", re.ASCII
)
OUTSIDE = "Discord is outside the game, so no undo reaches it. Use its own buttons."
Aim = Guild.Aim


def _ask(act: Act, **fields: object) -> None:
    Guild.objects.filter(game=act.game).update(asked=F("asked") + 1, **fields)
    recording.current().topics.add(recording.topic(Guild))


def _aiming(*aims: str) -> Gate:
    def gate(act: Act) -> None:
        if (guild := Guild.objects.filter(game=act.game).first()) is None:
            raise Refused("No Discord server is connected.")
        if guild.aim not in aims:
            doing = {Aim.PREVIEW: "hasn't been built", Aim.BUILD: "is already built"}
            raise Refused(f"The server {doing.get(Aim(guild.aim), 'is being taken down')}.")

    return gate


@command("discord.connect", final=OUTSIDE, token=Text(200), server=Text(200))
def connect(act: Act, token: str, server: str) -> str:
    """Give a bot's token and a server's ID, for a preview. Nothing there changes yet."""
    if not (key := TOKEN.fullmatch(token)):
        raise Refused("That isn't a bot’s token, which has two dots in it. It is on the Bot page.")
    if not (found := SERVER.fullmatch(server)) or int(found[1]) >= 2**63:
        raise Refused(
            "Paste the server’s ID, which is all digits, or a link to one of its channels."
        )
    elsewhere = Guild.objects.filter(game=act.game).exclude(server=int(found[1]))
    if Made.objects.filter(guild__in=elsewhere).exists():
        raise Refused("This game has built another server. Take that down, or disconnect, first.")
    elsewhere.delete()
    Guild.objects.get_or_create({"server": int(found[1])}, game=act.game)
    _ask(act, token=key[1], report={})
    return "Connected a Discord server."


@command("discord.build", final=OUTSIDE, when=[_aiming(Aim.PREVIEW)])
def build(act: Act) -> str:
    """Make what the preview shows, send the players their links, and keep it in step."""
    report = Guild.objects.get(game=act.game).report
    if report.get("stops") or "preview" not in report:
        raise Refused([*report.get("stops", ()), "Wait for the preview."][0])
    _ask(act, aim=Aim.BUILD, report=report | {"busy": True})
    return "Began building the Discord server."


@command("discord.check", final=OUTSIDE, when=[_aiming(*Aim)])
def check(act: Act) -> str:
    """Look at the Discord server afresh, and try again whatever it has refused."""
    _ask(act)
    return "Asked for the Discord server to be checked."


@command("discord.take_down", final=OUTSIDE, when=[_aiming(Aim.BUILD)])
def take_down(act: Act) -> str:
    """Delete the roles and channels that this game made, with all that was said in them."""
    _ask(act, aim=Aim.TAKE_DOWN)
    return "Began taking down the Discord server."


@command("discord.disconnect", final=OUTSIDE, when=[_aiming(*Aim)])
def disconnect(act: Act) -> str:
    """Forget the token. Whatever was made stays as it is, and can then be deleted only by hand."""
    _ask(act)
    Guild.objects.filter(game=act.game).delete()
    return "Disconnected the Discord server."
