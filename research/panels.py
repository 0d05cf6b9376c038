from collections import defaultdict

from facilities import services as facilities
from facilities.models import Facility
from facilities.panels.defences import corporation
from megagame.core.audiences import Per
from megagame.core.models import Holder
from megagame.core.panel import Data, Look, panel
from megagame.world import cards
from megagame.world.models import Copy
from megagame.world.roles import CEO, CORPORATE
from research import technologies
from research.models import Storage
from research.technologies import TECHNOLOGY, Form


def _vault(look: Look, owner: Holder) -> list[Data]:
    places = list(facilities.open_facilities(look.scene).filter(owner=owner))
    look.follow(Facility, owner.pk)
    look.follow(Storage, *(each.pk for each in places))
    limit = facilities.capacity(look.scene, owner).storage
    stored = defaultdict(list)
    for each in Storage.objects.filter(facility__in=places).select_related("copy__card"):
        stored[each.facility_id].append(each)

    def moves(storage: Storage) -> list[Data]:
        card = storage.copy.card
        return [
            {
                "id": to.pk,
                "name": to.name,
                "why_not": technologies.why_not_store(card, to, len(stored[to.pk]), limit),
            }
            for to in places
            if to.pk != storage.facility_id
        ]

    in_setup = look.clock.phase == "setup" and look.viewer.role != CEO
    movable = look.viewer.is_control or in_setup
    return [
        {
            "id": place.pk,
            "name": place.name,
            "type": place.type.name,
            "limit": limit,
            "technologies": [
                technologies.face(each.copy.card)
                | {"id": each.pk, "moves": moves(each) if movable else []}
                for each in stored[place.pk]
            ],
        }
        for place in places
    ]


@panel("research/vault", CORPORATE, Per.ROLE_IN_TEAM)
def vault(look: Look) -> Data:
    owner = corporation(look)
    look.follow(Copy, owner.pk)
    ruins = cards.held(owner.pk, TECHNOLOGY).filter(form=Form.RUIN)
    return {
        "places": _vault(look, owner),
        "ruins": [{"name": each.card.name, "discount": each.detail["discount"]} for each in ruins],
    }


@panel("research/contents")
def contents(look: Look) -> Data:
    """One facility's technologies, for Control."""
    facility = facilities.everywhere(look.scene).filter(pk=look.query.get("facility")).first()
    if facility is None:
        return {}
    return {
        "places": [place for place in _vault(look, facility.owner) if place["id"] == facility.pk],
        "catalogue": list(cards.catalogue(look.scene, TECHNOLOGY).values("id", "name")),
    }
