"""What Control may add to any command: whom it is for, what is waived, and what they had seen."""

from collections.abc import Mapping
from typing import Any

from megagame.core.command import Command
from megagame.core.errors import Forbidden, Malformed, Refused
from megagame.core.fields import Flag, Pick, Text, Whole
from megagame.core.models import Entry, Game, Seat
from megagame.core.scene import Act
from megagame.core.undo.inverse import model_of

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


def check_unseen(act: Act) -> None:
    """Refuse to overwrite what someone else has written since Control last looked."""
    entry = act.entry
    if act.seen is None or entry.flips:
        return
    mine = {
        each["id"]: {*each["before"]} - model_of(each).rearmed
        for each in entry.changes
        if each["before"]
    }
    giver = entry.by_id or entry.seat_id
    for other in Entry.objects.filter(game=act.game, number__gt=act.seen)[:200]:
        overlaps = any(
            mine.get(each["id"], set()) & {*(each["after"] or ())} for each in other.changes
        )
        if overlaps and (other.by_id or other.seat_id) != giver:
            who = other.by or other.seat or "The game"
            raise Refused(f"{who} changed that just before your tap: {other.summary}")
