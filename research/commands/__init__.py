from typing import Any

from megagame.core.fields import Whole
from megagame.core.models import Seat
from megagame.world.roles import RESEARCH
from research.rules import SUITS


def is_researcher(seat: Seat) -> bool:
    return seat.role == RESEARCH


def points() -> dict[str, Any]:
    """A field for each suit."""
    return {suit: Whole(0, 999, default=0) for suit in SUITS}
