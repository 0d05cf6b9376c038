"""From declaring a target to going in, and what the bell does to runs."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import QuerySet

from facilities import services as facilities
from facilities.models import Facility
from megagame.core.kit import dice, notices
from megagame.core.kit.models import Balance, Seat
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Due, Fault
from megagame.core.kit.words import count, listed
from megagame.running_hot_base.roles import GANG, RUNNING_ROLES
from megagame.running_hot_base.trackers import NOTORIETY
from research.models import Storage
from runs import deeds, settings
from runs.models import Deed, Member, Muster, Run, Status
from runs.play import encounter, gear, group, tricks
from runs.play.table import TIMED, Play, RunState, group_alerts, runners_at
from runs.rules.order import Group, order

WAITING = (Status.FORMING, Status.DECLARED)
RELATED = (
    "leader",
    "facility__type",
    "facility__owner__team",
    "facility__budget",
    "facility__director",
)


def runs_of(scene: Scene) -> QuerySet[Run]:
    return Run.objects.filter(game=scene.game).select_related(*RELATED)


def queue_at(scene: Scene, facility: Facility | None) -> list[Run]:
    declared = runs_of(scene).filter(facility=facility, status=Status.DECLARED)
    return list(declared.exclude(place=None))


def open_muster(scene: Scene) -> Muster | None:
    return Muster.objects.filter(game=scene.game, turn=scene.clock.turn, done=False).first()


def is_mustered(scene: Scene) -> bool:
    return Muster.objects.filter(game=scene.game, turn=scene.clock.turn, done=True).exists()


def muster(act: Act) -> int:
    """Put each facility's groups in the rulebook's order, and send the first of each in."""
    Muster.objects.filter(game=act.game, turn=act.clock.turn).update(done=True)
    declared = runs_of(act).filter(status=Status.DECLARED)
    by_target = defaultdict(list)
    for run in declared:
        by_target[run.facility].append(run)
    gangs = Balance.objects.filter(game=act.game, tracker=NOTORIETY.name, holder__kind=GANG)
    notoriety = dict(gangs.values_list("holder__team", "value"))
    for facility, rivals in by_target.items():
        by_leader = {run.leader_id: run for run in rivals}
        keen = order([_group(act, run) for run in rivals if not run.cedes], notoriety)
        ceding = order([_group(act, run) for run in rivals if run.cedes], notoriety)
        for place, (each, reason) in enumerate(keen + ceding):
            why = f"The group ahead {reason}." if reason else "You ceded your place."
            _place(act, by_leader[each.leader.id], place, why if place else "")
        admit(act, facility)
    return len(declared)


def _group(act: Act, run: Run) -> Group:
    table = RunState(act, run)
    d8s = dice.roll(act.game, f"order/{run.turn}/{run.leader.code}", 8, 8)
    return Group(table.leader, table.runners, d8s)


def join_queue(act: Act, run: Run) -> None:
    places = [each.place or 0 for each in queue_at(act, run.facility) if each != run]
    _place(act, run, max(places, default=0) + 1, "The group ahead declared first.")


def _place(act: Act, run: Run, place: int, why: str) -> None:
    _lapse_invitations(act, run)
    run.change(place=place, why_here=why)


def _lapse_invitations(act: Act, run: Run) -> None:
    """In the same words whatever the cause, which is the group's secret."""
    if run.is_open:
        asked = run.members.filter(state=Member.State.INVITED).select_related("seat")
        text = f"Your invitation to {run} has lapsed."
        notices.notify(act, [each.seat for each in asked], text)


def admit(act: Act, facility: Facility | None) -> None:
    """Start the next group, if the way is clear."""
    while facility and not runs_of(act).filter(facility=facility, status=Status.RUNNING):
        if not (waiting := queue_at(act, facility)):
            return
        _start(Play(act, waiting[0]))


def disband(act: Act, run: Run) -> None:
    _lapse_invitations(act, run)
    run.members.all().delete()
    run.delete()


