from collections.abc import Callable, Sequence
from dataclasses import dataclass

from megagame.core.kit.part import Part
from megagame.core.kit.scene import Act
from megagame.core.models import Seat


@dataclass(kw_only=True, eq=False)
class Terms(Part):
    # Sets the game out for these seats, which are in turn order.
    deal: Callable[[Act, Sequence[Seat]], None]
    # Plays what is left of a turn for someone who isn't there, and passes it on. It is given a
    # sentence that says why, and returns that and what it did.
    finish_turn: Callable[[Act, Seat, str], str]
    # Where a turn is played.
    link: str
