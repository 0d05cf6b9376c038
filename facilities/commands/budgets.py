"""Security's choices for the turn: budgets, and where to direct."""

from facilities import services, settings, staff
from facilities.commands import own_facilities
from facilities.models import Facility
from megagame.core.kit import ledger, notices
from megagame.core.kit.audiences import roles
from megagame.core.kit.command import command, during
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Flag, Pick, Whole
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count
from megagame.parts.roster.purses import purse_of
from megagame.running_hot_base.roles import SECURITY
from megagame.running_hot_base.trackers import CREDITS


def no_run_yet(act: Act) -> None:
    if not act.any_time and own_facilities(act).filter(sealed=True).exists():
        raise Refused("A run against you has begun, so budgets and directing are fixed this turn.")


def budgets_are_open(act: Act) -> None:
    if not act.setting(settings.TOP_UPS):
        no_run_yet(act)


def directing_is_played(act: Act) -> None:
    if act.setting(settings.NO_DIRECTING):
        raise Refused("In this game Security decides at every facility, and directs at none.")


WHO, IN_TIME = roles(SECURITY), during("setup", "action")


@command(
    "facility.budget",
    who=WHO,
    when=[IN_TIME, budgets_are_open],
    facility=Pick(own_facilities),
    amount=Whole(0, 9999),
)
def budget(act: Act, facility: Facility, amount: int) -> str:
    """Set a facility's budget. It leaves the purse now; what is unspent returns after Action."""
    services.check_open(act, facility)
    if facility.sealed and not act.any_time and amount < ledger.value(facility.budget, CREDITS):
        raise Refused("A run against you has begun, so a budget can only be topped up.")
    services.set_budget(act, facility, amount)
    summary = f"Set the budget of {facility} to {count(amount, 'Credit')}."
    return staff.overruled(act, facility.owner, summary, SECURITY)


@command(
    "facility.direct",
    who=WHO,
    when=[IN_TIME, no_run_yet, directing_is_played],
    facility=Pick(own_facilities),
    directing=Flag(default=True),
)
def direct(act: Act, facility: Facility, directing: bool) -> str:
    """Direct Security at one facility, or stop. Control does it for the owner's Security seat."""
    services.check_open(act, facility)
    director = act.player
    if act.overrules:
        director = (
            facility.director or facility.owner.seats.filter(role=SECURITY).first() or director
        )
    elif not directing and facility.director and facility.director.role != SECURITY:
        director = facility.director
        notices.notify(act, director, f"You are no longer Directing Security at {facility}.")
    post(director, facility if directing else None)
    summary = f"{director} is Directing Security {f'at {facility}' if directing else 'nowhere'}."
    return staff.overruled(act, facility.owner, summary, SECURITY)


def post(director: Seat, facility: Facility | None) -> None:
    if facility and facility.director not in (None, director):
        raise Refused(f"{facility.director} is already directing there.")
    posts = Facility.objects.filter(director=director)
    if posts.filter(busy=True).exists():
        raise Refused(f"{director} is directing against a run, and stays until it is over.")
    posts.update(director=None)
    if facility:
        facility.change(director=director)


@command("facility.repeat", who=lambda seat: seat.role == SECURITY, when=[IN_TIME, no_run_yet])
def repeat(act: Act) -> str:
    """Set the same budgets as last turn, and direct at the same facility."""
    facilities = list(own_facilities(act))
    total = sum(facility.last_budget for facility in facilities)
    directed = next((each for each in facilities if each.last_director_id == act.player.pk), None)
    if not total and not directed:
        raise Refused("You set no budget and directed nowhere last turn.")
    held = {facility: ledger.value(facility.budget, CREDITS) for facility in facilities}
    if total > (have := ledger.value(purse_of(act.player), CREDITS) + sum(held.values())) and total:
        raise Refused(f"Last turn's budgets come to {total}; you have {have}.")
    # Cuts first, since they pay for the rises.
    for facility in sorted(facilities, key=lambda each: each.last_budget - held[each]):
        services.set_budget(act, facility, facility.last_budget)
    post(act.player, None if act.setting(settings.NO_DIRECTING) else directed)
    return f"Repeated last turn's budgets, {count(total, 'Credit')} in all."
