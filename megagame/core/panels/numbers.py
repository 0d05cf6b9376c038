"""Trackers and their ledger lines, filtered by each tracker's secrecy."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from django.db.models import F, QuerySet

from megagame.core import audiences, ledger
from megagame.core.audiences import EVERYONE, Per, Viewer
from megagame.core.models import Balance, Holder, Line
from megagame.core.paging import paged
from megagame.core.panel import Data, Look, panel, shared
from megagame.core.panels.log import giver
from megagame.core.system import Tracker

MOST_LINES = 40


def may_see(look: Look, holder: Holder, tracker: Tracker) -> bool:
    return look.viewer.within(audiences.of_tracker(tracker.secrecy, holder))


@shared
def _holders(look: Look) -> list[Holder]:
    look.watch(Holder)
    return list(Holder.objects.filter(game=look.game).select_related("team"))


def everyone(look: Look) -> list[Holder]:
    """Unwatched, since those that come and go without a seat or a team are in no table."""
    return _holders(look.aside())


@shared
def _values(look: Look) -> dict[str, dict[str, int]]:
    look.watch(Balance)
    return defaultdict(dict, ledger.all_values(look.scene))


def values(look: Look, holder_id: str | None) -> Mapping[str, int]:
    """Unfiltered, and unwatched: the caller follows those that it shows."""
    return _values(look.aside())[holder_id or ""]


def holders(look: Look, wanted: Callable[[Holder], bool], aside: bool | None = False) -> list[Data]:
    """These holders, each with those of its numbers that the viewer may see."""
    found, held = [], _values(look.aside())
    trackers = [each for each in look.scene.system.trackers if aside in (None, each.aside)]
    for holder in filter(wanted, everyone(look)):
        shown = [each for each in trackers if each.name in held[holder.pk]]
        shown = [each for each in shown if may_see(look, holder, each)]
        look.follow_numbers(holder.pk, *shown)
        if shown:
            found.append(
                {
                    "id": holder.pk,
                    "name": holder.name,
                    "kind": holder.kind,
                    "colour": holder.colour,
                    "team_id": holder.team_id,
                    "numbers": [
                        {"tracker": t.name, "label": t.label, "value": held[holder.pk][t.name]}
                        for t in shown
                    ],
                }
            )
    return found


def public_holders(look: Look) -> list[Data]:
    public = Look(look.scene, Viewer(), {})
    rows = holders(public, lambda holder: True)
    look.topics |= public.topics
    return rows


def flat(look: Look) -> list[Data]:
    """Every number that the viewer may see, as the API lists them."""
    return [
        {"holder": row["id"], "name": row["name"], "tracker": n["tracker"], "value": n["value"]}
        for row in holders(look, lambda holder: True, aside=None)
        for n in row["numbers"]
    ]


def _history(holder_id: str | None, tracker: str = "") -> QuerySet[Line, Any]:
    rows = Line.objects.filter(holder=holder_id, **({"tracker": tracker} if tracker else {}))
    entry = {"turn": F("entry__turn"), "phase": F("entry__phase"), "seat": F("entry__seat")}
    return rows.values("tracker", "before", "after", "reason", by=F("entry__by"), **entry)


@shared
def _latest(look: Look, holder_id: str | None, tracker: str = "") -> list[Data]:
    look.follow(Balance, holder_id)
    return list(_history(holder_id, tracker)[:MOST_LINES])


def lines(look: Look, holder: Holder, tracker: str = "") -> list[Data]:
    return _shown(look, holder, _latest(look, holder.pk, tracker))


def _shown(look: Look, holder: Holder, rows: list[Data]) -> list[Data]:
    system = look.scene.system
    trackers = {t.name: t for t in system.trackers if may_see(look, holder, t)}
    phases = {each.name: each.label for each in system.phases}
    return [
        {
            **{name: line[name] for name in ("tracker", "before", "after", "reason", "turn")},
            "turn_label": system.turn_label,
            "phase": phases[line["phase"]],
            "holder": holder.name,
            "label": trackers[line["tracker"]].label_after(line["after"] - line["before"]),
            "delta": line["after"] - line["before"],
            # A player learns who did it only if the reason says so.
            "by": giver(look, line["seat"], line["by"]) if look.viewer.is_control else None,
        }
        for line in rows
        if line["tracker"] in trackers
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
        "may_stage": "upkeep.stage" in look.scene.system.commands,
        "staging": "stage" in look.query,
        "lines": lines(look, balance.holder, name),
    }
