from collections import defaultdict

from facilities import services as facilities
from facilities.models import Facility
from facilities.panels.defences import corporation
from megagame.core.audiences import Per
from megagame.core.models import Holder
from megagame.core.panel import Data, Look, panel
from megagame.world import cards
from megagame.world.models import Card, Copy
from megagame.world.roles import CEO, CORPORATE
from research import technologies
from research.models import Storage
from research.technologies import TECHNOLOGY, Form


def _vault(look: Look, owner: Holder) -> Data:
    places = list(facilities.open_facilities(look.scene).filter(owner=owner))
    look.follow(Facility, owner.pk)
    look.follow(Storage, *(each.pk for each in places))
    limit = facilities.capacity(look.scene, owner).storage
    stored = defaultdict(list)
    for each in Storage.objects.filter(facility__in=places).select_related("copy__card"):
        stored[each.facility_id].append(each)

    def homes(card: Card, but: str = "") -> list[Data]:
        return [
            {
                "id": to.pk,
                "name": to.name,
                "why_not": technologies.why_not_store(card, to, len(stored[to.pk]), limit),
            }
            for to in places
            if to.pk != but
        ]

    def described(copy: Copy) -> Data:
        discount = technologies.discount(look.scene, copy) if copy.form else None
        return technologies.face(copy.card) | {"form": copy.form, "discount": discount}

    may_store = look.viewer.role != CEO
    movable = look.viewer.is_control or (may_store and look.clock.phase == "setup")
    loose = cards.held(owner.pk, TECHNOLOGY).filter(storage=None)
    return {
        "places": [
            {
                "id": place.pk,
                "name": place.name,
                "limit": limit,
                "movable": movable,
                "technologies": [
                    described(each.copy)
                    | {"id": each.pk, "moves": homes(each.copy.card, place.pk) if movable else []}
                    for each in stored[place.pk]
                ],
            }
            for place in places
        ],
        "loose": [
            described(copy) | {"id": copy.pk, "homes": homes(copy.card) if may_store else []}
            for copy in loose.filter(form__in=technologies.COPIES)
        ],
        "ruins": [described(copy) for copy in loose.filter(form=Form.RUIN)],
    }


@panel("research/vault", CORPORATE, Per.ROLE_IN_TEAM)
def vault(look: Look) -> Data:
    owner = corporation(look)
    look.follow(Copy, owner.pk)
    return _vault(look, owner)


@panel("research/contents")
def contents(look: Look) -> Data:
    """One facility's technologies, for Control."""
    facility = facilities.everywhere(look.scene).filter(pk=look.query.get("facility")).first()
    if facility is None:
        return {}
    return {
        "places": [
            place for place in _vault(look, facility.owner)["places"] if place["id"] == facility.pk
        ],
        "catalogue": list(cards.catalogue(look.scene, TECHNOLOGY).values("id", "name")),
    }
