from megagame.core.models.access import Device, Hall, Invitation, Letter, Miss, Pass
from megagame.core.models.base import Game, GameRow, Opaque
from megagame.core.models.guilds import Guild, Made, Person
from megagame.core.models.history import Balance, Entry, Line, Receipt
from megagame.core.models.outside import Post, Pulse, Reminder, Webhook
from megagame.core.models.sources import Source, Upload
from megagame.core.models.state import (
    Announcement,
    Clock,
    Holder,
    HouseRule,
    Notice,
    Seat,
    Stall,
    Team,
)

__all__ = [
    "Announcement",
    "Balance",
    "Clock",
    "Device",
    "Entry",
    "Game",
    "GameRow",
    "Guild",
    "Hall",
    "Holder",
    "HouseRule",
    "Invitation",
    "Letter",
    "Line",
    "Made",
    "Miss",
    "Notice",
    "Opaque",
    "Pass",
    "Person",
    "Post",
    "Pulse",
    "Receipt",
    "Reminder",
    "Seat",
    "Source",
    "Stall",
    "Team",
    "Upload",
    "Webhook",
]
