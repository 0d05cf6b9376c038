"""The clock."""

from dataclasses import dataclass

from megagame.core.commands import calendar
from megagame.core.commands import clock as commands
from megagame.core.kit import clock
from megagame.core.kit.command import by_name, declared_in
from megagame.core.kit.part import Part
from megagame.core.panels import clock as panels


@dataclass(kw_only=True, eq=False)
class Turns(Part):
    # If not, the rules' own commands begin each phase, and Control can only finish the game.
    timed: bool = True
    # Its phases end on dates. The system has a `time_zone`, and each phase a `deadline`.
    by_date: bool = False

    clock = panels.clock

    def __post_init__(self) -> None:
        if not self.timed:
            self.commands, self.pinned = by_name(commands.finish), [panels.clock]
            return
        self.commands = declared_in(commands)
        self.pinned = [panels.clock, panels.clock_controls]
        self.settings = [clock.AUTO_ADVANCE]
        self.timers, self.rearm = [clock.bell], [clock.hold_if_overdue]
        if self.by_date:
            self.commands |= by_name(calendar.set_deadline)
            del self.commands[commands.extend.name]
            self.control_lookups = [panels.deadline]
