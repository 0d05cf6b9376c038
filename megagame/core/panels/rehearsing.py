from megagame.core.models import Seat
from megagame.core.panel import Data, Look, panel


@panel("core/rehearsal")
def rehearsal(look: Look) -> Data:
    return {
        "bots": Seat.objects.filter(game=look.game, bot=True).count(),
        "status": look.clock.status,
        "speed": look.clock.speed,
        "speeds": [1, 2, 5, 10, 20],
    }


@panel("core/invitation")
def invitation(look: Look) -> Data:
    """On Control's first screen: the offer of a rehearsal, and then a reminder that it is one."""
    return rehearsal.build(look)
