"""Reads card text, as organisers write it, into effects. It needs no Django.

Each reader returns None unless it understood the whole text in exactly one way.
"""

from megagame.running_hot_base.wording.kinds import (
    read_ability,
    read_equipment,
    read_standing,
    recall,
)
from megagame.running_hot_base.wording.protection import read_challenge, read_consequence

__all__ = [
    "read_ability",
    "read_challenge",
    "read_consequence",
    "read_equipment",
    "read_standing",
    "recall",
]
