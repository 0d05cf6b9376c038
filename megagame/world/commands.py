from django.db.models import Q, QuerySet

from megagame.core import ledger
from megagame.core.audiences import CONTROL, roles
from megagame.core.command import command
from megagame.core.errors import Refused
from megagame.core.fields import Pick, Text, Whole
from megagame.core.models import Holder, Seat
from megagame.core.notices import notify
from megagame.core.scene import Act
from megagame.core.words import count
from megagame.world.trackers import CREDITS

STATEMENT = "deals/panel-statement"


def purses() -> QuerySet[Holder]:
    return Holder.objects.filter(Q(seats__isnull=False) | Q(kind=Holder.BANK)).distinct()


def has_purse(seat: Seat) -> bool:
    return seat.purse_id is not None


def purse_of(seat: Seat) -> Holder:
    if seat.purse is None:
        raise Refused(f"{seat} has no purse.")
    return seat.purse


def tell_owner(act: Act, holder: Holder, text: str, link: str = STATEMENT) -> None:
    """Tell the seat or the team whose it is. The bank and the city have none."""
    if holder.owner:
        notify(act, frozenset({holder.owner}), text, link)


@command(
    "credits.pay",
    who=has_purse,
    to=Pick(lambda act: purses().exclude(pk=act.player.purse_id)),
    amount=Whole(1),
    note=Text(80, optional=True),
)
def pay(act: Act, to: Holder, amount: int, note: str) -> str:
    """Pay Credits from your purse to anyone, in any phase."""
    purse = purse_of(act.player)
    if amount > (left := ledger.value(purse, CREDITS)):
        raise Refused(f"You can't pay {amount}; {purse} has {count(left, 'Credit')}.")
    by = "" if purse.name == act.player.name else f" by {act.player}"
    note = f": {note}" if note else ""
    ledger.transfer(
        act, CREDITS, amount, purse, to, f"Paid to {to}{by}{note}", f"From {purse}{note}"
    )
    summary = f"{purse} paid {count(amount, 'Credit')} to {to}{note or '.'}"
    if to.kind == Holder.BANK:
        notify(act, roles(CONTROL), summary, "log")
    else:
        tell_owner(act, to, summary)
    return summary
