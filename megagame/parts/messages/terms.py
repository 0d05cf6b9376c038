from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from megagame.core.kit.part import Part


@dataclass(kw_only=True, eq=False)
class Terms(Part):
    # By name, the heading.
    boards: Mapping[str, str] = field(default_factory=lambda: {"general": "General"})
    # The boards on which only the rules start threads.
    ruled: Sequence[str] = ()
    # By board, a lookup of the system's own that shows its threads. It is given `thread`.
    shown_by: Mapping[str, str] = field(default_factory=dict)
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
