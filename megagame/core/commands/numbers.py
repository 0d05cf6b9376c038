"""Control changes any number."""

import re
from decimal import Decimal

from megagame.core.kit import ledger, notices, numbers
from megagame.core.kit.command import command
from megagame.core.kit.errors import Malformed, Refused
from megagame.core.kit.fields import Change, Choice, Pick, Text, Texts
from megagame.core.kit.offers import adjustable, trackers
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Tracker
from megagame.core.kit.words import count, signed
from megagame.core.models import Balance, Holder

CELL = re.compile(r"(\w+):(\w+):(-?[0-9]{1,10}(?:\.[0-9]{1,3})?)=(-?[0-9]{1,6}(?:\.[0-9]{1,3})?)")


@command(
    "tracker.adjust",
    holder=Pick(adjustable),
    tracker=Choice(trackers),
    delta=Change(),
    reason=Text(),
)
def adjust(act: Act, holder: Holder, tracker: Tracker, delta: Decimal, reason: str) -> str:
    """Change any number. Its holder sees the reason on their statement."""
    before, after = ledger.adjust(act, holder, tracker, tracker.units(delta), reason)
    if moved := after - before:
        change = f"{signed(tracker.shown(moved))} {tracker.label_after(moved)}"
        told = f"{holder}: {change}, from Control. {reason}"
        notices.notify(act, numbers.owners(act, holder, tracker), told)
    was, now = map(tracker.said, (before, after))
    return f"{holder}: {tracker.moved(moved)}, from {was} to {now}. {reason}"


@command("tracker.key_in", cells=Texts(600, each=90), reason=Text(optional=True))
def key_in(act: Act, cells: list[str], reason: str) -> str:
    """Key in results from paper. Each cell is HOLDER:TRACKER:SHOWN=NEW, and moves by the gap."""
    balances = (
        Balance.objects.filter(game=act.game).exclude(holder__kind="bank").select_related("holder")
    )
    known = {(each.holder_id, each.tracker): each.holder for each in balances}
    moved = 0
    for cell in cells:
        found = CELL.fullmatch(cell)
        if found is None or (holder := known.get((found[1], found[2]))) is None:
            raise Malformed(f"“{cell[-40:]}” isn't a number for one of this game's trackers.")
        tracker = act.system.tracker(found[2])
        delta = tracker.units(Decimal(found[4]) - Decimal(found[3]))
        before, after = ledger.adjust(act, holder, tracker, delta, reason or "Played on paper")
        moved += before != after
    if not moved:
        raise Refused("That changes no number.")
    return f"Keyed in {count(moved, 'number')}. {reason}".strip()
