"""Phases, and the bell that ends them."""

from collections.abc import Iterator
from itertools import dropwhile

from django.utils.text import capfirst

from megagame.core.kit import calendar, steps
from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Due, Phase, Setting
from megagame.core.models import Clock, Stall

AUTO_ADVANCE = Setting("auto_advance", "Phases follow each other by themselves", 1)


def length(scene: Scene, phase: Phase) -> int:
    return scene.setting(phase.minutes) * 60_000 if phase.minutes else 0


def remaining(scene: Scene) -> int:
    clock = scene.clock
    if clock.status == Clock.Status.FINISHED:
        return 0
    if clock.ends_at is None:
        return length(scene, scene.phase)
    return max(0, clock.ends_at - scene.now)


def holds(scene: Scene) -> bool:
    return scene.clock.hold or not scene.setting(AUTO_ADVANCE)


def following(scene: Scene) -> tuple[int, Phase] | None:
    """None if this is the game's last phase."""
    system, turn = scene.system, scene.clock.turn
    from_now = [*dropwhile(lambda each: each.name != scene.clock.phase, system.phases_in(turn))]
    if len(from_now) > 1:
        return turn, from_now[1]
    is_last = system.last_turn and 0 < scene.setting(system.last_turn) <= turn
    return None if is_last or not (phases := system.phases_in(turn + 1)) else (turn + 1, phases[0])


def ends_the_turn(scene: Scene) -> bool:
    return scene.system.phases_in(scene.clock.turn)[-1].name == scene.clock.phase


def open_phase(act: Act, turn: int, phase: Phase, name: str = "") -> None:
    # Timed from now, not from the last deadline, so a server that was down skips no phase.
    ends_at = act.now + length(act, phase) if phase.minutes else None
    if phase.deadline:
        ends_at = calendar.game_time(act, phase.deadline(act))
    act.clock.change(turn=turn, phase=phase.name, ends_at=ends_at, hold=False)
    act.entry.opened = (name or act.system.moment(turn, phase.name))[:80]
    told = phase.minutes and not phase.hides_time
    lasting = f", for {length(act, phase) // 60_000} minutes" if told else ""
    begun = name or f"{act.system.turn_label} {turn}: {phase.label}"
    act.news.append(f"{capfirst(begun)} has begun{lasting}.")
    steps.take_steps(act, phase.opening)
    Stall.objects.filter(game=act.game).delete()


def close_phase(act: Act) -> None:
    steps.take_steps(act, act.phase.closing)


def bell(scene: Scene) -> Iterator[Due]:
    """The phase ends when its time is up."""
    clock = scene.clock
    if clock.running and clock.ends_at is not None and not holds(scene):
        yield Due(clock.ends_at, "clock.advance", {"turn": clock.turn, "phase": clock.phase})


def hold_if_overdue(act: Act) -> None:
    """A phase brought back by an undo would otherwise end again at once."""
    if act.clock.ends_at is not None and act.clock.ends_at <= act.now:
        act.clock.change(hold=True)


def countdown(scene: Scene, deadline: int | None) -> Data | None:
    """A deadline as a page needs it: a real time to count down to, unless the clock is stopped."""
    if deadline is None:
        return None
    return {
        "ends_at": scene.game.real_time_of(deadline) if scene.running else None,
        "remaining_ms": max(0, deadline - scene.now),
    }
