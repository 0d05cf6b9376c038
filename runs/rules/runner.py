from dataclasses import dataclass
from typing import NamedTuple


class Item(NamedTuple):
    """A card of equipment."""

    id: str
    name: str
    equipped: bool


@dataclass(frozen=True)
class Runner:
    """A runner's numbers at one moment. `id` is their seat's."""

    id: str
    name: str
    wounds: int = 0
    tags: int = 0
    brawn: int = 0
    hack: int = 0
    body: int = 1
    gang: str | None = None
    # Wounds that don't count, for now.
    numb: int = 0
    # Only read for the cards that ask about it.
    gear: tuple[Item, ...] = ()
    # The pack's own skills are among these.
    others: tuple[tuple[str, int], ...] = ()

    NAMED = ("wounds", "tags", "brawn", "hack", "body")

    @property
    def hurt(self) -> int:
        return max(0, self.wounds - self.numb)

    @property
    def equipment(self) -> int:
        return len(self.gear)

    @property
    def incapacitated(self) -> bool:
        return self.hurt >= self.body

    def total(self, *stats: str) -> int:
        own = {"wounds": self.hurt, "equipment": self.equipment, **dict(self.others)}
        return sum(own[stat] if stat in own else getattr(self, stat) for stat in stats)
