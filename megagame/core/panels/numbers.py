"""Trackers and their ledger lines, filtered by each tracker's secrecy."""

from typing import Any

from django.db.models import QuerySet

from megagame.core.kit import numbers
from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.numbers import may_see
from megagame.core.kit.paging import paged
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.core.models import Balance, Holder, Line
from megagame.core.panels.log import giver

MOST_LINES = 40


def _history(holder_id: str | None, tracker: str = "") -> QuerySet[Line, Any]:
    rows = Line.objects.filter(holder=holder_id, **({"tracker": tracker} if tracker else {}))
    given = ("entry__turn", "entry__phase", "entry__seat", "entry__by")
    return rows.values_list("tracker", "before", "after", "reason", *given)


@shared
def _latest(look: Look, holder_id: str | None, tracker: str = "") -> list[Any]:
    look.follow(Balance, holder_id)
    return list(_history(holder_id, tracker)[:MOST_LINES])


def lines(look: Look, holder: Holder, tracker: str = "") -> list[Data]:
    return _shown(look, holder, _latest(look, holder.pk, tracker))


def _shown(look: Look, holder: Holder, rows: list[Any]) -> list[Data]:
    system = look.scene.system
    trackers = {t.name: t for t in system.trackers if may_see(look, holder, t)}
    phases = {each.name: each.label for each in system.phases}
    return [
        {
            "tracker": name,
            "before": before,
            "after": after,
            "reason": reason,
            "turn": turn,
            "phase": phases[phase],
            "turn_label": system.turn_label,
            "holder": holder.name,
            "label": trackers[name].label_after(after - before),
            "delta": after - before,
            # A player learns who did it only if the reason says so.
            "by": giver(look, seat, by) if look.viewer.is_control else None,
        }
        for name, before, after, reason, turn, phase, seat, by in rows
        if name in trackers
    ]


@panel("core/statement", EVERYONE, Per.SEAT)
def statement(look: Look) -> Data:
    shown = lines(look, look.seat.purse) if look.seat.purse else []
    return {"lines": shown, "more": len(shown) == MOST_LINES}


@panel("core/old_statement", EVERYONE, Per.SEAT)
def old_statement(look: Look) -> Data:
    if (purse := look.seat.purse) is None:
        return {}
    rows, pages = paged(look, _history(purse.pk), MOST_LINES)
    return {"lines": _shown(look, purse, rows), "pages": pages}


@panel("core/history")
def history(look: Look) -> Data:
    holder, name = look.query.get("holder", ""), look.query.get("tracker", "")
    balance = Balance.objects.filter(game=look.game, holder=holder, tracker=name).first()
    if balance is None:
        return {}
    tracker = look.scene.system.tracker(name)
    return {
        "holder": holder,
        "name": balance.holder.name,
        "colour": balance.holder.colour,
        "tracker": name,
        "label": tracker.label,
        "value": balance.value,
        "signed": tracker.signed and balance.holder.may_owe,
        "reasons": [*tracker.reasons, "Correction"],
        "steps": [-5, -3, -2, -1, 1, 2, 3, 5],
        "lines": lines(look, balance.holder, name),
    }


@panel("core/key_in")
def key_in(look: Look) -> Data:
    left_out = (Holder.BANK, *look.scene.system.minor_holders)
    return {"holders": numbers.holders(look, lambda each: each.kind not in left_out, aside=None)}
