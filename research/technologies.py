from collections import Counter
from collections.abc import Iterator
from enum import StrEnum

from django.db.models import F, QuerySet

from facilities import services as facilities
from facilities.models import Facility
from megagame.core.errors import Refused
from megagame.core.models import Holder
from megagame.core.panel import Data
from megagame.core.scene import Act, Scene
from megagame.world import cards
from megagame.world.models import Card, Copy
from research.models import Storage

TECHNOLOGY = "technology"
DEFAULT_STEAL = 8


class Form(StrEnum):
    """What a copy of a technology card can be, other than the working original."""

    WEAK = "weak"
    GOOD = "good"
    STOLEN = "stolen"
    RUIN = "ruin"
    LOCATION = "location"


DISCOUNTS = {Form.WEAK: 25, Form.GOOD: 50, Form.STOLEN: 50}


def steal_score(card: Card) -> int:
    return int(card.facts["steal"] or DEFAULT_STEAL)


def face(card: Card) -> Data:
    return {"name": card.name, "description": card.facts["description"], "steal": steal_score(card)}


def stored_in(facility: Facility) -> QuerySet[Storage]:
    return Storage.objects.filter(facility=facility).select_related("copy__card")


def why_not_store(card: Card, facility: Facility, stored: int, limit: int) -> str:
    needed = card.facts["facility_type"]
    if needed and needed != facility.type.name and not facility.is_plot:
        return f"{card} must be kept in a {needed} facility."
    return f"{facility} is full: it holds {limit}." if stored >= limit else ""


def check_room(scene: Scene, card: Card, facility: Facility) -> None:
    facilities.check_open(scene, facility)
    limit = facilities.capacity(scene, facility.owner).storage
    if reason := why_not_store(card, facility, stored_in(facility).count(), limit):
        raise Refused(reason)


def house(act: Act, card: Card, facility: Facility) -> None:
    check_room(act, card, facility)
    copy = cards.mint(act, card, facility.owner)
    Storage.objects.create(game=act.game, copy=copy, facility=facility)


def steal(storage: Storage, thief: Holder) -> None:
    cards.hand_over(storage.copy, thief, Form.STOLEN)
    storage.delete()


def destroy(storage: Storage, discount: int) -> None:
    """Its owner keeps the traces, which are worth a discount on researching it again."""
    storage.copy.change(form=Form.RUIN, detail={"discount": discount})
    storage.delete()


def faults(scene: Scene) -> Iterator[str]:
    stored = Storage.objects.filter(game=scene.game).select_related("facility__owner")
    for stray in stored.exclude(copy__holder=F("facility__owner")):
        yield f"{stray} would be stored by someone who doesn't hold it."
    originals = Copy.objects.filter(game=scene.game, card__kind=TECHNOLOGY, form="")
    for homeless in originals.filter(storage=None):
        yield f"{homeless} would be in no facility."
    counts = Counter(each.facility for each in stored)
    limits = {owner: facilities.capacity(scene, owner) for owner in {each.owner for each in counts}}
    for facility, number in counts.items():
        if number > limits[facility.owner].storage or facility.opens_turn > scene.clock.turn:
            yield f"{facility} would hold more technologies than it can."
