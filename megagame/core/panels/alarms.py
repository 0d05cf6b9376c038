"""What stops play, pinned to the top of Control's page whichever tab is open."""

from megagame.core.journal import deadlines
from megagame.core.kit.panel import Data, Look, panel
from megagame.core.models import Clock, Pass, Stall
from megagame.core.vitals import vitals


@panel("core/alarms")
def alarms(look: Look) -> Data:
    # A broken timer writes nothing, so this is also built at each roll call.
    look.watch(Stall, Pass)
    playing = look.clock.status != Clock.Status.FINISHED
    return {
        "cannot_save": vitals.cannot_save,
        "troubles": [
            {"text": text, "stall": stall and stall.pk}
            for text, stall in (deadlines.troubles(look.scene) if playing else ())
        ],
    }
