from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from megagame.core.kit.panel import Data
from megagame.core.kit.part import Part
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Tracker
from megagame.core.models import Seat
from megagame.parts.cards.models import Card

ANYONE = "anyone"


class Inventing(NamedTuple):
    # Takes the card's name, effect and category.
    make: Callable[[Act, str, str, str], Card]
    categories: Sequence[str]
    usual: str


class Rolling(NamedTuple):
    # Takes the seat, a skill or else a number of dice, and what the roll is for. It gives the
    # successes, and the `dice` for the template to show.
    roll: Callable[[Act, Seat, str | int, str], tuple[int, Data]]
    template: str
    sides: int
    # What Control may call for a roll of, and the roles that have them.
    skills: Sequence[Tracker] = ()
    skilled: Sequence[str] = ()


@dataclass(kw_only=True, eq=False)
class Terms(Part):
    currency: Tracker | None = None
    # Whom a request may be for, besides anyone: by name, the label.
    desks: Mapping[str, str] = field(default_factory=dict)
    # The kinds of card that a reply may give, and whether it may make one up or call for a roll.
    gives: Sequence[str] = ()
    inventing: Inventing | None = None
    rolling: Rolling | None = None
    tab: str = "now"
    control_tab: str = "desk"

    @property
    def all_desks(self) -> dict[str, str]:
        return {ANYONE: "Anyone", **self.desks}

    @property
    def categories(self) -> Sequence[str]:
        return self.inventing.categories if self.inventing else ()

    @property
    def skills(self) -> Sequence[Tracker]:
        return self.rolling.skills if self.rolling else ()

    def has_skills(self, seat: Seat) -> bool:
        return self.rolling is not None and seat.role in self.rolling.skilled
