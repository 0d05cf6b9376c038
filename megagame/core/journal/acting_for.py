"""What Control may add to any command: whom it is for, what is waived, and what they had seen."""

from collections.abc import Mapping
from typing import Any

from django.db.models import F

from megagame.core.journal.undo.rows import cells_of
from megagame.core.kit.command import Command
from megagame.core.kit.errors import Forbidden, Malformed, Refused
from megagame.core.kit.fields import Flag, Pick, Text, Whole
from megagame.core.kit.scene import Act
from megagame.core.models import Entry, Game, Line, Seat

EXTRAS = Command(
    "Control's own",
    lambda act: "",
    {
        "_for": Pick(lambda act: Seat.objects.exclude(role="control"), optional=True),
        "_waive_phase": Flag(default=False),
        "_waive_cost": Flag(default=False),
        "_reason": Text(optional=True),
        "_seen": Whole(most=10**9, default=None),
    },
    frozenset(),
    (),
    "",
    None,
)


def prepare(game: Game, seat: Seat, data: Mapping[str, Any]) -> tuple[Act, dict[str, Any]]:
    """The act, and the command's own fields."""
    act = Act(game, seat)
    own = {name: value for name, value in data.items() if name not in EXTRAS.fields}
    if len(own) == len(data):
        return act, own
    if not seat.is_control:
        raise Forbidden("Only Control can act for another seat, or waive a rule.")
    extras = EXTRAS.clean(act, {name: data[name] for name in data.keys() - own.keys()})
    if extras["_for"]:
        if act.system.host_plays:
            raise Forbidden("The host may be playing too, so can't act for another seat.")
        act = Act(game, extras["_for"])
        act.entry.by = seat
    act.waives_phase, act.waives_cost, act.seen = (
        extras["_waive_phase"],
        extras["_waive_cost"],
        extras["_seen"],
    )
    if waived := [name for name in ("phase", "cost") if extras[f"_waive_{name}"]]:
        if not extras["_reason"]:
            raise Malformed("Give a reason for waiving that.")
        act.remark = f" (Control waived the {' and the '.join(waived)}: {extras['_reason']})"
    return act, own


def check(act: Act) -> None:
    """Once the command has been performed, and before it is kept."""
    if act.seen is not None and not act.entry.flips:
        _check_unseen(act, act.seen)
    if act.waives_cost:
        _check_nothing_was_paid(act)


def _check_unseen(act: Act, seen: int) -> None:
    """Refuse to overwrite what someone else has written since Control last looked."""
    entry = act.entry
    if not (mine := cells_of(each for each in entry.changes if each["before"])):
        return
    rows, giver = {pk for pk, _ in mine}, entry.by_id or entry.seat_id
    for other in Entry.objects.filter(game=act.game, number__gt=seen).iterator(200):
        theirs = cells_of(each for each in other.changes if each["id"] in rows)
        if mine & theirs and (other.by_id or other.seat_id) != giver:
            # Its seat may have been undone since.
            who = Seat.objects.filter(pk=other.by_id or other.seat_id).first() or "The game"
            raise Refused(f"{who} changed that just before your tap: {other.summary}")


def _check_nothing_was_paid(act: Act) -> None:
    """Only the bank can go without. What anyone else is paid has to come from somewhere."""
    currencies = [each.name for each in act.system.trackers if each.currency]
    paid = Line.objects.filter(entry=act.entry.pk, tracker__in=currencies, after__lt=F("before"))
    if line := paid.filter(holder=act.player.purse_id).first():
        raise Refused(
            f"That can't be free, since it pays someone other than the bank ({line.reason}). "
            f"Leave “For free” off, and give {act.player} the {-line.delta} first if you wish."
        )
