"""Taking a move back, and finishing a turn for someone who isn't there."""

from megagame.core.journal.undo import planning
from megagame.core.kit.audiences import EVERYONE
from megagame.core.kit.command import command, deadlines_only, players
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Pick, Text, Whole
from megagame.core.kit.notices import notify
from megagame.core.kit.offers import player_seats
from megagame.core.kit.scene import Act
from megagame.core.models import Clock, Entry, Seat
from megagame.parts.turn_order import turns
from megagame.parts.turn_order.models import Rota
from megagame.parts.turn_order.terms import Terms


def _has_a_move(act: Act) -> None:
    if not Rota.objects.get(game=act.game).latest:
        raise Refused(
            "There is nothing to take back. A move stands once something hidden has been revealed."
        )


@command(
    "turn.take_back", who=players, when=[turns.my_turn, _has_a_move], move=Text(14, optional=True)
)
def take_back(act: Act, move: str) -> str:
    """Take back your latest move of this turn. Naming it means that two taps take back one."""
    entry = Entry.objects.get(pk=Rota.objects.get(game=act.game).latest)
    if move not in ("", entry.pk):
        raise Refused("That is no longer your latest move.")
    if len(planning.undo(act, entry)) > 1:
        raise Refused("The host has changed something since, so only the host can undo that.")
    return f"{act.player} took back: {entry.summary}"


@command("turn.finish", when=[turns.in_play], seat=Pick(player_seats))
def finish(act: Act, seat: Seat) -> str:
    """Finish a player's turn for them, in the plainest way."""
    if Rota.objects.get(game=act.game).current != seat.pk:
        raise Refused(f"It isn't {seat}’s turn.")
    notify(act, seat, "The host has finished your turn for you.", Terms.of(act).link)
    return Terms.of(act).finish_turn(act, seat, f"The host finished {seat}’s turn.")


@command("turn.time_up", who=deadlines_only, round=Whole(1), place=Whole())
def time_up(act: Act, round: int, place: int) -> str:
    """Finish a turn whose time has run out. If that befalls everyone in a row, pause the game."""
    rota = Rota.objects.get(game=act.game)
    seat = Seat.objects.get(pk=rota.seats[place])
    rota.change(missed=rota.missed + (not seat.bot))
    notify(act, seat, "Your time ran out, so your turn was finished for you.", Terms.of(act).link)
    said = Terms.of(act).finish_turn(act, seat, f"{seat}’s time ran out in round {round}.")
    people = Seat.objects.filter(pk__in=rota.seats, bot=False).count()
    if act.clock.running and 0 < people <= rota.missed:
        rota.change(missed=0)
        act.clock.change(status=Clock.Status.PAUSED)
        notify(act, EVERYONE, "Nobody has moved for a round, so the game is paused.")
    return said
