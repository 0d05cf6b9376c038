"""The text's sums, with no database. Dice are passed in, and quantities are Decimals."""

from megagame.systems.fan_council.rules.combat import damage, raid_defence, recovered
from megagame.systems.fan_council.rules.economy import (
    build_cost,
    cyclical_mp,
    move_mp,
    outage_percent,
    retention_target,
)
from megagame.systems.fan_council.rules.hexes import distance

__all__ = [
    "build_cost",
    "cyclical_mp",
    "damage",
    "distance",
    "move_mp",
    "outage_percent",
    "raid_defence",
    "recovered",
    "retention_target",
]
