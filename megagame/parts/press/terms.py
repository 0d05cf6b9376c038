from collections.abc import Sequence
from dataclasses import dataclass

from megagame.core.kit.part import Part


@dataclass(kw_only=True, eq=False)
class Terms(Part):
    # The roles that publish, each for its team.
    writers: Sequence[str]
    # Kinds of team: those that take tips, and those whose stories are official statements.
    tipped: Sequence[str]
    official: Sequence[str] = ()
