from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from megagame.core.kit.audiences import Audience, Viewer
from megagame.core.kit.panel import Look
from megagame.core.kit.part import Part
from megagame.core.kit.system import Phase, Setting


class Channel(NamedTuple):
    """A conversation that is simply there, for whoever is in its audience now."""

    key: str
    label: str
    audience: Audience
    # If not, it can still be read.
    is_open: bool = True


# Gives the channels that this viewer is in, and watches what it reads. Control is in them all.
Channels = Callable[[Look, Viewer], Iterable[Channel]]


@dataclass(kw_only=True, eq=False)
class Terms(Part):
    # By name, the heading.
    boards: Mapping[str, str] = field(default_factory=lambda: {"general": "General"})
    # The boards on which only the rules start threads.
    ruled: Sequence[str] = ()
    # By board, a lookup of the system's own that shows its threads. It is given `thread`.
    shown_by: Mapping[str, str] = field(default_factory=dict)
    channels: Sequence[Channels] = ()
    # The phases in which Control may close messages, and the names of those that start closed.
    closable: Sequence[Phase] = ()
    closed: Collection[str] = ()
    # If there are any, a player's thread to Control must have one.
    tags: Sequence[str] = ()
    # As it reads in the middle of a sentence.
    control_name: str = "Control"
    # The one that has Control's queue.
    tab: str = "messages"

    @property
    def open_boards(self) -> dict[str, str]:
        return {name: label for name, label in self.boards.items() if name not in self.ruled}

    def lookup_for(self, board: str) -> str:
        return self.shown_by.get(board, "thread")

    def closing_in(self, phase: Phase) -> Setting:
        label, default = f"Messages close in {phase.label}", int(phase.name in self.closed)
        return Setting(f"quiet_{phase.name}"[:40], label, default)
