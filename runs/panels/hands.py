"""The cards that a viewer of a run may see and play."""

from megagame.core.kit.panel import Data, Look
from megagame.parts.cards.models import Copy
from runs import equipment
from runs.models import Member
from runs.panels.stories import Side
from runs.play import (
    gear,
    windows,
)
from runs.play.table import RunState


def in_reach(look: Look, table: RunState, side: Side) -> list[Member]:
    if side is not Side.RUNNERS:
        return table.present if side is Side.CONTROL else []
    me = look.viewer.seat_id
    leads = me == table.run.leader_id
    reach = [each for each in table.present if each.seat_id == me or (leads and each.lends)]
    look.follow(Copy, *(member.seat.purse_id for member in reach))
    return reach


def may_see(look: Look, table: RunState, side: Side, seat_id: str) -> bool:
    return any(member.seat_id == seat_id for member in in_reach(look, table, side))


def hand(look: Look, table: RunState, side: Side) -> list[Data]:
    return [
        {
            "id": copy.pk,
            "way": way,
            "card": equipment.face_of_copy(copy),
            "owner": "" if member.seat_id == look.viewer.seat_id else member.seat.name,
            "in_force": bool(copy.form),
            "does": str(rule or ""),
            "timely": rule is not None and windows.is_timely(table, member.seat_id, rule),
            "why_not": gear.why_not_play(table, member, copy, way),
        }
        for member in in_reach(look, table, side)
        for copy in gear.hand(member)
        for way, rule in enumerate(gear.ways(copy))
    ]
