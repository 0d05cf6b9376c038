"""What the run commands share: finding the run, and checking that the move is open."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db.models import Q, QuerySet

from megagame.core.kit.audiences import CONTROL, CONTROL_ONLY, Viewer, roles
from megagame.core.kit.command import Command, Who, clock_running, command, deadlines_only
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Field, Pick, Shown, public, scoped
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act
from megagame.running_hot_base.roles import RUNNERS, RUNNING_ROLES, SECURITY
from runs.models import Member, Run, Status
from runs.play import queue
from runs.play.moves import MOVES, By, objection
from runs.play.table import Play, RunState

WHO: dict[By, Who] = {
    By.LEADER: RUNNERS,
    By.RUNNER: RUNNERS,
    By.ASKED: RUNNERS,
    By.DIRECTOR: RUNNERS | roles(SECURITY),
    By.READER: RUNNERS | roles(SECURITY),
    By.CONTROL: CONTROL_ONLY,
    By.CLOCK: deadlines_only,
}
# Every way of going round and round in a run passes through one of these moves.
REPEATABLE = ("press_on", "play", "access")
MOST_EVENTS = 400


@scoped
def known_runs(act: Act) -> QuerySet[Run]:
    """This turn's runs, as far as the seat knows of them."""
    this_turn = queue.runs_of(act).filter(turn=act.clock.turn)
    if act.overrules:
        return this_turn
    if act.player.role == SECURITY:
        return this_turn.filter(facility__owner=act.player.purse_id, key__gt="")
    joined = list(Member.objects.filter(seat=act.player).values_list("run", flat=True))
    return this_turn.filter(Q(pk__in=joined) | Q(facility__director=act.player, key__gt=""))


def is_runner(seat: Seat) -> bool:
    return seat.role in RUNNING_ROLES


@public
def runner_seats(act: Act) -> QuerySet[Seat]:
    return Seat.objects.filter(role__in=RUNNING_ROLES)


def subject(act: Act, runner: Seat | None) -> Seat:
    """Whom a command is about: the runner who gives it, or the one that Control names."""
    if act.overrules:
        if runner is None:
            raise Refused("Say which runner this is for.")
        return runner
    if runner not in (None, act.seat):
        raise Refused(f"That is for {runner} to do.")
    return act.player


def present(play: Play, seat: Seat) -> Member:
    member = play.member(seat.pk)
    if member not in play.present or member is None:
        raise Refused(f"{seat} isn't on this run.")
    return member


def move(name: str, /, **fields: Field) -> Callable[[Callable[..., None]], Command]:
    """Declare `run.NAME`. It takes the run, and the `step` number that the giver was looking at."""

    def viewer(act: Act) -> Viewer:
        return Viewer(CONTROL) if act.overrules else act.viewer

    def offered(act: Act) -> bool:
        live = known_runs(act).filter(status=Status.RUNNING)
        return any(not objection(RunState(act, run), name, viewer(act)) for run in live)

    def declare(make: Callable[..., None]) -> Command:
        @wraps(make)
        def perform(act: Act, run: Run, step: int, **values: Any) -> str:
            play = Play(act, run)
            if reason := objection(play, name, viewer(act)):
                raise Refused(reason)
            if step != run.tick:
                raise Refused("The run moved on just before your tap. Look again.")
            if name in REPEATABLE and not act.overrules and run.events.count() >= MOST_EVENTS:
                raise Refused(
                    f"This run's story has reached {MOST_EVENTS} lines. "
                    "Leave at the Breather, get out, or ask Control to play it on."
                )
            play.touch()
            make(play, **values)
            if run.status == Status.OVER:
                queue.admit(act, run.facility)
            return play.summary()

        return command(
            f"run.{name}",
            who=WHO[MOVES[name].by],
            when=[clock_running],
            final="",
            offered=offered,
            **{"run": Pick(known_runs), "step": Shown(), **fields},
        )(perform)

    return declare
