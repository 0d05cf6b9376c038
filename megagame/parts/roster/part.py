from dataclasses import dataclass, replace

from megagame.core.kit.command import by_name
from megagame.core.kit.fields import Whole
from megagame.core.panels import briefings, numbers
from megagame.parts.roster import commands, loading, panels
from megagame.parts.roster.terms import Terms


@dataclass(kw_only=True, eq=False)
class Roster(Terms):
    board = panels.board
    briefing = briefings.briefing
    my_numbers = panels.my_numbers
    pay = panels.pay
    public_numbers = panels.public_numbers
    statement = numbers.statement
    welcome = briefings.welcome

    def __post_init__(self) -> None:
        self.sheets = [self.teams, self.seats] if self.teams else [self.seats]
        self.set_up = [loading.load]
        self.player_lookups = [numbers.old_statement]
        offered = []
        if self.currency:
            offered.append(replace(commands.pay, name=f"{self.currency.name}.pay"))
        if self.recasts:
            own = {each.name: Whole(0, 30, default=n) for each, n in self.late_numbers.items()}
            offered += [commands.add.with_fields(**own), commands.recast]
            self.control_lookups = [panels.late_player]
            self.rescue = {panels.late_player.name: "Add a late player"}
            self.seat_forms = ["parts/roster/recast.html"]
        self.commands = by_name(*offered)
        self.styles = ["css/parts/roster.css"]
