"""In place of `Control`, where whoever runs the game may be playing it too."""

from dataclasses import dataclass

from megagame.core.commands import (
    announcements,
    discord,
    guild,
    keeping,
    packs,
    seats,
    settings,
    table,
    undo,
)
from megagame.core.kit.command import by_name, declared_in
from megagame.core.kit.panel import Tab
from megagame.core.kit.part import Part
from megagame.core.packs import sources
from megagame.core.panels import alarms, log, readiness
from megagame.core.panels import announcements as announcement_panels
from megagame.core.panels import guild as guild_panels
from megagame.core.panels import settings as setting_panels
from megagame.core.panels import table as table_panels
from megagame.core.panels import undo as undo_panels


@dataclass(kw_only=True, eq=False)
class Host(Part):
    """The system says `host_plays`, and lays a seat for each colour, with that as its code.

    The host reads the log, so no command's summary may hold a secret.
    """

    lobby = table_panels.lobby
    seats = table_panels.table_seats
    announce = announcement_panels.announce
    online = guild_panels.discord
    house_rules = setting_panels.settings
    needs_attention = readiness.concerns
    repairs = undo_panels.repairs
    log_tab = Tab("log", "Log", "scroll-text", [log.log_filters])

    def __post_init__(self) -> None:
        self.commands = declared_in(table, announcements, settings, packs, keeping, discord, guild)
        self.commands |= by_name(seats.reissue, undo.undo, undo.rewind_game, undo.go_past)
        self.invariants = [sources.faults]
        self.pinned = [alarms.alarms]
        self.control_lookups = [log.log, undo_panels.undoing]
        self.styles = ["css/parts/host.css"]
