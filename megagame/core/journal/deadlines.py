"""What a game has due, and the steps and deadlines that fail until Control goes past them."""

import json
from collections.abc import Iterator

from megagame.core.kit.scene import Scene
from megagame.core.kit.steps import explain, in_words
from megagame.core.kit.system import Due
from megagame.core.models import Stall, kept_sql
from megagame.core.transactions import UNUSABLE

RETRY_MS = 5000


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
    kept_sql.update(game)


def troubles(scene: Scene) -> Iterator[tuple[str, Stall | None]]:
    """What is failing now, each with the stall that Control may go past."""
    found, broken = _ask_timers(scene)
    for timer, error in broken.items():
        yield f"A timer fails, so make its moves by hand: {timer} {explain(error)}", None
    overdue = {key_of(due) for due in found if due.at <= scene.now}
    for stall in Stall.objects.filter(game=scene.game).exclude(state=Stall.State.PASSED):
        if stall.step or stall.deadline in overdue:
            yield stall.why, stall
