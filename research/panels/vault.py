from facilities import services as facilities
from facilities.panels.defences import corporation, open_ones
from megagame.core.kit.audiences import Per
from megagame.core.kit.models import Holder
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.running_hot_base.cards import EQUIPMENT, is_trap
from megagame.running_hot_base.roles import CEO, CORPORATE, CORPORATION
from megagame.running_hot_base.technologies import TECHNOLOGY
from research import technologies
from research.models import Storage
from research.technologies import Form


@shared
def _held(
    look: Look, owner: Holder, places: tuple[str, ...]
) -> tuple[dict[str, list[Storage]], list[Copy]]:
    look.follow(Storage, *places)
    cards.follow(look, owner.pk, TECHNOLOGY, EQUIPMENT)
    stored: dict[str, list[Storage]] = {pk: [] for pk in places}
    for each in Storage.objects.filter(facility__in=places).select_related("copy__card"):
        stored[each.facility_id].append(each)
    return stored, list(cards.held(owner.pk, TECHNOLOGY, EQUIPMENT).filter(storage=None))


@shared
def _names(look: Look) -> dict[str, str]:
    return dict(Holder.objects.filter(game=look.game, kind=CORPORATION).values_list("id", "name"))


def _senders(look: Look, copies: list[Copy]) -> list[str]:
    """Only whoever was given a copy learns who shared it."""
    shares = (
        (each.holder_id, *each.detail["shared"]) for each in copies if "shared" in each.detail
    )
    return sorted({_names(look)[giver] for holder, giver, taker, _ in shares if taker == holder})


def _loose(copies: list[Copy]) -> list[list[Copy]]:
    alike: dict[tuple[str, str], list[Copy]] = {}
    for copy in copies:
        if copy.form in technologies.COPIES or is_trap(copy.card):
            alike.setdefault((copy.card_id, copy.form), []).append(copy)
    return list(alike.values())


def vault_of(look: Look, owner: Holder) -> Data:
    places = open_ones(look, owner)
    limit = facilities.storage_of(owner, places)
    stored, loose = _held(look, owner, tuple(each.pk for each in places))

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
        return technologies.face(copy.card) | {
            "form": "trap" if is_trap(copy.card) else copy.form,
            "discount": discount,
            "senders": _senders(look, [copy]),
        }

    may_store = look.viewer.role != CEO
    movable = look.viewer.is_control or (may_store and look.clock.phase == "setup")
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
            described(copy)
            | {"id": copy.pk, "technology": copy.card_id, "count": 1 + len(alike)}
            | {"senders": _senders(look, [copy, *alike]), "may_store": may_store}
            | {"homes": homes(copy.card) if may_store else []}
            for copy, *alike in _loose(loose)
        ],
        "ruins": [described(copy) for copy in loose if copy.form == Form.RUIN],
    }


@panel("research/vault", CORPORATE, Per.ROLE_IN_TEAM)
def vault(look: Look) -> Data:
    return vault_of(look, corporation(look))


@panel("research/contents")
def contents(look: Look) -> Data:
    """One facility's technologies, for Control."""
    facility = facilities.everywhere(look.scene).filter(pk=look.query.get("facility")).first()
    if facility is None:
        return {}
    return {
        "places": [
            each for each in vault_of(look, facility.owner)["places"] if each["id"] == facility.pk
        ],
        "catalogue": list(cards.catalogue(look.scene, TECHNOLOGY).values("id", "name")),
    }
