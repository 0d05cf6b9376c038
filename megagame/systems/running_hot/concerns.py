"""Who is holding the game up, or is about to miss something."""

from collections.abc import Iterator

from facilities.models import Facility, Installation
from megagame.core.kit import clock
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Scene
from megagame.core.kit.system import Concern
from megagame.core.kit.words import count
from megagame.running_hot_base.roles import RUNNING_ROLES, SECURITY
from runs import deeds
from runs.models import Deed, Member, Status
from runs.play import queue

# What the designer allows for one encounter.
ENCOUNTER_MS = 66_000


def budgets(scene: Scene) -> Iterator[Concern]:
    if scene.clock.phase == "team_time":
        return
    facilities = Facility.objects.filter(game=scene.game)
    settled = facilities.filter(budget_set__gt=0) | facilities.filter(sealed=True)
    if seats := list(
        Seat.objects.filter(game=scene.game, role=SECURITY).exclude(
            purse__in=settled.values("owner")
        )
    ):
        yield Concern("budgets", "No budget set", seats, "You haven't set any budgets this turn.")


def idle_runners(scene: Scene) -> Iterator[Concern]:
    if scene.clock.phase != "action":
        return
    off = (
        Member.objects.filter(game=scene.game, run__turn=scene.clock.turn)
        .exclude(state=Member.State.INVITED)
        .exclude(run__status=Status.FORMING)
    )
    runners = Seat.objects.filter(game=scene.game, role__in=RUNNING_ROLES)
    idle = runners.exclude(pk__in=off.values("seat")).exclude(
        pk__in=[each.seat_id for each in deeds.done(scene, Deed.Kind.ACTION)]
    )
    if seats := list(idle):
        nudge = "You haven't taken this turn's action: a run, work or recovery."
        yield Concern("idle", f"{count(len(seats), 'runner')} with no action", seats, nudge)


def slow_runs(scene: Scene) -> Iterator[Concern]:
    if scene.clock.phase != "action":
        return
    live = queue.runs_of(scene).filter(
        status__in=(Status.RUNNING, Status.DECLARED), won=False, overtime=False
    )
    ahead: dict[str | None, int] = {}
    for run in sorted(
        live.prefetch_related("encounters"), key=lambda each: each.status != Status.RUNNING
    ):
        if run.status == Status.RUNNING:
            cards = (
                len(run.layout) - max(run.encounters.all(), key=lambda each: each.number).position
            )
        else:
            cards = Installation.objects.filter(facility=run.facility_id).count()
        ahead[run.facility_id] = ahead.get(run.facility_id, 0) + cards
        if ahead[run.facility_id] * ENCOUNTER_MS > clock.remaining(scene):
            # The nudge says nothing of how many cards are left.
            text = f"{run} may miss the bell at {run.facility}, with {count(cards, 'card')} to go"
            yield Concern(
                f"run {run.pk}",
                text,
                [run.leader],
                "Keep an eye on the clock: a run must be in by the bell.",
            )


CONCERNS = (slow_runs, idle_runners, budgets)
