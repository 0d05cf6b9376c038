"""How a move in an operation is declared. It is offered only while it is legal."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from inspect import getdoc
from typing import Any

from megagame.systems.fan_council.models import Faction
from megagame.systems.fan_council.operations.fight import Fight, Side
from megagame.systems.fan_council.orders.asks import Ask
from megagame.systems.fan_council.orders.books import Books

# Each result, with its chances in 36.
Odds = Mapping[str, int]


class Mover(Books):
    """A faction, at an operation."""

    def __init__(self, fight: Fight, faction: Faction) -> None:
        super().__init__(fight.world, faction)
        self.fight, self.battle = fight, fight.battle
        self.is_awaited = faction.pk in fight.op.waiting
        self.takes_part = fight.side_of(faction) is not None

    @property
    def side(self) -> Side:
        return self.fight.side_of(self.faction) or self.fight.defence

    @property
    def enemy(self) -> Side:
        return self.fight.other(self.side)

    @property
    def commands(self) -> bool:
        return self.side.commander == self.faction.pk


@dataclass(frozen=True)
class Move:
    name: str
    label: str
    make: Callable[..., None]
    # The steps that it answers. With none, it may be made at any time, and the wait goes on.
    answers: tuple[str, ...]
    when: Callable[[Mover], object]
    odds: Callable[[Mover], Odds] | None
    asks: Mapping[str, Ask]

    @property
    def about(self) -> str:
        return " ".join((getdoc(self.make) or "").split())

    def is_open(self, mover: Mover) -> bool:
        is_asked = mover.is_awaited and mover.fight.op.step in self.answers
        return (is_asked or not self.answers) and bool(self.when(mover))


def move(
    label: str,
    /,
    *answers: str,
    when: Callable[[Mover], object] = lambda mover: True,
    odds: Callable[[Mover], Odds] | None = None,
    **asks: Ask,
) -> Callable[[Callable[..., Any]], Move]:
    return lambda make: Move(make.__name__, label, make, answers, when, odds, asks)
