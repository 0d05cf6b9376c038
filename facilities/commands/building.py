from django.db.models import Q, QuerySet

from facilities import services, staff
from facilities.models import FacilityType
from facilities.standing import Standing
from megagame.core.kit import ledger
from megagame.core.kit.command import command, during
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Pick, Text, scoped
from megagame.core.kit.models import Holder
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count
from megagame.parts.roster.purses import purse_of
from megagame.running_hot_base.roles import CEO, CORPORATION
from megagame.running_hot_base.wording.perks import Kind

MOST_FACILITIES = 30


def buildable(owner: Holder) -> QuerySet[FacilityType]:
    known = Q(researched=False) | Q(licences__owner=owner)
    return FacilityType.objects.filter(known, game=owner.game_id).distinct()


def _check_name(act: Act, owner: Holder, name: str) -> None:
    # Only the owner's own: a clash with a rival's building site would give that site away.
    if name.casefold() in (each.name.casefold() for each in owner.facilities.all()):
        raise Refused(f"There is already a facility called {name}.")


@command(
    "facility.build",
    who=lambda seat: seat.role == CEO,
    when=[during("setup")],
    type=Pick(scoped(lambda act: buildable(purse_of(act.player)))),
    name=Text(60),
)
def build(act: Act, type: FacilityType, name: str) -> str:
    """Pay for a facility. It opens in the next Setup."""
    return order(act, purse_of(act.player), purse_of(act.player), type, name)


def order(act: Act, builder: Holder, owner: Holder, type: FacilityType, name: str) -> str:
    if owner.facilities.count() >= MOST_FACILITIES:
        who = "You have" if builder == owner else f"{owner} has"
        raise Refused(f"{who} {MOST_FACILITIES} facilities. Ask Control to open any more.")
    _check_name(act, owner, name)
    cost = Standing.of(act, builder).discounted(Kind.BUILD, type.cost)
    services.charge(act, builder, cost, f"Building {name}")
    services.found(act, owner, type, name, act.clock.turn + 1)
    return f"{builder} ordered {name}, a {type} facility, for {count(cost, 'Credit')}."


@command(
    "facility.found",
    type=Pick(lambda act: FacilityType.objects.all()),
    name=Text(60),
    owner=Pick(lambda act: Holder.objects.filter(kind=CORPORATION), optional=True),
)
def found(act: Act, type: FacilityType, name: str, owner: Holder | None) -> str:
    """Open a facility at once and for nothing. With no owner it is a plot facility."""
    _check_name(act, owner or ledger.bank(act), name)
    services.found(act, owner or ledger.bank(act), type, name, act.clock.turn)
    summary = f"Opened {name}, a {type} facility, for {owner or 'the plot'}."
    return staff.overruled(act, owner or ledger.bank(act), summary)
