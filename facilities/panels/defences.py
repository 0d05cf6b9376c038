"""A corporation's facilities, as its own seats and Control see them."""

from collections import defaultdict

from django.db.models import QuerySet

from facilities import rules, services, settings
from facilities.commands.building import buildable
from facilities.commands.stacks import can_collect
from facilities.models import Facility, FacilityType, Installation, Licence
from facilities.protection import KINDS, PROTECTION, face, face_of_copy
from facilities.standing import Part, Standing
from megagame.core.kit import finding, numbers
from megagame.core.kit.audiences import Per, roles
from megagame.core.kit.models import Balance, Holder
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.parts import cards
from megagame.running_hot_base.roles import CEO, CORPORATE, CORPORATION, SECURITY
from megagame.running_hot_base.technologies import TECHNOLOGY
from megagame.running_hot_base.trackers import CREDITS
from megagame.running_hot_base.wording.perks import Kind


def corporation(look: Look) -> Holder:
    return next(it for it in numbers.of_team(look, look.viewer.team_id) if it.kind == CORPORATION)


@shared
def owned_by(look: Look, owner: Holder) -> list[Facility]:
    look.follow(Facility, owner.pk)
    return list(services.owned(owner))


def open_ones(look: Look, owner: Holder) -> list[Facility]:
    return [each for each in owned_by(look, owner) if each.opens_turn <= look.clock.turn]


@shared
def standing_of(look: Look, owner: Holder) -> Standing:
    cards.follow(look, owner.pk, TECHNOLOGY)
    return Standing(look.scene, owner, open_ones(look, owner))


def _working(parts: list[Part]) -> list[Data]:
    return [part._asdict() for part in parts]


@shared
def _installed(
    look: Look, owner: Holder, facilities: tuple[str, ...]
) -> dict[tuple[str, str], list[Data]]:
    cards.follow(look, owner.pk, PROTECTION)
    look.follow(Installation, *facilities)
    installed = defaultdict(list)
    in_them = Installation.objects.filter(facility__in=facilities).select_related("copy__card")
    for each in services.in_order(in_them):
        state: Data = {"id": each.pk, "active": each.active, "boosts": each.boosts}
        state |= {"card": face_of_copy(each.copy), "may_collect": can_collect(each.copy)}
        installed[each.facility_id, each.kind].append(state)
    return installed


@shared
def _spare(look: Look, owner: Holder, facilities: tuple[str, ...]) -> list[Data]:
    look.follow(Installation, *facilities)
    cards.follow(look, owner.pk, PROTECTION)
    return [{"card": face(card), "count": n} for card, n in cards.counted(services.spare(owner.pk))]


def spare_cards(look: Look, owner: Holder) -> list[Data]:
    return _spare(look, owner, tuple(each.pk for each in owned_by(look, owner)))


def visible(look: Look) -> QuerySet[Facility]:
    everywhere = services.everywhere(look.scene)
    if look.viewer.is_control:
        return everywhere
    return everywhere.filter(owner=corporation(look))


def may_work(look: Look, facility: Facility) -> bool:
    in_setup = look.viewer.role == SECURITY and look.clock.phase == "setup"
    usable = facility.opens_turn <= look.clock.turn and not facility.busy
    return usable and (look.viewer.is_control or in_setup)


def describe(look: Look, owner: Holder) -> list[Data]:
    facilities = owned_by(look, owner)
    look.follow(Balance, *(each.budget_id for each in facilities))
    installed = _installed(look, owner, tuple(each.pk for each in facilities))
    slots = {
        kind: services.most_cards(look.scene, standing_of(look, owner), kind) for kind in KINDS
    }
    top_ups, directing = (
        look.scene.setting(settings.TOP_UPS),
        not look.scene.setting(settings.NO_DIRECTING),
    )
    setting_budgets = look.viewer.role == SECURITY and look.clock.phase != "team_time"
    return [
        {
            "id": facility.pk,
            "name": facility.name,
            "type": facility.type.name,
            "owner": "The plot" if facility.is_plot else facility.owner.name,
            "colour": facility.owner.colour,
            "opens_turn": facility.opens_turn if facility.opens_turn > look.clock.turn else None,
            "budget": numbers.values(look, facility.budget_id)[CREDITS.name],
            "director": facility.director and facility.director.name,
            "busy": facility.busy,
            "stacks": [
                {"kind": kind, "slots": slots[kind], "cards": installed[facility.pk, kind]}
                for kind in KINDS
            ],
            "removal_cost": rules.removal_cost(facility.removals),
            "may_work": may_work(look, facility),
            "may_budget": look.viewer.is_control
            or (setting_budgets and bool(top_ups or not facility.sealed)),
            "may_direct": directing and (look.viewer.is_control or not facility.sealed),
        }
        for facility in facilities
    ]


@panel("facilities/defences", CORPORATE, Per.ROLE_IN_TEAM)
def defences(look: Look) -> Data:
    owner = corporation(look)
    facilities = describe(look, owner)
    fixed = not any(each["may_budget"] for each in facilities)
    return {
        "facilities": facilities,
        "hand": spare_cards(look, owner),
        "security": look.viewer.role == SECURITY,
        "in_setup": look.clock.phase == "setup",
        "sealed": fixed and look.clock.phase == "action",
    }


