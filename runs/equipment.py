"""Runners' cards: equipment, and the papers that they can take from a facility."""

from collections.abc import Iterator
from enum import StrEnum

from django.db.models import QuerySet

from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Scene
from megagame.core.kit.system import Fault
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.running_hot_base.wording import read_equipment
from megagame.running_hot_base.wording.equipment import Gear

EQUIPMENT, BLACKMAIL, CERTIFICATE = "equipment", "blackmail", "certificate"
EQUIPPED = "equipped"
MOST_EQUIPPED = 3


class Category(StrEnum):
    PERMANENT = "permanent"
    THIS_RUN = "this_run"
    SINGLE_USE = "single_use"


def gear(card: Card) -> Gear | None:
    return read_equipment(card.facts["effect"])


def is_permanent(card: Card) -> bool:
    return bool(card.facts["category"] == Category.PERMANENT)


def is_passive(card: Card) -> bool:
    """It works all run, without a tap."""
    read = gear(card)
    return is_permanent(card) and read is not None and not read.once_per_run


def equipped(purse_id: str | None) -> QuerySet[Copy]:
    return cards.held(purse_id, EQUIPMENT).filter(form=EQUIPPED)


def why_not_equip(copy: Copy, worn: list[Copy]) -> str:
    if not is_permanent(copy.card):
        return f"{copy} isn't a permanent. Play it during a run."
    if any(each.card.name.casefold() == copy.card.name.casefold() for each in worn):
        return f"You have a {copy} equipped already."
    if len(worn) >= MOST_EQUIPPED:
        return f"You can equip only {MOST_EQUIPPED} permanents."
    return ""


def face(card: Card) -> Data:
    return {
        "name": card.name,
        "category": card.facts["category"].replace("_", " "),
        "effect": card.facts["effect"],
        "image": card.facts.get("image"),
        "automatic": gear(card) is not None,
    }


def faults(scene: Scene) -> Iterator[Fault]:
    worn: dict[str, list[Copy]] = {}
    for copy in Copy.objects.filter(game=scene.game, form=EQUIPPED).select_related("card"):
        if why_not_equip(copy, others := worn.setdefault(copy.holder_id, [])):
            yield Fault(f"{copy.holder} would have too much equipped.", copy, *others)
        others.append(copy)
