"""Trackers and their ledger lines, filtered by each tracker's secrecy."""

from django.db.models import QuerySet

from megagame.core import audiences
from megagame.core.audiences import EVERYONE, Per, Secrecy
from megagame.core.models import Balance, Holder, Line
from megagame.core.panel import Data, Look, panel

MOST_LINES = 60


def may_see(look: Look, holder: Holder, tracker: str) -> bool:
    secrecy = look.scene.system.tracker(tracker).secrecy
    return look.viewer.within(audiences.of_tracker(secrecy, holder))


def holders(
    look: Look, rows: QuerySet[Holder], watch: bool = True, aside: bool | None = False
) -> list[Data]:
    """These holders, each with those of its numbers that the viewer may see."""
    found = []
    for holder in rows.filter(game=look.game).select_related("team").prefetch_related("balances"):
        values = {balance.tracker: balance.value for balance in holder.balances.all()}
        numbers = [
            {"tracker": tracker.name, "label": tracker.label, "value": values[tracker.name]}
            for tracker in look.scene.system.trackers
            if aside in (None, tracker.aside)
            and tracker.name in values
            and may_see(look, holder, tracker.name)
        ]
        if watch:
            look.follow(Balance, holder.pk)
        if numbers:
            found.append(
                {
                    "id": holder.pk,
                    "name": holder.name,
                    "kind": holder.kind,
                    "colour": holder.colour,
                    "team_id": holder.team_id,
                    "numbers": numbers,
                }
            )
    return found


def public_holders(look: Look) -> list[Data]:
    names = [each.name for each in look.scene.system.trackers if each.secrecy is Secrecy.PUBLIC]
    look.follow(Balance, *names)
    rows = holders(look, Holder.objects.filter(balances__tracker__in=names).distinct(), watch=False)
    return [row | {"numbers": [n for n in row["numbers"] if n["tracker"] in names]} for row in rows]


def flat(look: Look) -> list[Data]:
    """Every number that the viewer may see, as the API lists them."""
    return [
        {"holder": row["id"], "name": row["name"], "tracker": n["tracker"], "value": n["value"]}
        for row in holders(look, Holder.objects.all(), aside=None)
        for n in row["numbers"]
    ]


def lines(look: Look, rows: QuerySet[Line]) -> list[Data]:
    system = look.scene.system
    return [
        {
            "turn": line.entry.turn,
            "phase": system.phase(line.entry.phase).label,
            "holder": line.holder.name,
            "label": system.tracker(line.tracker).label,
            "delta": line.delta,
            "before": line.before,
            "after": line.after,
            "reason": line.reason,
            # A player learns who did it only if the reason says so.
            "by": str(line.entry.seat or "The game") if look.viewer.is_control else None,
        }
        for line in rows.select_related("holder", "entry__seat").defer(
            "entry__changes", "entry__topics"
        )[:MOST_LINES]
        if may_see(look, line.holder, line.tracker)
    ]


@panel("core/statement", EVERYONE, Per.SEAT)
def statement(look: Look) -> Data:
    look.follow(Balance, look.seat.purse_id)
    return {"lines": lines(look, Line.objects.filter(holder=look.seat.purse_id))}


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
        "staging": "stage" in look.query,
        "lines": lines(look, Line.objects.filter(holder=holder, tracker=name)),
    }
