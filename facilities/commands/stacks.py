"""Installing, removing and reordering protection cards."""

from django.db.models import QuerySet

from facilities import rules, services, staff
from facilities.commands import own_facilities
from facilities.models import Facility, Installation
from facilities.protection import PROTECTION, UNDER, read
from facilities.standing import Standing
from megagame.core.kit.audiences import roles
from megagame.core.kit.command import command, during
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Ids, Pick, Shown, scoped
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count, listed
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.running_hot_base.roles import SECURITY
from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording.perks import Kind

WHO, WHEN = roles(SECURITY), [during("setup")]


@scoped
def installable(act: Act) -> QuerySet[Card]:
    known = cards.catalogue(act, PROTECTION)
    return known if act.overrules else known.filter(copies__holder=act.player.purse_id).distinct()


@scoped
def own_installations(act: Act) -> QuerySet[Installation]:
    installed = Installation.objects.filter(facility__in=own_facilities(act))
    return installed.select_related("copy__card", "facility").order_by("facility__code", "-layer")


def _check_workable(act: Act, facility: Facility) -> None:
    services.check_open(act, facility)
    if facility.busy:
        raise Refused(f"Runners are inside {facility}. Its cards stay put until they are out.")


def _pay(act: Act, facility: Facility, cost: int, agreed: int | None, why: str) -> None:
    if agreed is not None and agreed != cost:
        raise Refused(f"That now costs {count(cost, 'Credit')}, not {agreed}.")
    services.charge(act, facility.owner, cost, why)


@command(
    "facility.install", who=WHO, when=WHEN, facility=Pick(own_facilities), card=Pick(installable)
)
def install(act: Act, facility: Facility, card: Card) -> str:
    """Put a spare card on the outside of its stack. Control needs no spare."""
    _check_workable(act, facility)
    copy = services.spare(facility.owner_id).filter(card=card).first()
    if copy is None and not act.overrules:
        raise Refused(f"You have no spare {card}.")
    services.install(act, facility, copy or cards.mint(act, card, facility.owner))
    return staff.overruled(act, facility.owner, f"Installed {card} in {facility}.", SECURITY)


@command(
    "facility.remove",
    who=WHO,
    when=WHEN,
    installation=Pick(own_installations),
    price=Shown(default=None),
)
def remove(act: Act, installation: Installation, price: int | None) -> str:
    """Take a card back into hand. A facility's first each turn is free; then each costs 1."""
    facility, what = installation.facility, f"{installation.copy} from {installation.facility}"
    _check_workable(act, facility)
    _pay(act, facility, rules.removal_cost(facility.removals), price, f"Removing {what}")
    facility.change(removals=facility.removals + 1)
    installation.delete()
    return staff.overruled(act, facility.owner, f"Removed {what}.", SECURITY)


def _stacked(act: Act, facility: Facility) -> dict[str, str]:
    installed = own_installations(act).filter(facility=facility)
    return {each.pk: f"{each.copy} ({each.kind})" for each in installed}


@command(
    "facility.reorder",
    who=WHO,
    when=WHEN,
    facility=Pick(own_facilities),
    order=Ids(50, _stacked, of="facility", ordered=True),
    price=Shown(default=None),
)
def reorder(act: Act, facility: Facility, order: list[str], price: int | None) -> str:
    """Put one stack in a new order. List all its installations, outermost first."""
    _check_workable(act, facility)
    stack = services.stack_of(facility, order)
    before = [each.pk for each in stack]
    if not stack:
        raise Refused("List every card of one stack, once each. The stack may have changed.")
    if before == order:
        raise Refused("The stack is in that order already.")
    cost = Standing.of(act, facility.owner).discounted(
        Kind.REORDER, rules.reorder_cost(before, order)
    )
    _pay(act, facility, cost, price, f"Reordering {facility}")
    layers = [each.layer for each in stack]
    for each in stack:
        each.change(layer=layers[order.index(each.pk)])
    summary = f"Reordered the {stack[0].kind} stack of {facility} for {count(cost, 'Credit')}."
    return staff.overruled(act, facility.owner, summary, SECURITY)


def can_collect(copy: Copy) -> bool:
    return bool(copy.detail.get(UNDER)) and fx.Act.COLLECT in read(copy.card).effects


@command(
    "facility.collect",
    who=WHO,
    when=WHEN,
    offered=lambda act: any(can_collect(each.copy) for each in own_installations(act)),
    installation=Pick(own_installations),
)
def collect(act: Act, installation: Installation) -> str:
    """Collect the equipment that a protection card has taken, where its text allows."""
    copy, facility = installation.copy, installation.facility
    _check_workable(act, facility)
    if not (can_collect(copy) or (act.overrules and copy.detail.get(UNDER))):
        raise Refused(f"There is nothing to collect from {copy}.")
    summary = f"Collected {listed(services.collect(copy, facility.owner))} from under {copy}."
    return staff.overruled(act, facility.owner, summary, SECURITY)