@panel("facilities/plan", roles(SECURITY), Per.SEAT)
def plan(look: Look) -> Data:
    """What Security still has to decide this turn, with last turn's choices on offer."""
    owner = corporation(look)
    facilities = [each for each in owned_by(look, owner) if each.opens_turn <= look.clock.turn]
    spare = sum(each["count"] for each in spare_cards(look, owner))
    if look.clock.phase == "team_time" or any(each.sealed for each in facilities):
        return {}
    last = [
        each for each in facilities if each.last_budget or each.last_director_id == look.seat.pk
    ]
    return {
        "open": look.clock.status != "finished",
        "spare": spare if look.clock.phase == "setup" else 0,
        "everywhere": bool(look.scene.setting(settings.NO_DIRECTING)),
        "budgeted": sum(each.budget_set for each in facilities),
        "directing": next((f.name for f in facilities if f.director_id == look.seat.pk), None),
        "last": [
            {"name": f.name, "budget": f.last_budget, "directed": f.last_director_id is not None}
            for f in last
        ],
        "last_total": sum(each.last_budget for each in last),
    }


@shared
def _buildable(look: Look, owner: Holder) -> list[Data]:
    look.follow(Licence, owner.pk)
    standing = standing_of(look, owner)
    return [
        {
            **each,
            "cost": standing.discounted(Kind.BUILD, each["cost"]),
            "full_cost": each["cost"],
            "discounts": _working(standing.parts(Kind.BUILD)),
        }
        for each in buildable(owner).values(
            "id", "name", "cost", "slots", "storage", "benefit", "plays_as", "effect"
        )
    ]


@panel("facilities/build", roles(CEO), Per.TEAM)
def build(look: Look) -> Data:
    owner = corporation(look)
    look.follow_numbers(owner.pk, CREDITS)
    have = numbers.values(look, owner.pk)[CREDITS.name]
    return {"types": _buildable(look, owner), "have": have, "in_setup": look.clock.phase == "setup"}


@panel("facilities/estate", large=True)
def estate(look: Look) -> Data:
    """Every facility in a line, for Control."""
    owners = [each for each in numbers.everyone(look) if each.kind in (CORPORATION, Holder.BANK)]
    look.watch(Facility)
    names = defaultdict[str, str](str)
    for owner, name in Facility.objects.filter(game=look.game).values_list("owner", "name"):
        names[owner] += f" {name}"
    listed = [
        finding.Listed(it, it.kind, it.team_id, numbers.found_by(look, it) + names[it.pk])
        for it in owners
    ]
    some, finder = finding.narrowed(look, listed, {})
    return {
        "facilities": [each for owner in some for each in describe(look, owner)],
        "finder": finder,
        "types": list(FacilityType.objects.filter(game=look.game).values("id", "name")),
        "owners": [
            {"id": each.pk, "name": each.name} for each in owners if each.kind == CORPORATION
        ],
    }


def _asked_for(look: Look) -> QuerySet[Facility]:
    return visible(look).filter(pk=look.query.get("facility"))


@panel("facilities/facility")
def facility(look: Look) -> Data:
    asked = _asked_for(look).first()
    theirs = describe(look, asked.owner) if asked else []
    return {"facilities": [each for each in theirs if each["id"] == look.query["facility"]]}


@panel("facilities/install", roles(SECURITY), Per.ROLE_IN_TEAM)
def install(look: Look) -> Data:
    """The cards that could go on the outside of one stack."""
    kind = look.query.get("kind")
    if (facility := _asked_for(look).first()) is None:
        return {}
    spare = dict(cards.counted(services.spare(facility.owner_id)))
    offered = cards.catalogue(look.scene, PROTECTION) if look.viewer.is_control else spare
    installed = services.layout(facility)
    slots = services.most_cards(look.scene, standing_of(look, facility.owner), kind or "")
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

    standing = standing_of(look, facility.owner)

    def swapped(place: int) -> str | None:
        if not 0 <= place < len(order) - 1:
            return None
        return ".".join([*order[:place], order[place + 1], order[place], *order[place + 2 :]])

    return {
        "facility": {"id": facility.pk, "name": facility.name},
        "kind": look.query.get("kind"),
        "order": order,
        "cost": standing.discounted(Kind.REORDER, rules.reorder_cost(list(stack), order)),
        "moved": order != list(stack),
        "discounts": _working(standing.parts(Kind.REORDER)),
        "cards": [
            {"id": pk, "name": str(stack[pk].copy), "out": swapped(i - 1), "in": swapped(i)}
            for i, pk in enumerate(order)
        ],
    }


@panel("facilities/benefits", CORPORATE, Per.TEAM)
def benefits(look: Look) -> Data:
    """Each standing effect, with the working of its sum."""
    standing = standing_of(look, corporation(look))
    sums = {
        **{f"{kind.title()} slots": services.slots(look.scene, standing, kind) for kind in KINDS},
        **{f"Strength of {kind} cards": standing.parts(Kind.STRENGTH, kind) for kind in KINDS},
        **{
            f"Strength of {kind} cards, where directed": directed
            for kind in KINDS
            if (directed := standing.parts(Kind.STRENGTH, kind, True))
            != standing.parts(Kind.STRENGTH, kind)
        },
        "Free activations in a directed run": standing.parts(Kind.ACTIVATIONS, directed=True),
        "Credits on top of Income": standing.parts(Kind.INCOME),
        "Off the cost of building": standing.parts(Kind.BUILD),
        "Off the cost of reordering": standing.parts(Kind.REORDER),
        "Extra research cards in hand": standing.parts(Kind.HAND),
    }
    return {
        "sums": [
            {"label": label, "total": sum(part.amount for part in parts), "parts": _working(parts)}
            for label, parts in sums.items()
            if parts
        ],
        "sources": [
            {"name": each.name, "text": each.printed, "automatic": each.rules is not None}
            for each in standing.sources
            if each.printed
        ],
    }
