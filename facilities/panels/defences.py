"""A corporation's facilities, as its own seats and Control see them."""

from collections import defaultdict

from django.db.models import QuerySet

from facilities import rules, services
from facilities.commands.building import buildable
from facilities.models import Facility, FacilityType, Installation, Licence
from facilities.protection import KINDS, PROTECTION, face
from megagame.core import ledger
from megagame.core.audiences import Per, roles
from megagame.core.models import Balance, Holder
from megagame.core.panel import Data, Look, panel
from megagame.world import cards
from megagame.world.models import Copy
from megagame.world.roles import CEO, CORPORATE, CORPORATION, SECURITY
from megagame.world.trackers import CREDITS


def corporation(look: Look) -> Holder:
    return Holder.objects.get(team=look.viewer.team_id, kind=CORPORATION)


def visible(look: Look) -> QuerySet[Facility]:
    everywhere = services.everywhere(look.scene)
    if look.viewer.is_control:
        return everywhere
    return everywhere.filter(owner=corporation(look))


def may_work(look: Look, facility: Facility) -> bool:
    in_setup = look.viewer.role == SECURITY and look.clock.phase == "setup"
    usable = facility.opens_turn <= look.clock.turn and not facility.busy
    return usable and (look.viewer.is_control or in_setup)


def describe(look: Look, rows: QuerySet[Facility]) -> list[Data]:
    facilities = list(rows)
    look.follow(Installation, *(each.pk for each in facilities))
    look.follow(Balance, *(each.budget_id for each in facilities))
    installed = defaultdict(list)
    in_them = Installation.objects.filter(facility__in=facilities).select_related("copy__card")
    for each in services.in_order(in_them):
        state = {"id": each.pk, "active": each.active, "boosts": each.boosts}
        installed[each.facility_id, each.kind].append(state | {"card": face(each.copy.card)})
    budgets = ledger.values(each.budget_id for each in facilities)
    limits = {
        owner: services.capacity(look.scene, owner) for owner in {f.owner for f in facilities}
    }
    setting_budgets = look.viewer.role == SECURITY and look.clock.phase != "team_time"
    return [
        {
            "id": facility.pk,
            "name": facility.name,
            "type": facility.type.name,
            "owner": "The plot" if facility.is_plot else facility.owner.name,
            "colour": facility.owner.colour,
            "opens_turn": facility.opens_turn if facility.opens_turn > look.clock.turn else None,
            "budget": budgets[facility.budget_id][CREDITS.name],
            "director": facility.director and facility.director.name,
            "busy": facility.busy,
            "slots": limits[facility.owner].slots,
            "stacks": [{"kind": kind, "cards": installed[facility.pk, kind]} for kind in KINDS],
            "removal_cost": rules.removal_cost(facility.removals),
            "may_work": may_work(look, facility),
            "may_budget": look.viewer.is_control or (setting_budgets and not facility.sealed),
        }
        for facility in facilities
    ]


@panel("facilities/defences", CORPORATE, Per.ROLE_IN_TEAM)
def defences(look: Look) -> Data:
    owner = corporation(look)
    look.follow(Facility, owner.pk)
    look.follow(Copy, owner.pk)
    spare = cards.counted(services.spare(owner.pk))
    facilities = describe(look, visible(look))
    fixed = not any(each["may_budget"] for each in facilities)
    return {
        "facilities": facilities,
        "hand": [{"card": face(card), "count": number} for card, number in spare],
        "security": look.viewer.role == SECURITY,
        "in_setup": look.clock.phase == "setup",
        "sealed": fixed and look.clock.phase == "action",
    }


@panel("facilities/plan", roles(SECURITY), Per.SEAT)
def plan(look: Look) -> Data:
    """What Security still has to decide this turn, with last turn's choices on offer."""
    facilities = list(services.open_facilities(look.scene).filter(owner=look.seat.purse_id))
    look.follow(Facility, look.seat.purse_id)
    look.follow(Copy, look.seat.purse_id)
    look.follow(Installation, *(each.pk for each in facilities))
    if look.clock.phase == "team_time" or any(each.sealed for each in facilities):
        return {}
    last = [
        each for each in facilities if each.last_budget or each.last_director_id == look.seat.pk
    ]
    return {
        "open": look.clock.status != "finished",
        "spare": services.spare(look.seat.purse_id).count() if look.clock.phase == "setup" else 0,
        "budgeted": sum(each.budget_set for each in facilities),
        "directing": next((f.name for f in facilities if f.director_id == look.seat.pk), None),
        "last": [
            {"name": f.name, "budget": f.last_budget, "directed": f.last_director_id is not None}
            for f in last
        ],
        "last_total": sum(each.last_budget for each in last),
    }


@panel("facilities/build", roles(CEO), Per.TEAM)
def build(look: Look) -> Data:
    owner = corporation(look)
    look.follow(Balance, owner.pk)
    have = ledger.value(owner, CREDITS)
    look.follow(Licence, owner.pk)
    types = buildable(owner).values("id", "name", "cost", "slots", "storage")
    return {"types": list(types), "have": have, "in_setup": look.clock.phase == "setup"}


@panel("facilities/estate")
def estate(look: Look) -> Data:
    """Every facility in a line, for Control."""
    look.watch(Facility)
    owners = Holder.objects.filter(game=look.game, kind=CORPORATION)
    return {
        "facilities": describe(look, visible(look)),
        "types": list(FacilityType.objects.filter(game=look.game).values("id", "name")),
        "owners": list(owners.values("id", "name")),
    }


def _asked_for(look: Look) -> QuerySet[Facility]:
    return visible(look).filter(pk=look.query.get("facility"))


@panel("facilities/facility")
def facility(look: Look) -> Data:
    return {"facilities": describe(look, _asked_for(look))}


@panel("facilities/install", roles(SECURITY), Per.ROLE_IN_TEAM)
def install(look: Look) -> Data:
    """The cards that could go on the outside of one stack."""
    kind = look.query.get("kind")
    if (facility := _asked_for(look).first()) is None:
        return {}
    spare = dict(cards.counted(services.spare(facility.owner_id)))
    offered = cards.catalogue(look.scene, PROTECTION) if look.viewer.is_control else spare
    installed, slots = (
        services.layout(facility),
        services.capacity(look.scene, facility.owner).slots,
    )
    return {
        "facility": {"id": facility.pk, "name": facility.name},
        "kind": kind,
        "cards": [
            {
                "card": face(card),
                "count": spare.get(card, 0),
                "why_not": services.why_not_install(installed, card, slots),
            }
            for card in offered
            if card.facts["kind"] == kind
        ],
    }


@panel("facilities/reorder", roles(SECURITY), Per.ROLE_IN_TEAM)
def reorder(look: Look) -> Data:
    """A stack in a proposed order, priced. Each arrow asks for the next proposal."""
    if (facility := _asked_for(look).first()) is None:
        return {}
    stack = {each.pk: each for each in services.layout(facility, look.query.get("kind", ""))}
    order = look.query.get("order", "").split(".")
    if sorted(order) != sorted(stack):
        order = list(stack)

    def swapped(place: int) -> str | None:
        if not 0 <= place < len(order) - 1:
            return None
        return ".".join([*order[:place], order[place + 1], order[place], *order[place + 2 :]])

    return {
        "facility": {"id": facility.pk, "name": facility.name},
        "kind": look.query.get("kind"),
        "order": order,
        "cost": rules.reorder_cost(list(stack), order),
        "cards": [
            {"id": pk, "name": str(stack[pk].copy), "out": swapped(i - 1), "in": swapped(i)}
            for i, pk in enumerate(order)
        ],
    }
