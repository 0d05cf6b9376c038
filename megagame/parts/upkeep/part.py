from collections.abc import Iterator
from dataclasses import dataclass

from megagame.core.kit.command import declared_in
from megagame.core.kit.system import Told
from megagame.core.models import GameRow
from megagame.parts.roster.part import Roster
from megagame.parts.upkeep import commands, panels, statement, sums
from megagame.parts.upkeep.models import Item, TurnSheet
from megagame.parts.upkeep.terms import Terms


@dataclass(kw_only=True, eq=False)
class Upkeep(Terms):
    """It comes after any part that stages something as its phase ends."""

    sheet = panels.sheet
    sheet_call = panels.sheet_call
    team_statement = statement.team_statement
    to_do = panels.to_do

    needs = (Roster,)

    def __post_init__(self) -> None:
        self.commands = declared_in(commands)
        self.timers, self.closing = [commands.due], {self.phase.name: [sums.commit_outstanding]}
        self.invariants, self.narrate = [sums.faults, sums.stray_lines], [self._narrate]
        self.waits, self.control_lookups = [panels.waits], [panels.history]
        self.styles = ["css/parts/upkeep.css"]

    def _narrate(self, now: GameRow | None, then: GameRow | None) -> Iterator[Told]:
        match now, then:
            case Item(), None if now.kind in (Item.STAGED, Item.RULE):
                yield Told(f"This comes off the {self.phase.label} sheet: {now}.")
            case TurnSheet(), TurnSheet() if now.committed and not then.committed:
                yield Told(f"The sheet for turn {now.turn} is open again.")
