from megagame.core.kit import calendar
from megagame.core.kit import clock as clocks
from megagame.core.kit.audiences import EVERYONE
from megagame.core.kit.panel import Data, Look, panel
from megagame.core.models import Clock


@panel("core/clock", EVERYONE)
def clock(look: Look) -> Data:
    scene, row = look.scene, look.clock
    hidden = scene.phase.hides_time and not look.viewer.is_control
    return {
        "turn": row.turn,
        "turn_label": scene.system.turn_label,
        "phase": row.phase,
        "phase_label": scene.phase.label,
        "status": Clock.Status.PAUSED.value if scene.halted else row.status,
        "running": scene.running,
        "timed": bool(scene.phase.minutes or (scene.phase.deadline and row.ends_at)) and not hidden,
        "speed": row.speed,
        "holds": clocks.holds(scene) and row.status != Clock.Status.FINISHED and not hidden,
        "remaining_ms": None if hidden else clocks.remaining(scene),
        "ends_at": None if hidden else look.game.real_time_of(row.ends_at or 0),
    }


@panel("core/clock_controls")
def clock_controls(look: Look) -> Data:
    following = clocks.following(look.scene)
    return {
        "turn": look.clock.turn,
        "phase": look.clock.phase,
        "phase_label": look.scene.phase.label,
        "next_label": following and following[1].label,
        "status": look.clock.status,
        "hold": look.clock.hold,
        "automatic": bool(look.scene.setting(clocks.AUTO_ADVANCE)),
        "by_date": bool(look.scene.phase.deadline),
    }


@panel("core/deadline")
def deadline(look: Look) -> Data:
    moment = calendar.deadline(look.scene)
    return {
        "phase_label": look.scene.phase.label,
        "zone": str(calendar.zone(look.scene)),
        "at": moment and f"{moment:%Y-%m-%dT%H:%M}",
    }
