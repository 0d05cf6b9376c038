from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from megagame.core.kit.panel import Data
from megagame.core.kit.part import Part
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Tracker
from megagame.core.models import Seat
from megagame.parts.cards.models import Card

ANYONE = "anyone"


@dataclass(kw_only=True, eq=False)
class Terms(Part):
    # Whom a request may be for, besides anyone: by name, the label.
    desks: Mapping[str, str] = field(default_factory=dict)
    currency: Tracker
    # The kinds of card that a reply may give.
    gives: Sequence[str]
    # Makes a card up from its name, effect and category.
    invent: Callable[[Act, str, str, str], Card]
    categories: Sequence[str]
    usual_category: str
    # What Control may call for a roll of, and the roles that have them.
    skills: Sequence[Tracker] = ()
    skilled: Sequence[str] = ()
    # Takes the seat, a skill or else a number of dice, and what the roll is for. It gives the
    # successes, and the `dice` for this template to show.
    roll: Callable[[Act, Seat, str | int, str], tuple[int, Data]]
    dice_template: str
    sides: int
    tab: str = "now"
    control_tab: str = "desk"

    @property
    def all_desks(self) -> dict[str, str]:
        return {ANYONE: "Anyone", **self.desks}
