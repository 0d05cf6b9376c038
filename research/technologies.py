from collections import Counter
from collections.abc import Iterator
from enum import StrEnum

from django.db.models import F, QuerySet

from facilities import services as facilities
from facilities import staff
from facilities.models import Facility
from facilities.standing import Source
from megagame.core.kit import ledger, notices
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import public
from megagame.core.kit.models import Holder
from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Fault
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.parts.upkeep import staging
from megagame.running_hot_base.cards import wording
from megagame.running_hot_base.technologies import (
    PLAYS,
    TECHNOLOGY,
    piece,
    working,
    working_copies,
)
from megagame.running_hot_base.wording.effects import Gain, When, sentences
from research import settings
from research.effects import Unlockables
from research.models import Storage

DEFAULT_STEAL = 8


class Form(StrEnum):
    """What a copy of a technology card can be, other than the working original."""

    WEAK = "weak"
    GOOD = "good"
    STOLEN = "stolen"
    SHARED = "shared"
    RUIN = "ruin"
    LOCATION = "location"


DISCOUNTS = {Form.WEAK: 25, Form.GOOD: 50, Form.STOLEN: 50}
COPIES = (*DISCOUNTS, Form.SHARED)


def discount(scene: Scene, copy: Copy) -> int:
    if copy.form == Form.SHARED:
        return scene.setting(settings.SHARED)
    return (
        int(copy.detail["discount"])
        if copy.form == Form.RUIN
        else DISCOUNTS.get(Form(copy.form), 0)
    )


@public
def published(scene: Scene) -> QuerySet[Card]:
    """The pack's technologies, whose names everyone knows."""
    return cards.catalogue(scene, TECHNOLOGY).exclude(code__startswith=cards.CUSTOM)


def license(act: Act, owner: Holder) -> None:
    """An owner may build the facility types that its working technologies unlock, and no others."""
    texts = [wording(copy.card) for copy in working_copies(owner).values()]
    unlocks = "\n".join(text for text in texts if "unlock" in text.casefold())
    facilities.license(
        act, owner, Unlockables(act, named_in=unlocks).read(unlocks).types if unlocks else []
    )


def changes_made(card: Card) -> list[Gain]:
    """What it does once, as it is researched."""
    rules = Source.of_technology(card).rules
    effects = (
        it for rule in (rules.at(None, When.RESEARCHED) if rules else ()) for it in rule.effects
    )
    return [each for each in effects if isinstance(each, Gain)]


def _lose(act: Act, owner: Holder, copy: Copy) -> None:
    license(act, owner)
    card, source = copy.card, Source.of_copy(copy)
    if piece(card.name).whole.casefold() in working(owner):
        return
    if source.rules is None:
        staging.to_do(act, f"{owner} lost {card}", f"This no longer applies: {source.printed}")
    elif made := changes_made(card):
        staging.to_do(act, f"{owner} lost {card}", f"Decide whether this stands: {sentences(made)}")


def steal_score(card: Card) -> int:
    return int(card.facts.get("steal") or DEFAULT_STEAL)


def face(card: Card) -> Data:
    printed = {name: card.facts.get(name, "") for name in ("description", "effect")}
    return {
        "name": card.name,
        "steal": steal_score(card),
        "image": card.facts.get("image"),
        **printed,
    }


def described(copy: Copy) -> str:
    return f"a {copy.form} copy of {copy}" if copy.form else str(copy)


def stored_in(facility: Facility) -> QuerySet[Storage]:
    return Storage.objects.filter(facility=facility).select_related("copy__card")


def why_not_store(card: Card, facility: Facility, stored: int, limit: int) -> str:
    needed = card.facts.get("facility_type")
    if needed and needed != facility.type.name and not facility.is_plot:
        return f"{card} must be kept in a {needed} facility."
    return f"{facility} is full: it holds {limit}." if stored >= limit else ""


def check_room(scene: Scene, card: Card, facility: Facility) -> None:
    facilities.check_open(scene, facility)
    limit = facilities.storage(scene, facility.owner)
    if reason := why_not_store(card, facility, stored_in(facility).count(), limit):
        raise Refused(reason)


def house(act: Act, card: Card, facility: Facility) -> None:
    check_room(act, card, facility)
    copy = cards.mint(act, card, facility.owner, "", **{PLAYS: True})
    Storage.objects.create(game=act.game, copy=copy, facility=facility)
    license(act, facility.owner)


def _tell_owner(act: Act, storage: Storage, fate: str) -> None:
    copy = storage.copy
    what = f"Your {copy.form} copy of {copy}" if copy.form else str(copy)
    notices.notify(act, staff.of(copy.holder), f"{what} was {fate} {storage.facility}.", "sites")


def steal(act: Act, storage: Storage, thief: Holder) -> None:
    """A copy that is stolen is still only as good as it was."""
    copy, owner, was = storage.copy, storage.copy.holder, storage.copy.form
    _tell_owner(act, storage, "stolen from")
    cards.hand_over(copy, thief, was or Form.STOLEN)
    storage.delete()
    if not was:
        _lose(act, owner, copy)


def destroy(act: Act, storage: Storage, discount: int) -> None:
    """An original leaves its owner traces, which are worth a discount on researching it again."""
    copy = storage.copy
    _tell_owner(act, storage, "destroyed in")
    storage.delete()
    if copy.form:
        cards.hand_over(copy, ledger.bank(act), copy.form)
    else:
        copy.change(form=Form.RUIN, detail=copy.detail | {"discount": discount})
        _lose(act, copy.holder, copy)


def faults(scene: Scene) -> Iterator[Fault]:
    stored = Storage.objects.filter(game=scene.game).select_related("facility__owner")
    for stray in stored.exclude(copy__holder=F("facility__owner")):
        yield Fault(f"{stray} would be stored by someone who doesn't hold it.", stray, stray.copy)
    originals = Copy.objects.filter(game=scene.game, card__kind=TECHNOLOGY, form="")
    for homeless in originals.filter(storage=None):
        yield Fault(f"{homeless} would be in no facility.", homeless)
    counts = Counter(each.facility for each in stored)
    limits = {owner: facilities.storage(scene, owner) for owner in {each.owner for each in counts}}
    for facility, number in counts.items():
        if number > limits[facility.owner] or facility.opens_turn > scene.clock.turn:
            inside = (each for each in stored if each.facility == facility)
            yield Fault(f"{facility} would hold more technologies than it can.", *inside)
