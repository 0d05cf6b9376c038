"""The numbers that a pack opens with, and corrections to them."""

from megagame.core.kit import ledger
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Tracker
from megagame.core.models import Holder, Line
from megagame.decks.pack import CheckedPack
from megagame.decks.sheet import Row

OPENED, CORRECTED = "At the start", "The pack was corrected"


def rise_in(row: Row, column: str, holder: Holder, tracker: Tracker) -> int:
    """Where the pack had no figure, as in a row put back, the ledger says what it has given."""
    if column in (row.was or {}):
        return row.rise(column)
    if column not in row.cells:
        return 0
    lines = Line.objects.filter(
        holder=holder, tracker=tracker.name, reason__in=(OPENED, CORRECTED), entry__undone=False
    )
    # An entry with flips is an undo or a redo, and what it brought back is counted already.
    moves = lines.values_list("before", "after", "entry__flips")
    return int(row[column]) - sum(after - before for before, after, flips in moves if not flips)


def correct(act: Act, pack: CheckedPack, holder: Holder, tracker: Tracker, rise: int) -> None:
    if rise:
        before, after = ledger.adjust(act, holder, tracker, rise, CORRECTED)
        if after - before != rise:
            pack.defer(holder.name, "part of this", f"{tracker.label} stops at {after}")
