"""Looking after the players."""

import re

from django.db.models import QuerySet

from megagame.core import discord, ledger, notices, readiness, recording
from megagame.core.audiences import CONTROL
from megagame.core.command import command
from megagame.core.errors import Malformed, Refused
from megagame.core.fields import Choice, Pick, Text, Texts
from megagame.core.models import Balance, Entry, Seat, Webhook
from megagame.core.scene import Act
from megagame.core.system import Concern
from megagame.core.words import count, listed


def player_seats(act: Act) -> QuerySet[Seat]:
    return Seat.objects.exclude(role=CONTROL)


def check_name_is_free(act: Act, name: str) -> None:
    if name.casefold() in (each.name.casefold() for each in Seat.objects.filter(game=act.game)):
        raise Refused(f"There is already someone called {name}.")


@command("seat.view", final="Looking changed nothing.", seat=Pick(player_seats))
def view(act: Act, seat: Seat) -> str:
    """Record that you have opened a player's page."""
    recording.current().topics.add(recording.topic(Entry, seat.pk))
    return f"Opened {seat}’s page."


@command(
    "seat.nudge", about=Choice(lambda act: {c.key: c for c in readiness.concerns(act) if c.nudge})
)
def nudge(act: Act, about: Concern) -> str:
    """Remind the players whom one of the dashboard's concerns is waiting on."""
    for seat in about.seats:
        notices.tell(act, seat, about.nudge)
    return f"Nudged {listed(about.seats)}: {about.nudge}"


@command("tracker.key_in", cells=Texts(600, each=90), reason=Text(optional=True))
def key_in(act: Act, cells: list[str], reason: str) -> str:
    """Key in results from paper. Each cell is HOLDER:TRACKER:SHOWN=NEW, and moves by the gap."""
    balances = (
        Balance.objects.filter(game=act.game).exclude(holder__kind="bank").select_related("holder")
    )
    known = {(each.holder_id, each.tracker): each.holder for each in balances}
    moved = 0
    for cell in cells:
        found = re.fullmatch(r"(\w+):(\w+):(-?\d{1,9})=(-?\d{1,6})", cell, re.ASCII)
        if found is None or (holder := known.get((found[1], found[2]))) is None:
            raise Malformed(f"“{cell[-40:]}” isn't a whole number for one of this game's trackers.")
        tracker, delta = act.system.tracker(found[2]), int(found[4]) - int(found[3])
        before, after = ledger.adjust(act, holder, tracker, delta, reason or "Played on paper")
        moved += before != after
    if not moved:
        raise Refused("That changes no number.")
    return f"Keyed in {count(moved, 'number')}. {reason}".strip()


@command(
    "game.set_webhook",
    final="The address isn't kept in the log. Set it again, or clear it.",
    address=Text(300, optional=True),
)
def set_webhook(act: Act, address: str) -> str:
    """Send phase calls and headlines to a Discord webhook. With no address, stop."""
    discord.connect(act.game, address)
    recording.current().topics.add(recording.topic(Webhook))
    return "Connected Discord." if address else "Disconnected Discord."
