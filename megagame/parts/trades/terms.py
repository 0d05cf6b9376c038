from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from megagame.core.kit.panel import Data
from megagame.core.kit.part import Part
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Phase, Tracker
from megagame.core.models import GameRow, Seat

T = TypeVar("T", bound=GameRow)


class Goods(Generic[T]):
    """The things that can change hands, besides numbers. As it stands, there are none."""

    def held_by(self, seat: Seat) -> list[T]:
        return []

    def name_of(self, thing: T) -> str:
        """Both sides see this."""
        return str(thing)

    def says(self, thing: T) -> str:
        """Only its owner sees this."""
        return ""

    def facts(self, thing: T) -> Data:
        """And these, in the `trading` lookup."""
        return {}

    def catalogue(self, scene: Scene) -> dict[str, dict[str, str]]:
        """What can be asked for: by group and then id, its name."""
        return {}

    def matching(self, held: list[T], wanted: str, strong: bool) -> Iterator[T]:
        """Those that would do for an id from the catalogue. `strong` is the offer's condition."""
        return iter(())

    def why_not(self, seat: Seat, things: list[T]) -> str:
        """Why this seat can't give or take these now. The other side isn't told."""
        return ""

    def give(self, act: Act, thing: T, giver: Seat, taker: Seat) -> None:
        raise NotImplementedError("Goods that can be held must say how they are given.")


@dataclass(kw_only=True, eq=False)
class Terms(Part):
    currency: Tracker | None = None
    # Other currencies, and what they are called together.
    points: Sequence[Tracker] = ()
    points_label: str = ""
    goods: Goods[Any] = field(default_factory=Goods)
    # What an offer may ask of the things that it wants. In lower case, it is a field's name too.
    condition: str = ""
    # An offer stands until this ends, or else the last phase, in the turn after it was made.
    lapses: Phase | None = None
    tab: str = "deals"

    @property
    def condition_field(self) -> str:
        return self.condition.lower().replace(" ", "_")
