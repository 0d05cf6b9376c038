from megagame.core.kit import clock, steps
from megagame.core.kit.command import Gate, command, unfinished
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Choice, Delta, Flag, Whole
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Phase
from megagame.core.models import Clock

Status = Clock.Status
STATE = {
    Status.WAITING: "The clock hasn't been started.",
    Status.RUNNING: "The clock is already running.",
    Status.PAUSED: "The clock is paused.",
}


def clock_is(*allowed: Status) -> Gate:
    def gate(act: Act) -> None:
        unfinished(act)
        if act.clock.status not in allowed:
            raise Refused(STATE[Status(act.clock.status)])

    return gate


started = clock_is(Status.RUNNING, Status.PAUSED)


@command("clock.start", when=[clock_is(Status.WAITING)])
def start(act: Act) -> str:
    """Start the first phase."""
    act.clock.change(status=Status.RUNNING)
    clock.open_phase(act, act.clock.turn, act.phase)
    return "Started the game."


@command("clock.pause", when=[clock_is(Status.RUNNING)])
def pause(act: Act) -> str:
    """Stop the clock, and with it every other timer."""
    act.clock.change(status=Status.PAUSED)
    return "Paused the clock."


@command("clock.resume", when=[clock_is(Status.PAUSED)])
def resume(act: Act) -> str:
    """Carry on from where the clock stopped."""
    act.clock.change(status=Status.RUNNING)
    return "Resumed the clock."


@command("clock.extend", when=[started], seconds=Delta(most=4 * 3600))
def extend(act: Act, seconds: int) -> str:
    """Add time to this phase, or take it away."""
    act.clock.change(ends_at=act.now + max(0, clock.remaining(act) + seconds * 1000))
    time = f"{abs(seconds) // 60}:{abs(seconds) % 60:02}"
    return f"Added {time} to {act.phase.label}." if seconds > 0 else f"Took {time} off the clock."


@command("clock.hold", when=[started], hold=Flag(default=True))
def hold(act: Act, hold: bool) -> str:
    """Have this phase wait at 0:00 until Control ends it, or stop doing so."""
    act.clock.change(hold=hold)
    return f"{act.phase.label} will {'wait' if hold else 'end'} at the bell."


@command(
    "clock.advance",
    when=[started],
    turn=Whole(1),
    phase=Choice(lambda act: {phase.name: phase for phase in act.system.phases}),
)
def advance(act: Act, turn: int, phase: Phase) -> str:
    """End the named phase and begin the next. Naming it means that two taps end it once."""
    if (turn, phase.name) != (act.clock.turn, act.clock.phase):
        raise Refused(f"The game is now in {act.moment}.")
    if (following := clock.following(act)) is None:
        return f"{phase.label} ended. {finish.perform(act)}"
    clock.close_phase(act)
    clock.open_phase(act, *following)
    return f"{phase.label} ended; {act.moment} began."


@command("clock.finish", when=[started])
def finish(act: Act) -> str:
    """End this phase and the game. Players can still read their pages."""
    clock.close_phase(act)
    steps.take_steps(act, act.system.ending)
    act.clock.change(status=Status.FINISHED, books_open=False)
    act.game.backup_due = True
    act.news.append("The game is over.")
    return "Finished the game."
