"""Research cards, and the points that they are bought with."""

from collections.abc import Iterable, Mapping

from megagame.core.kit import dice, ledger
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Holder
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.words import listed
from megagame.parts.cards.models import Card, Copy
from megagame.running_hot_base.lingo import Talents, lingo_of
from research.rules import Face

RESEARCH_CARD = "research"
NO_SINGLE = "no_single"


def printed(card: Card) -> Face:
    marking = card.facts["marking"]
    other_side = marking.rpartition("_")[2] if marking != NO_SINGLE else ""
    return Face(card.facts["suit"], card.facts["value"], marking == NO_SINGLE, other_side)


def face(copy: Copy) -> Face:
    card = printed(copy.card)
    return card._replace(value=card.value + copy.detail.get("upgrades", 0))


def faces(ids: Iterable[str]) -> dict[str, Face]:
    return {each.pk: face(each) for each in Copy.objects.filter(pk__in=ids).select_related("card")}


def shuffled(scene: Scene, cards: Mapping[str, Face], purpose: str) -> list[str]:
    """Sorted by face first, since ids are random and a seed must give the same deal."""
    ids = sorted(cards, key=lambda pk: (cards[pk], pk))
    return dice.shuffled(scene.game, f"research/{scene.clock.turn}/{purpose}", ids)


def suits(scene: Scene) -> tuple[str, ...]:
    return Talents.of(scene).lingo.suits


def points_of(scene: Scene, holder: Holder) -> dict[str, int]:
    numbers = ledger.values([holder.pk])[holder.pk]
    return {suit: numbers[suit] for suit in suits(scene)}


def cost_of(card: Card) -> dict[str, int]:
    return {suit: card.facts.get(suit) or 0 for suit in lingo_of(card).suits}


def in_words(points: Mapping[str, int]) -> str:
    return listed(f"{n} {suit.title()}" for suit, n in points.items() if n) or "nothing"


def why_not_afford(cost: Mapping[str, int], have: Mapping[str, int]) -> str:
    short = {suit: amount - have[suit] for suit, amount in cost.items() if amount > have[suit]}
    return f"You are short of {in_words(short)}." if short else ""


def earn(act: Act, holder: Holder, points: Mapping[str, int], why: str) -> None:
    for suit, amount in points.items():
        if amount:
            ledger.adjust(act, holder, act.system.tracker(suit), amount, why)


def spend(act: Act, holder: Holder, cost: Mapping[str, int], why: str) -> None:
    if act.waives_cost:
        return
    if reason := why_not_afford(cost, points_of(act, holder)):
        raise Refused(reason)
    earn(act, holder, {suit: -amount for suit, amount in cost.items()}, why)
