from megagame.core import clock as clocks
from megagame.core.audiences import EVERYONE
from megagame.core.models import Clock
from megagame.core.panel import Data, Look, panel
from megagame.core.scene import Scene


def countdown(scene: Scene, deadline: int | None) -> Data | None:
    """A deadline as a page needs it: a real time to count down to, unless the clock is stopped."""
    if deadline is None:
        return None
    return {
        "ends_at": scene.game.real_time_of(deadline) if scene.running else None,
        "remaining_ms": max(0, deadline - scene.now),
    }


@panel("core/clock", EVERYONE)
def clock(look: Look) -> Data:
    scene, row = look.scene, look.clock
    return {
        "turn": row.turn,
        "turn_label": scene.system.turn_label,
        "phase": row.phase,
        "phase_label": scene.phase.label,
        "status": Clock.Status.PAUSED.value if scene.halted else row.status,
        "running": scene.running,
        "timed": scene.phase.minutes is not None,
        "speed": row.speed,
        "holds": clocks.holds(scene) and row.status != Clock.Status.FINISHED,
        "remaining_ms": clocks.remaining(scene),
        "ends_at": look.game.real_time_of(row.ends_at or 0),
    }


@panel("core/clock_controls")
def clock_controls(look: Look) -> Data:
    return {
        "turn": look.clock.turn,
        "phase": look.clock.phase,
        "phase_label": look.scene.phase.label,
        "next_label": clocks.following(look.scene)[1].label,
        "status": look.clock.status,
        "hold": look.clock.hold,
        "automatic": bool(look.scene.setting(clocks.AUTO_ADVANCE)),
    }
