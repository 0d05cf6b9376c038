from dataclasses import dataclass

from megagame.core.kit.command import by_name, declared_in
from megagame.core.kit.fields import Whole
from megagame.core.kit.panel import Opener
from megagame.parts.desk import commands, panels, waits
from megagame.parts.desk.terms import Terms
from megagame.parts.roster.part import Roster


@dataclass(kw_only=True, eq=False)
class Desk(Terms):
    queue = panels.queue
    requests = panels.requests

    needs = (Roster,)

    def __post_init__(self) -> None:
        self.openers = [Opener(panels.asking, "Ask Control", "circle-help")]
        money = {self.currency.name: Whole(-9999, 9999, default=0)} if self.currency else {}
        reply = commands.reply.with_fields(**money)
        self.commands, self.waits = {**declared_in(commands), **by_name(reply)}, [waits.requests]
        if self.rolling is None:
            self.commands = {k: it for k, it in self.commands.items() if it is not commands.roll}
        self.player_lookups = [panels.asking, panels.one_request, panels.old_requests]
        self.control_lookups = [panels.request]
        self.styles = ["css/parts/desk.css"]
