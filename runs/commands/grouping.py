"""Before a run: forming a group, choosing its leader and its target."""

from collections.abc import Callable

from facilities import services as facilities
from facilities.models import Facility
from megagame.core.kit import notices
from megagame.core.kit.command import Command, command, during
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Field, Flag, Pick
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act
from megagame.running_hot_base.roles import RUNNERS
from runs.commands.base import is_runner, known_runs, present, runner_seats, subject
from runs.deeds import check_may_run, why_not_act
from runs.models import Member, Run, Status
from runs.play import queue
from runs.play.table import Play

State = Member.State
WHEN = [during("setup", "action")]


def _check_waiting(run: Run) -> None:
    if run.status not in queue.WAITING:
        raise Refused("That run has already begun." if run.key else "That run is over.")


def _check_leads(act: Act, run: Run) -> None:
    if not act.overrules and run.leader_id != act.player.pk:
        raise Refused(f"That is up to {run.leader}, the Run Leader.")


def _check_unqueued(run: Run) -> None:
    _check_waiting(run)
    if run.place is not None:
        raise Refused("The group has its place in the queue, so nobody can join it now.")


def about_a_group(
    name: str, leading: bool, **fields: Field
) -> Callable[[Callable[..., str]], Command]:
    def offered(act: Act) -> bool:
        waiting = known_runs(act).filter(status__in=queue.WAITING)
        return (
            waiting.filter(leader=act.seat) if leading and not act.overrules else waiting
        ).exists()

    fields = {"run": Pick(known_runs), **fields}
    return command(f"run.{name}", who=RUNNERS, when=WHEN, final="", offered=offered, **fields)


@command(
    "run.form",
    who=RUNNERS,
    when=WHEN,
    offered=lambda act: act.overrules or not why_not_act(act, act.player),
    runner=Pick(runner_seats, optional=True),
)
def form(act: Act, runner: Seat | None) -> str:
    """Start a group, as its leader. One runner is enough."""
    leader = subject(act, runner)
    if act.clock.phase == "team_time":
        raise Refused("This turn's runs are over.")
    check_may_run(act, leader)
    run = Run.objects.create(game=act.game, turn=act.clock.turn, leader=leader)
    Member.objects.create(game=act.game, run=run, seat=leader, state=State.IN)
    Play(act, run).tell("Control started a group for you.")
    return f"{leader} started a group."


@about_a_group("invite", leading=True, runner=Pick(runner_seats))
def invite(act: Act, run: Run, runner: Seat) -> str:
    """Ask a runner from any gang to join. What else they are doing stays their secret."""
    _check_leads(act, run)
    _check_unqueued(run)
    if run.members.filter(seat=runner).exists():
        raise Refused(f"{runner} has been asked already.")
    Member.objects.create(game=act.game, run=run, seat=runner, state=State.INVITED)
    notices.notify(act, runner, f"{run.leader} invited you on a run.", f"now/invitation-{run.pk}")
    return f"{run.leader} invited {runner}."


@about_a_group("join", leading=False, runner=Pick(runner_seats, optional=True))
def join(act: Act, run: Run, runner: Seat | None) -> str:
    """Accept an invitation. Control may add a runner who has none."""
    seat = subject(act, runner)
    _check_unqueued(run)
    check_may_run(act, seat)
    Member.objects.update_or_create(game=act.game, run=run, seat=seat, defaults={"state": State.IN})
    play = Play(act, run)
    play.touch()
    play.tell(f"{seat} joined your group.", run.leader)
    play.tell(f"Control put you in {run}.", seat)
    return f"{seat} joined {run}."


@about_a_group("withdraw", leading=False, runner=Pick(runner_seats, optional=True))
def withdraw(act: Act, run: Run, runner: Seat | None) -> str:
    """Turn an invitation down, or leave a group that hasn't gone in. The leader may drop anyone."""
    _check_waiting(run)
    seat = runner if runner and run.leader == act.seat else subject(act, runner)
    summary = f"{seat} is out of {run}."
    if (member := run.members.filter(seat=seat).first()) is None:
        raise Refused(f"{seat} isn't in this group.")
    invited, play = member.state == State.INVITED, Play(act, run)
    member.delete()
    lost = f"Your invitation to {run} has lapsed." if invited else f"You were dropped from {run}."
    notices.notify(act, seat, lost)
    if not play.present:
        queue.disband(act, run)
    elif run.leader == seat:
        run.change(tick=run.tick + 1, leader=play.present[0].seat)
        play.tell(f"{seat} is out of your group. {run.leader} now leads it.")
    else:
        play.touch()
        play.tell(f"{seat} {'isn’t joining' if invited else 'is out of'} your group.", run.leader)
    return summary


@about_a_group("declare", leading=True, facility=Pick(facilities.open_facilities))
def declare(act: Act, run: Run, facility: Facility) -> str:
    """Name the target, in secret. Once the turn's runs have begun, the group goes straight in."""
    _check_leads(act, run)
    _check_waiting(run)
    if run.facility == facility:
        raise Refused(f"{facility} is the target already.")
    run.change(facility=facility, status=Status.DECLARED, tick=run.tick + 1)
    Play(act, run).tell(f"Your group’s target is {facility}.")
    summary = f"{run} declared for {facility}."
    if queue.is_mustered(act):
        queue.join_queue(act, run)
        queue.admit(act, facility)
    return summary


@about_a_group("cede", leading=True)
def cede(act: Act, run: Run) -> str:
    """Let the group behind go first. Before the order is set, it puts you behind all the others."""
    _check_leads(act, run)
    if run.status != Status.DECLARED:
        raise Refused("Only a group that is waiting to go in can cede its place.")
    if run.place is None:
        run.change(cedes=not run.cedes)
        return f"{run} will {'' if run.cedes else 'not '}let other groups go first."
    waiting = queue.queue_at(act, run.facility)
    if waiting[-1] == run:
        raise Refused("No group is waiting behind yours.")
    behind, place = waiting[waiting.index(run) + 1], run.place
    run.change(place=behind.place, why_here="You ceded your place.")
    behind.change(place=place, why_here=f"{run} ceded its place to you.")
    Play(act, behind).tell(behind.why_here)
    return f"{run} ceded its place to {behind}."


def _in_a_live_run(act: Act) -> bool:
    return known_runs(act).exclude(status=Status.OVER).exists()


@command(
    "run.appoint",
    who=RUNNERS,
    offered=_in_a_live_run,
    run=Pick(known_runs),
    runner=Pick(runner_seats),
)
def appoint(act: Act, run: Run, runner: Seat) -> str:
    """Hand the lead to another runner, before the run. Control may at any time."""
    _check_leads(act, run)
    if not act.overrules or run.status == Status.OVER:
        _check_waiting(run)
    play = Play(act, run)
    run.change(leader=present(play, runner).seat, tick=run.tick + 1)
    if run.key:
        play.say(f"{runner} is now the Run Leader.")
    play.tell(f"{runner} is now your Run Leader.")
    return f"{runner} now leads the group."


@command(
    "run.lend",
    who=is_runner,
    offered=_in_a_live_run,
    run=Pick(known_runs),
    lend=Flag(default=True),
)
def lend(act: Act, run: Run, lend: bool) -> str:
    """Let the leader see and play your cards, in case your phone dies."""
    present(Play(act, run), act.player).change(lends=lend)
    return f"{act.player} {'lets' if lend else 'no longer lets'} the leader play their cards."
