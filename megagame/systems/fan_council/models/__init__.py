from megagame.systems.fan_council.models.board import (
    Campaign,
    Character,
    Element,
    Faction,
    Hex,
    Pact,
    Project,
    Unit,
)
from megagame.systems.fan_council.models.months import (
    Chart,
    Matter,
    Month,
    Operation,
    Order,
    Report,
    Submission,
)

__all__ = [
    "Campaign",
    "Character",
    "Chart",
    "Element",
    "Faction",
    "Hex",
    "Matter",
    "Month",
    "Operation",
    "Order",
    "Pact",
    "Project",
    "Report",
    "Submission",
    "Unit",
]