def _start(play: Play) -> None:
    run = play.run
    # Someone hurt since they joined stays at home, and keeps their action and their gear.
    fit = [runner.id for runner in play.runners if not runner.incapacitated]
    if hurt := [member.seat for member in play.present if member.seat_id not in fit]:
        play.tell("You are incapacitated, so you didn’t go in. You can still recover.", *hurt)
    barred = [each.seat for each in deeds.done(play.act, Deed.Kind.BARRED).filter(seat__in=fit)]
    if barred:
        play.tell("You have been barred from running this turn, so you didn’t go in.", *barred)
    if not (fit := [each for each in fit if each not in {seat.pk for seat in barred}]):
        disband(play.act, run)
        return
    run.members.exclude(seat__in=fit).delete()
    play.reread()
    if run.leader_id not in fit:
        run.change(leader=play.present[0].seat)
    facilities.let_in(play.facility)
    run.change(
        status=Status.RUNNING,
        tick=run.tick + 1,
        key=f"run/{run.turn}/{play.facility.code}/{run.leader.code}",
        layout=[each.pk for each in play.installed],
    )
    size, tags = len(fit), sum(runner.tags for runner in play.runners)
    alerts = group_alerts(play.act, size, tags)
    play.raise_alerts(alerts)
    play.say(
        f"{listed(runner.name for runner in play.runners)} set{'s' if size == 1 else ''} out, with "
        f"{count(alerts, 'Alert')}: {alerts - tags} for the group’s size and {tags} for Tags."
    )
    # The leader is called by the first step that waits on them.
    if others := [member.seat for member in play.present if member.seat != run.leader]:
        play.tell(f"Your run at {play.facility} has begun.", *others)
    gear.put_on(play)
    if group.drop_incapacitated(play):
        encounter.arrive(play, 0)


def open_action(act: Act) -> None:
    """The countdown to the first runs begins."""
    at = act.now + 1000 * act.setting(settings.MUSTER)
    Muster.objects.create(game=act.game, turn=act.clock.turn, at=at)


def ring_bell(act: Act) -> None:
    """Runs fail, except those already in and any that Control lets finish."""
    Muster.objects.filter(game=act.game, turn=act.clock.turn).update(done=True)
    for run in runs_of(act).filter(status__in=WAITING):
        _lapse_invitations(act, run)
        run.change(status=Status.OVER, outcome="The bell rang before the run began.")
        Play(act, run).tell("The bell rang before your group went in. You can still recover.")
    for run in runs_of(act).filter(status=Status.RUNNING):
        run.change(tick=run.tick + 1, overtime=run.overtime or run.won)
        if not run.overtime:
            group.finish(Play(act, run), "The bell rang.")


def end_overtime(act: Act) -> None:
    """Runs that are still going end."""
    for run in runs_of(act).filter(status=Status.RUNNING):
        run.change(tick=run.tick + 1)
        group.finish(Play(act, run), "The turn ended.")


def deadlines(scene: Scene) -> Iterator[Due]:
    """Runs begin, and their decisions time out."""
    timed = Run.objects.filter(game=scene.game, status=Status.RUNNING, decide_by__isnull=False)
    for run in sorted(timed, key=lambda each: each.key):
        yield Due(run.decide_by or 0, "run.time_out", {"run": run.pk, "step": run.tick})
    if scene.clock.phase == "action" and scene.clock.running and (due := open_muster(scene)):
        yield Due(0 if _all_have_chosen(scene) else due.at, "run.muster")


def _all_have_chosen(scene: Scene) -> bool:
    off = Member.objects.filter(game=scene.game, state=Member.State.IN, run__status=Status.DECLARED)
    chosen = {each.seat_id for each in off} | {
        each.seat_id for each in deeds.done(scene, Deed.Kind.ACTION)
    }
    seats = Seat.objects.filter(game=scene.game, role__in=RUNNING_ROLES)
    return all(each.incapacitated for each in runners_at(s for s in seats if s.pk not in chosen))


def rearm(act: Act) -> None:
    for run in Run.objects.filter(game=act.game, decide_by__lte=act.now):
        run.change(since=act.now, decide_by=act.now + 1000 * act.setting(TIMED[run.step]))
    if (due := open_muster(act)) and due.at <= act.now:
        due.change(at=act.now + 1000 * act.setting(settings.MUSTER))


def faults(scene: Scene) -> Iterator[Fault]:
    clock = scene.clock
    inside: dict[str | None, list[Run]] = defaultdict(list)
    for run in runs_of(scene).exclude(status=Status.OVER):
        running = run.status == Status.RUNNING
        in_time = {"setup": not running, "action": True, "team_time": running and run.overtime}
        if run.turn != clock.turn or not in_time[clock.phase]:
            # Either the run has come too soon, or the bell has since passed it by.
            passed = run.turn < clock.turn or (run.turn, "team_time") == (clock.turn, clock.phase)
            yield Fault(
                f"{run} would be under way outside its Action phase.", clock if passed else run
            )
        if running:
            inside[run.facility_id].append(run)
            if run.layout != (stack := [each.pk for each in RunState(scene, run).installed]):
                moved = f"The cards of {run.facility} would change around the runners inside."
                yield Fault(moved, run, *{*stack} ^ {*run.layout})
            stored = Storage.objects.filter(pk=run.holding, facility=run.facility)
            if run.holding and tricks.SISTER not in run.spent and not stored.exists():
                gone = f"{run} would be holding a technology that isn't there."
                yield Fault(gone, run, run.holding)
    for facility in Facility.objects.filter(game=scene.game):
        if len(groups := inside[facility.pk]) != facility.busy:
            yield Fault(
                f"{facility} would have the wrong number of groups inside.", facility, *groups
            )
