from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from megagame.core.kit.panel import Data, Look
from megagame.core.kit.part import Part
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Phase, Tracker
from megagame.core.models import Holder


class Regular(NamedTuple):
    """A line that every holder of a kind has on every sheet."""

    name: str
    holders: str
    tracker: Tracker
    # Or as much as another of its numbers is by then.
    amount: int | Tracker
    reason: str


class Extra(NamedTuple):
    """A line that the rules put on one sheet."""

    holder: Holder
    tracker: Tracker
    amount: int
    reason: str
    working: str = ""


class Reminder(NamedTuple):
    """Something that Control must see to by hand, for as long as its owner has it."""

    owner: str
    source: str
    text: str


@dataclass(kw_only=True, eq=False)
class Terms(Part):
    # The sheet is prepared as this begins, and commits itself as it ends.
    phase: Phase
    # Before what has been staged, and after it. The first are listed only if they do something.
    first: Sequence[Regular] = ()
    last: Sequence[Regular] = ()
    # Asked as each sheet is prepared.
    extras: Callable[[Act], Iterable[Extra]] = lambda act: ()
    reminders: Callable[[Look], Iterable[Reminder]] = lambda look: ()
    # For a turn: what happened to each team, by id, that Control might turn into numbers.
    prompts: Sequence[Callable[[Look, int], Iterable[tuple[str | None, str]]]] = ()
    # Votes that may yet add to the sheet, each with a `title` and when it is `announced`.
    undecided: Callable[[Look], list[Data]] = lambda look: []
    # Raises Refused if Control mustn't commit this turn's sheet yet.
    check: Callable[[Act], None] = lambda act: None
    # What else happens as a turn's sheet is committed.
    committed: Callable[[Act, int], None] = lambda act, turn: None
    tab: str = "sheet"

    @property
    def regulars(self) -> list[Regular]:
        return [*self.last, *self.first]

    def is_used(self, scene: Scene) -> bool:
        """A pack that shapes the rules may leave its phase out."""
        return any(each.name == self.phase.name for each in scene.system.phases)
