"""Whose money is whose."""

from django.db.models import Q, QuerySet

from megagame.core.kit.errors import Refused
from megagame.core.kit.notices import notify
from megagame.core.kit.scene import Act
from megagame.core.models import Holder, Seat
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
