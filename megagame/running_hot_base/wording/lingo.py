"""The words that a pack may choose for itself."""

from typing import NamedTuple


class Lingo(NamedTuple):
    skills: tuple[str, ...]
    suits: tuple[str, ...]


# The rules of a run name these two, so every game has them.
BRAWN_AND_HACK = ("brawn", "hack")
USUAL = Lingo((*BRAWN_AND_HACK, "charisma"), ("cog", "brain", "leaf", "maths"))
