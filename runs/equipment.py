"""Runners' cards: equipment, and the papers that they can take from a facility."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum

from django.db.models import QuerySet

from facilities.protection import counters
from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Scene
from megagame.core.kit.system import Fault
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.running_hot_base.cards import EQUIPMENT, wording
from megagame.running_hot_base.wording import read_equipment
from megagame.running_hot_base.wording.effects import When
from megagame.running_hot_base.wording.rules import Rule, Rules

BLACKMAIL, CERTIFICATE = "blackmail", "certificate"
# Forms of a copy. One that is in play is a this-run card that can still be used.
EQUIPPED, IN_PLAY = "equipped", "in_play"
NOT_IN_RUNS = (When.ACCESSED, When.TEAM_TIME, When.DIRECTING)
MOST_EQUIPPED = 3


class Category(StrEnum):
    PERMANENT = "permanent"
    THIS_RUN = "this_run"
    SINGLE_USE = "single_use"


def gear(card: Card) -> Rules | None:
    return read_equipment(wording(card))


def for_runs(card: Card, rules: Rules | None = None) -> list[Rule]:
    """Those of its rules, or of the ones declared for it, that are played in a run."""
    rules = rules or gear(card) or Rules(())
    found = [each for each in rules.rules if not (each.is_ability or each.moment in NOT_IN_RUNS)]
    return [_offered(each) for each in found] if is_permanent(card) else found


def _offered(rule: Rule) -> Rule:
    """A permanent that helps one roll is offered at each, and not spent on the first."""
    for_one_roll = rule.is_plain and any(perk.lasting is False for perk in rule.perks)
    return replace(rule, optional=True) if for_one_roll else rule


def is_permanent(card: Card) -> bool:
    return bool(card.facts["category"] == Category.PERMANENT)


def is_passive(card: Card) -> bool:
    """It needs no tap in a run."""
    return (
        is_permanent(card)
        and gear(card) is not None
        and not any(each.is_chosen for each in for_runs(card))
    )


def is_played(card: Card) -> bool:
    return not is_passive(card) and (gear(card) is None or bool(for_runs(card)))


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


def counters_of(copy: Copy) -> dict[str, int]:
    return counters(copy, rules.boxes if (rules := gear(copy.card)) else 0)


def face_of_copy(copy: Copy) -> Data:
    return face(copy.card) | {"counters": counters_of(copy)}


def faults(scene: Scene) -> Iterator[Fault]:
    worn: dict[str, list[Copy]] = {}
    for copy in Copy.objects.filter(game=scene.game, form=EQUIPPED).select_related("card"):
        if why_not_equip(copy, others := worn.setdefault(copy.holder_id, [])):
            yield Fault(f"{copy.holder} would have too much equipped.", copy, *others)
        others.append(copy)
