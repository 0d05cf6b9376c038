"""Control changes any number."""

import re

from megagame.core.kit import ledger, notices
from megagame.core.kit.command import command
from megagame.core.kit.errors import Malformed, Refused
from megagame.core.kit.fields import Choice, Delta, Pick, Text, Texts
from megagame.core.kit.offers import adjustable, trackers
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Tracker
from megagame.core.kit.words import count, signed
from megagame.core.models import Balance, Holder


@command(
    "tracker.adjust",
    holder=Pick(adjustable),
    tracker=Choice(trackers),
    delta=Delta(),
    reason=Text(),
)
def adjust(act: Act, holder: Holder, tracker: Tracker, delta: int, reason: str) -> str:
    """Change any number. Its holder sees the reason on their statement."""
    before, after = ledger.adjust(act, holder, tracker, delta, reason)
    if moved := after - before:
        told = f"{holder}: {signed(moved)} {tracker.label_after(moved)}, from Control. {reason}"
        notices.notify(act, holder.seats.all(), told)
    return f"{holder}: {tracker.label} {signed(after - before)}, from {before} to {after}. {reason}"


@command("tracker.key_in", cells=Texts(600, each=90), reason=Text(optional=True))
def key_in(act: Act, cells: list[str], reason: str) -> str:
    """Key in results from paper. Each cell is HOLDER:TRACKER:SHOWN=NEW, and moves by the gap."""
    balances = (
        Balance.objects.filter(game=act.game).exclude(holder__kind="bank").select_related("holder")
    )
    known = {(each.holder_id, each.tracker): each.holder for each in balances}
    moved = 0
    for cell in cells:
        found = re.fullmatch(r"(\w+):(\w+):(-?\d{1,9})=(-?\d{1,6})", cell, re.ASCII)
        if found is None or (holder := known.get((found[1], found[2]))) is None:
            raise Malformed(f"“{cell[-40:]}” isn't a whole number for one of this game's trackers.")
        tracker, delta = act.system.tracker(found[2]), int(found[4]) - int(found[3])
        before, after = ledger.adjust(act, holder, tracker, delta, reason or "Played on paper")
        moved += before != after
    if not moved:
        raise Refused("That changes no number.")
    return f"Keyed in {count(moved, 'number')}. {reason}".strip()
