"""Putting right numbers that release 0.1.0 stored wrongly."""

from itertools import pairwise
from typing import Any

from django.db.models import F, QuerySet, Sum


def rows_of(apps: Any, model: str) -> QuerySet[Any]:
    """Outside the journal, and whether or not the model is a migration's."""
    return QuerySet(apps.get_model("core", model))


def mend_zeroed_numbers(apps: Any, game_id: str) -> None:
    """In 0.1.0, a rewind over an undone rewind set late holders' numbers to 0, with no line.

    One that hasn't moved since gets its value back. One that has may have been put right by hand,
    so it stays, and the rewind gets the line that it lacked. Rewinding past that brings it back.
    """
    balances, log = rows_of(apps, "Balance"), rows_of(apps, "Entry")
    lines = rows_of(apps, "Line").filter(entry__game=game_id)
    moves = lines.order_by().values_list("holder", "tracker")
    sums = moves.annotate(total=Sum(F("after") - F("before")))
    totals = {(holder, tracker): total for holder, tracker, total in sums}
    held = balances.filter(game=game_id)
    for pk, holder, tracker, value in held.values_list("pk", "holder", "tracker", "value"):
        if value == (total := totals.get((holder, tracker), 0)):
            continue
        own = lines.filter(holder=holder, tracker=tracker).order_by("entry__number", "id")
        steps = pairwise(own.values_list("before", "after", "entry__number"))
        if (since := next((new[2] for old, new in steps if old[1] != new[0]), None)) is None:
            balances.filter(pk=pk).update(value=total)
        elif rewind := log.filter(game=game_id, moved_time=True, number__lte=since).first():
            lost = {"entry_id": rewind.pk, "tracker": tracker, "reason": "Lost in a rewind"}
            lines.create(holder_id=holder, before=total - value, after=0, **lost)
            # A currency always sums to zero, so what was lost has gone to the bank.
            for bank in held.filter(holder__kind="bank", tracker=tracker):
                after = bank.value + total - value
                lines.create(holder_id=bank.holder_id, before=bank.value, after=after, **lost)
                balances.filter(pk=bank.pk).update(value=after)
