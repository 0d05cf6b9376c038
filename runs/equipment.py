"""Runners' cards: equipment, and the papers that they can take from a facility."""

from collections.abc import Iterator
from enum import StrEnum

from django.db.models import QuerySet

from facilities.protection import counters
from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Scene
from megagame.core.kit.system import Fault
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.running_hot_base.cards import EQUIPMENT, wording
from megagame.running_hot_base.lingo import lingo_of
from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording import read_equipment
from megagame.running_hot_base.wording.effects import When
from megagame.running_hot_base.wording.perks import FOR_A_ROLL, Kind, Perk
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
    rules = read_equipment(wording(card), lingo_of(card))
    if rules and card.facts["category"] != Category.SINGLE_USE:
        plain = (effect for rule in rules.rules if rule.is_plain for effect in rule.effects)
        # Nothing says when such a condition would be tested.
        if any(isinstance(it, fx.If) and _perks(it) and not _is_for_rolls(it) for it in plain):
            return None
    return rules


def _perks(effect: fx.Effect) -> set[Kind]:
    return {each.kind for each in fx.flattened(effect.inside) if isinstance(each, Perk)}


def _is_for_rolls(effect: fx.Effect) -> bool:
    inside = [each for each in fx.flattened(effect.inside) if not each.inside]
    return bool(inside) and all(
        isinstance(it, Perk) and it.kind in FOR_A_ROLL and not it.lasting for it in inside
    )


def for_runs(card: Card, rules: Rules | None = None) -> list[Rule]:
    """Those of its rules, or of the ones declared for it, that are played in a run."""
    rules = rules or gear(card) or Rules(())
    found = [each for each in rules.rules if not (each.is_ability or each.moment in NOT_IN_RUNS)]
    if card.facts["category"] == Category.SINGLE_USE:
        return found
    return [
        it
        for rule in found
        for it in (_timed(rule, is_permanent(card)) if rule.is_plain else [rule])
    ]


def _timed(rule: Rule, permanent: bool) -> list[Rule]:
    """Gear that lasts tests a condition at every roll. A permanent's choices wait to be wanted."""
    timed: list[Rule] = []
    for effect in rule.effects:
        if isinstance(effect, fx.If) and _is_for_rolls(effect):
            timed.append(Rule((effect,), when=When.ROLLING))
        elif isinstance(effect, fx.Choice) and permanent:
            when = When.LOSING if _perks(effect) == {Kind.PREVENT} else None
            timed.append(Rule((effect,), when=when, optional=True))
    rest = tuple(each for each in rule.effects if not any(each in it.effects for it in timed))
    for_one_roll = permanent and any(perk.lasting is False for perk in rule.perks)
    return [*[Rule(rest, optional=for_one_roll)] * bool(rest), *timed]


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
