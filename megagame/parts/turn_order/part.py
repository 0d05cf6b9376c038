from dataclasses import dataclass, replace

from megagame.core.commands import clock
from megagame.core.kit.audiences import EVERYONE
from megagame.core.kit.command import by_name, declared_in
from megagame.core.kit.part import EVERY_PHASE
from megagame.parts.turn_order import commands, panels, turns
from megagame.parts.turn_order.terms import Terms


@dataclass(kw_only=True, eq=False)
class TurnOrder(Terms):
    """In place of `Turns`. The system has one phase, which `ticks`; each turn of it is a round."""

    clock = panels.clock

    def __post_init__(self) -> None:
        anyones = (replace(each, who=EVERYONE) for each in (clock.pause, clock.resume))
        self.commands = by_name(clock.start, clock.finish, *anyones) | declared_in(commands)
        self.settings = [turns.SECONDS]
        self.opening = {EVERY_PHASE: [turns.begin]}
        self.timers, self.rearm = [turns.timer], [turns.give_time_back]
        self.pinned, self.waits = [panels.clock], [panels.waits]
        self.styles = ["css/parts/turn_order.css"]
