"""Rolls for whatever players and Control think up."""

from megagame.core.kit import dice
from megagame.core.kit.command import command, players
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Text, Whole, one_of
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count
from runs import deeds
from runs.models import Deed

MOST_A_TURN = 20


@command(
    "dice.roll",
    who=players,
    number=Whole(1, 30),
    die=one_of("d6", "d8"),
    reason=Text(80, optional=True),
)
def roll(act: Act, number: int, die: str, reason: str) -> str:
    """Roll some dice where Control can see them."""
    seat, sides = act.player, int(die[1:])
    if (earlier := deeds.done(act, Deed.Kind.ROLL).filter(seat=seat).count()) >= MOST_A_TURN:
        raise Refused(f"You have made {MOST_A_TURN} rolls this turn.")
    faces = dice.roll(act.game, f"free/{act.clock.turn}/{seat.code}/{earlier}", number, sides)
    rolled = deeds.Roll(faces, sides)
    hits = count(rolled.successes, "success", "successes")
    text = f"{number}{die}: {hits}, {sum(faces)} in all. {reason}"
    return deeds.record(act, seat, Deed.Kind.ROLL, text.strip(), rolled.shown)
