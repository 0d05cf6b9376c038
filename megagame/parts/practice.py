"""Bots in the empty seats, a faster clock, and a reset afterwards. The system supplies the bots."""

from dataclasses import dataclass

from megagame.core.commands import practice as commands
from megagame.core.kit.command import declared_in
from megagame.core.kit.part import Part
from megagame.core.panels import practice as panels


@dataclass(kw_only=True, eq=False)
class Practice(Part):
    # Dates can't be hurried, so on the calendar Control ends each phase by hand instead.
    by_date: bool = False

    invitation = panels.invitation
    controls = panels.rehearsal

    def __post_init__(self) -> None:
        self.commands = declared_in(commands)
        if self.by_date:
            del self.commands[commands.set_speed.name]
