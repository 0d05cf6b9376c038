"""Sitting down at a table whose host may play too, and starting with whoever is there."""

from django.db.models import QuerySet

from megagame.core.commands import clock
from megagame.core.commands.seats import revoke
from megagame.core.kit import dice
from megagame.core.kit.audiences import EVERYONE
from megagame.core.kit.command import command, players, unfinished
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Flag, Pick, Text, public
from megagame.core.kit.notices import notify
from megagame.core.kit.offers import player_seats
from megagame.core.kit.removal import wipe
from megagame.core.kit.scene import Act
from megagame.core.kit.words import listed
from megagame.core.models import Pass, Seat, recording

LONGEST_NAME = 20


def default_name(seat: Seat) -> str:
    return seat.code.capitalize()


@public
def _seats(act: Act) -> QuerySet[Seat]:
    return player_seats(act).filter(game=act.game)


def _taken(act: Act) -> set[str]:
    return set(
        Pass.objects.filter(game=act.game).exclude(taken_by="").values_list("seat", flat=True)
    )


def not_begun(act: Act) -> None:
    if act.has_started:
        raise Refused("The game has begun.")


@command("table.sit", who=players, when=[unfinished], name=Text(LONGEST_NAME, optional=True))
def sit(act: Act, name: str) -> str:
    """Say what to call you."""
    seat, name = act.player, " ".join(name.split())
    others = Seat.objects.filter(game=act.game).exclude(pk=seat.pk)
    if name.casefold() in {it.casefold() for each in others for it in (each.name, each.code)}:
        raise Refused(f"Someone else here is called {name}.")
    seat.correct(name=name or seat.name)
    recording.current().topics.add(recording.topic(Pass))
    said = f"{seat} has sat down to play {seat.code}."
    if act.has_started:
        notify(
            act, others, f"Someone has taken the {seat.code} seat as {seat}, and sees its secrets."
        )
    return said


@command("table.leave", who=players, when=[not_begun], final="Take the seat again.")
def leave(act: Act) -> str:
    """Give up your seat, before the game begins."""
    said = f"{act.player} has left the table."
    act.player.correct(name=default_name(act.player))
    revoke(act, act.player)
    return said


@command("table.bot", who=EVERYONE, when=[not_begun], seat=Pick(_seats), bot=Flag(default=True))
def seat_a_bot(act: Act, seat: Seat, bot: bool) -> str:
    """Put a bot in a free seat, or take it out."""
    if bot and seat.pk in _taken(act):
        raise Refused(f"{seat} has that seat.")
    seat.correct(bot=bot)
    return f"A bot plays {seat.code}." if bot else f"No bot plays {seat.code}."


@command("table.start", who=EVERYONE, when=[not_begun], first=Pick(_seats, optional=True))
def start(act: Act, first: Seat | None) -> str:
    """Start with whoever is at the table. Unless you say who is first, lots are drawn."""
    taken, seats = _taken(act), list(_seats(act))
    if not (playing := [each for each in seats if each.bot or each.pk in taken]):
        raise Refused("Nobody has sat down yet.")
    if first and first not in playing:
        raise Refused(f"Nobody is playing {first.code}.")
    at = playing.index(first or dice.shuffled(act.game, "start player", playing)[0])
    playing = playing[at:] + playing[:at]
    for order, seat in enumerate(playing, 1):
        seat.correct(order=order)
    for seat in (each for each in seats if each not in playing):
        wipe(act, seat)
    clock.start.perform(act)
    return f"Started the game, with {listed(playing)}."
