"""Trackers and their ledger lines, filtered by each tracker's secrecy."""

from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Q, QuerySet

from megagame.core.kit import numbers
from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.numbers import may_see
from megagame.core.kit.offers import trackers
from megagame.core.kit.paging import paged
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.core.kit.system import UNBOUNDED
from megagame.core.models import Balance, Holder, Line
from megagame.core.panels.log import giver

MOST_LINES = 40
# Some holders' ids, each with the names of some trackers.
Wanted = tuple[tuple[str, tuple[str, ...]], ...]


def _history(wanted: Wanted) -> QuerySet[Line, Any]:
    """Only the lines that may be seen are read, or the others would show as gaps."""
    whose = reduce(or_, (Q(holder=pk, tracker__in=names) for pk, names in wanted))
    given = ("entry__turn", "entry__phase", "entry__seat", "entry__by")
    own = ("holder", "tracker", "before", "after", "reason", "working")
    return Line.objects.filter(whose).values_list(*own, *given)


@shared
def _latest(look: Look, wanted: Wanted) -> list[Any]:
    look.follow(Balance, *(pk for pk, _ in wanted))
    return list(_history(wanted)[:MOST_LINES])


def _seen(look: Look, holders: list[Holder]) -> Wanted:
    every = look.scene.system.trackers
    return tuple((it.pk, tuple(t.name for t in every if may_see(look, it, t))) for it in holders)


def _shown(look: Look, holders: list[Holder], rows: list[Any]) -> list[Data]:
    system, names = look.scene.system, {each.pk: each.name for each in holders}
    known, is_control = trackers(look.scene), look.viewer.is_control
    phases = {phase: system.phase(phase).label for phase in {row[7] for row in rows}}
    return [
        {
            "tracker": name,
            "before": known[name].shown(before),
            "after": known[name].shown(after),
            "reason": working if working and is_control else reason,
            "turn": turn,
            "phase": phases[phase],
            "turn_label": system.turn_label,
            "holder": names[holder],
            "shared": holder != holders[0].pk,
            "label": known[name].label_after(after - before),
            "delta": known[name].shown(after - before),
            # A player learns who did it only if the reason says so.
            "by": giver(look, seat, by) if is_control else None,
        }
        for holder, name, before, after, reason, working, turn, phase, seat, by in rows
    ]


@panel("core/statement", EVERYONE, Per.SEAT)
def statement(look: Look) -> Data:
    purses = numbers.purses(look)
    shown = _shown(look, purses, _latest(look, _seen(look, purses))) if purses else []
    return {"lines": shown, "more": len(shown) == MOST_LINES}


@panel("core/old_statement", EVERYONE, Per.SEAT)
def old_statement(look: Look) -> Data:
    if not (purses := numbers.purses(look)):
        return {}
    rows, pages = paged(look, _history(_seen(look, purses)), MOST_LINES)
    return {"lines": _shown(look, purses, rows), "pages": pages}


@panel("core/history")
def history(look: Look) -> Data:
    holder, name = look.query.get("holder", ""), look.query.get("tracker", "")
    balance = Balance.objects.filter(game=look.game, holder=holder, tracker=name).first()
    tracker = look.scene.system.tracker(name)
    if balance is None:
        return {"label": tracker.label, "formula": tracker.formula} if tracker.formula else {}
    may_owe = tracker.signed and balance.holder.may_owe
    floor = tracker.least if tracker.least is not None else None if may_owe else 0
    return {
        "holder": holder,
        "name": balance.holder.name,
        "colour": balance.holder.colour,
        **numbers.figure(tracker, balance.value),
        "signed": floor is None or floor < 0,
        "floor": None if floor in (None, -UNBOUNDED) else tracker.shown(floor or 0),
        "ceiling": None
        if tracker.least is None or tracker.most == UNBOUNDED
        else tracker.shown(tracker.most),
        "unseen": not numbers.audience(look, balance.holder, tracker),
        "step": tracker.shown(1),
        "reasons": [*tracker.reasons, "Correction"],
        "steps": [-5, -3, -2, -1, 1, 2, 3, 5],
        "lines": _shown(look, [balance.holder], _latest(look, ((holder, (name,)),))),
    }


@panel("core/key_in")
def key_in(look: Look) -> Data:
    left_out = (Holder.BANK, *look.scene.system.minor_holders)
    holders = numbers.holders(look, lambda each: each.kind not in left_out, aside=None)
    for each in holders:
        each["numbers"] = [it for it in each["numbers"] if it["tracker"] in trackers(look.scene)]
    return {"holders": holders}
