from megagame.core.kit.fields import Choice
from megagame.core.kit.models import Seat
from megagame.running_hot_base.roles import RESEARCH
from research import decks


def is_researcher(seat: Seat) -> bool:
    return seat.role == RESEARCH


def a_suit(optional: bool = False) -> Choice:
    return Choice(lambda act: {suit: suit for suit in decks.suits(act)}, optional)
