"""What the last sheet did, as each seat is told it."""

from megagame.core.kit import numbers
from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.core.models import Holder
from megagame.parts.upkeep import staging
from megagame.parts.upkeep.models import TurnSheet
from megagame.parts.upkeep.terms import Terms


@shared
def _committed(look: Look, turn: int) -> TurnSheet | None:
    look.watch(TurnSheet)
    return staging.sheets(look.scene).filter(turn=turn, committed=True).first()


@shared
def _world(look: Look) -> list[Holder]:
    return [each for each in numbers.everyone(look) if each.kind == Holder.WORLD]


@panel("parts/upkeep/team_statement", EVERYONE, Per.SEAT)
def team_statement(look: Look) -> Data:
    """For this seat and its team. It stays up through the next turn's first phase."""
    phase, first = Terms.of(look).phase, look.scene.system.phases_in(look.clock.turn)[0]
    turn = look.clock.turn - (look.clock.phase == first.name != phase.name)
    if (sheet := _committed(look, turn)) is None:
        return {"waiting": look.clock.phase == phase.name}
    seat, tracker = look.seat, look.scene.system.tracker
    mine = [numbers.by_id(look, seat.purse_id), *numbers.of_team(look, seat.team_id or "")]
    ours = {each.pk: each for each in (*_world(look), *filter(None, mine))}
    look.watch(Holder)
    lines = [
        {
            "name": holder.name,
            **{name: result[name] for name in ("label", "before", "after")},
            # Why the world's numbers moved is Control's to announce, or not.
            "reason": "" if holder.kind == Holder.WORLD else result["reason"],
        }
        for result in sheet.results
        if (holder := ours.get(result["holder"]))
        and (result["tracker"] is None or numbers.may_see(look, holder, tracker(result["tracker"])))
    ]
    return {"phase": phase.label, "turn": turn, "lines": lines}
