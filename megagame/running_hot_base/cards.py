"""What all kinds of card share."""

from megagame.parts.cards.models import Card
from megagame.running_hot_base.lingo import lingo_of
from megagame.running_hot_base.wording import read_equipment
from megagame.running_hot_base.wording.effects import When

EQUIPMENT = "equipment"


def wording(card: Card) -> str:
    """What the app plays. Players see `effect`."""
    return str(card.facts.get("plays_as") or card.facts["effect"])


def is_trap(card: Card) -> bool:
    """Equipment that a corporation can store among its technologies."""
    rules = read_equipment(wording(card), lingo_of(card)) if card.kind == EQUIPMENT else None
    return bool(rules and rules.at(When.ACCESSED))
