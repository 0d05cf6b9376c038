from collections.abc import Iterator
from dataclasses import dataclass

from megagame.core.kit.command import by_name
from megagame.core.kit.part import EVERY_PHASE
from megagame.core.kit.system import Told
from megagame.core.models import GameRow
from megagame.parts.roster.part import Roster
from megagame.parts.trades import commands, panels, waits
from megagame.parts.trades.models import Offer
from megagame.parts.trades.terms import Terms


@dataclass(kw_only=True, eq=False)
class Trades(Terms):
    offers = panels.offers

    needs = (Roster,)

    def __post_init__(self) -> None:
        offer = commands.offer.with_fields(**commands.offer_fields(self))
        self.commands = by_name(offer, commands.accept, commands.cancel)
        self.closing = {self.lapses.name if self.lapses else EVERY_PHASE: [commands.lapse]}
        self.waits, self.narrate = [waits.offers], [_narrate]
        self.player_lookups = [panels.trading, panels.accepting, panels.old_offers]
        self.styles = ["css/parts/trades.css"]


def _narrate(now: GameRow | None, then: GameRow | None) -> Iterator[Told]:
    if isinstance(now, Offer) and isinstance(then, Offer):
        yield Told(f"{then} is {then.state} again.", [then.maker, then.taker])
