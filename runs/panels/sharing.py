"""Sharing out what a run made."""

from megagame.core.kit.audiences import Per
from megagame.core.kit.panel import Data, Look, panel
from megagame.running_hot_base.roles import RUNNERS
from runs.models import Member, Run, Status
from runs.settings import OWN_ACCESS


@panel("runs/take", RUNNERS, Per.SEAT)
def take(look: Look) -> Data:
    """The last run that this runner led, until they have shared out what it made."""
    look.follow(Run, look.seat.pk)
    run = Run.objects.filter(
        leader=look.seat, status=Status.OVER, won=True, split=False, turn=look.clock.turn
    ).first()
    # Where each spends their own access, what another took is theirs.
    if run is None or (look.scene.setting(OWN_ACCESS) and not run.haul):
        return {}
    crew = run.members.select_related("seat")
    share = run.haul // max(1, sum(each.state == Member.State.IN for each in crew))
    return {
        "run": run.pk,
        "haul": run.haul,
        "crew": [
            {"name": each.seat.name, "share": share if each.state == Member.State.IN else 0}
            for each in crew
            if each.seat != look.seat
        ],
    }
