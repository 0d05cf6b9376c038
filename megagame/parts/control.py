"""Control's tools: any number, the log and its undo, seats, announcements, settings and packs."""

from dataclasses import dataclass

from megagame.core.commands import (
    announcements,
    discord,
    guild,
    keeping,
    letters,
    numbers,
    packs,
    seats,
    settings,
    undo,
)
from megagame.core.kit.command import declared_in
from megagame.core.kit.panel import Tab
from megagame.core.kit.part import Part
from megagame.core.packs import sources
from megagame.core.panels import acting_for, alarms, log, pins, printing, readiness
from megagame.core.panels import announcements as announcement_panels
from megagame.core.panels import guild as guild_panels
from megagame.core.panels import letters as letter_panels
from megagame.core.panels import numbers as number_panels
from megagame.core.panels import seats as seat_panels
from megagame.core.panels import settings as setting_panels
from megagame.core.panels import undo as undo_panels


@dataclass(kw_only=True, eq=False)
class Control(Part):
    announce = announcement_panels.announce
    announcements = announcement_panels.announcements
    attendance = seat_panels.attendance
    online = guild_panels.discord
    house_rules = setting_panels.settings
    needs_attention = readiness.concerns
    print_room = printing.print_room
    recent = log.recent
    repairs = undo_panels.repairs
    seats = seat_panels.seats
    log_tab = Tab("log", "Log", "scroll-text", [log.log_filters])

    def __post_init__(self) -> None:
        self.commands = declared_in(
            *(numbers, announcements, seats, letters, settings),
            *(undo, packs, keeping, discord, guild),
        )
        self.invariants = [sources.faults]
        self.pinned = [alarms.alarms, log.last_entry]
        self.control_lookups = [
            *(number_panels.history, number_panels.key_in),
            *(log.log, undo_panels.undoing, acting_for.seat, pins.pins),
            *(letter_panels.cast, letter_panels.letter),
            *(printing.briefings, printing.cast_list, printing.cut_outs),
        ]
