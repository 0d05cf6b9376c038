"""What a game has due, and the steps and deadlines that fail until Control goes past them."""

import json
from collections.abc import Callable, Iterable, Iterator
from inspect import getdoc

from django.db import transaction

from megagame.core.errors import Refused
from megagame.core.models import Stall
from megagame.core.scene import Act, Scene
from megagame.core.system import Due
from megagame.core.transactions import UNUSABLE

RETRY_MS = 5000


class StepFailed(Refused):
    def __init__(self, step: Callable[[Act], None], error: Exception) -> None:
        self.step = name_of(step)
        self.why = f"A step in changing the phase fails: {in_words(step)} {explain(error)}"
        super().__init__(f"{self.why} Control can go on without it.")


def explain(error: Exception) -> str:
    said = str(error)[:200].rstrip(".")
    return f"{said}." if isinstance(error, Refused) else f"({type(error).__name__}: {said}.)"


def name_of(function: object) -> str:
    name = getattr(function, "__name__", type(function).__name__)
    return f"{function.__module__}.{name}"


def in_words(function: object) -> str:
    """What a step or a timer does, for Control: the first paragraph of its docstring."""
    doc = getdoc(function) or f"{name_of(function)}."
    return "“{}”".format(" ".join(doc.partition("\n\n")[0].split()))


def title_of(scene: Scene, due: Due) -> str:
    command = scene.system.commands.get(due.command)
    return f"The deadline “{command.label if command else due.command}”"


def key_of(due: Due) -> str:
    return f"{due.command} {json.dumps(due.fields, sort_keys=True)}"


def _ask_timers(scene: Scene) -> tuple[list[Due], dict[str, Exception]]:
    """One broken timer must not stop the others, or everybody's commands."""
    found: list[Due] = []
    broken = {}
    for timer in scene.system.timers:
        try:
            found += timer(scene)
        except UNUSABLE:
            raise
        except Exception as error:
            broken[in_words(timer)] = error
    return sorted(found, key=lambda due: due.at), broken


def pending(scene: Scene) -> Iterator[tuple[Due, bool]]:
    """Soonest first, each with whether it is failing. Those given up on are left out."""
    found, _ = _ask_timers(scene)
    stalls = Stall.objects.filter(game=scene.game) if found and found[0].at <= scene.now else []
    for due in found:
        own = [each for each in stalls if due.at <= scene.now and each.deadline == key_of(due)]
        if all(each.step or each.state == Stall.State.FAILING for each in own):
            yield due, any(each.state == Stall.State.FAILING for each in own)


def set_alarm(scene: Scene, not_before: int = 0) -> None:
    game, now = scene.game, scene.real_time
    times = []
    for due, stalled in pending(scene):
        if stalled:
            # At a fixed beat, which taps can neither hurry nor keep putting off.
            times.append(now - now % RETRY_MS + RETRY_MS)
        elif (at := now if due.at <= scene.now else game.real_time_of(due.at)) is not None:
            times.append(at)
    game.wake_at = max(min(times), not_before) if times else None
    game.save()


def take_steps(act: Act, steps: Iterable[Callable[[Act], None]]) -> None:
    """A phase's opening or closing. A step that fails stops it, unless Control has said go on."""
    for step in steps:
        try:
            with transaction.atomic():
                step(act)
        except UNUSABLE:
            raise
        except Exception as error:
            passed = Stall.objects.filter(game=act.game, state=Stall.State.PASSED)
            if not passed.filter(step=name_of(step)).exists():
                raise StepFailed(step, error) from error
            act.forget()
            act.remark += f" This failed, and was left out: {in_words(step)}"


def troubles(scene: Scene) -> Iterator[tuple[str, Stall | None]]:
    """What is failing now, each with the stall that Control may go past."""
    found, broken = _ask_timers(scene)
    for timer, error in broken.items():
        yield f"A timer fails, so make its moves by hand: {timer} {explain(error)}", None
    overdue = {key_of(due) for due in found if due.at <= scene.now}
    for stall in Stall.objects.filter(game=scene.game).exclude(state=Stall.State.PASSED):
        if stall.step or stall.deadline in overdue:
            yield stall.why, stall
