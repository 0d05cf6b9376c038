from typing import Any

from megagame.core.kit.fields import Whole
from megagame.core.kit.models import Seat
from megagame.running_hot_base.roles import RESEARCH
from research.rules import SUITS


def is_researcher(seat: Seat) -> bool:
    return seat.role == RESEARCH


def points() -> dict[str, Any]:
    """A field for each suit."""
    return {suit: Whole(0, 999, default=0) for suit in SUITS}
