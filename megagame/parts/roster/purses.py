"""Whose money is whose."""

from django.db.models import Q, QuerySet

from megagame.core.kit import ledger
from megagame.core.kit.errors import Refused
from megagame.core.kit.notices import notify
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Tracker
from megagame.core.models import Balance, Holder, Seat
from megagame.parts.roster.terms import Terms


def purses() -> QuerySet[Holder]:
    return Holder.objects.filter(Q(seats__isnull=False) | Q(kind=Holder.BANK)).distinct()


def has_purse(seat: Seat) -> bool:
    return seat.purse_id is not None


def purse_of(seat: Seat) -> Holder:
    if seat.purse is None:
        raise Refused(f"{seat} has no purse.")
    return seat.purse


def tell_owner(act: Act, holder: Holder, text: str, link: str | None = None) -> None:
    """Tell the seat or the team whose it is, by default with a link to their statement."""
    if holder.owner:
        link = Terms.of(act).statement_link if link is None else link
        notify(act, frozenset({holder.owner}), text, link)


def numbers_of(seat: Seat, world: bool = False) -> dict[str, Balance]:
    """By tracker: the player's own number, or else their team's, or else perhaps the world's."""
    whose = Q(holder=seat.purse_id) | (Q(holder__kind=Holder.WORLD) if world else Q())
    if seat.team:
        whose |= Q(holder__team=seat.team, holder__kind=seat.team.kind)
    near = Balance.objects.filter(whose, game=seat.game_id).select_related("holder")
    nearest_last = sorted(
        near, key=lambda b: (b.holder_id == seat.purse_id, bool(b.holder.team_id))
    )
    return {each.tracker: each for each in nearest_last}


def purse_with(seat: Seat, currency: Tracker) -> Holder:
    if (balance := numbers_of(seat).get(currency.name)) is None:
        raise Refused(f"{seat} has no {currency.label}.")
    return balance.holder


def to_spend(scene: Scene, seat: Seat) -> dict[str, int]:
    held = numbers_of(seat)
    currencies = (each for each in scene.system.trackers if each.currency and each.name in held)
    return {each.name: ledger.spendable(each, held[each.name].value) for each in currencies}
