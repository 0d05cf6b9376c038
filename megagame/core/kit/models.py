"""The kernel's tables that a rule system may read, link to or subclass."""

from megagame.core.models import (
    Balance,
    Clock,
    Entry,
    Game,
    GameRow,
    Holder,
    Line,
    Notice,
    Seat,
    Team,
)
from megagame.core.models.recording import Stored

__all__ = [
    "Balance",
    "Clock",
    "Entry",
    "Game",
    "GameRow",
    "Holder",
    "Line",
    "Notice",
    "Seat",
    "Stored",
    "Team",
]
