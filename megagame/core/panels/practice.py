from megagame.core.commands.practice import empty_seats
from megagame.core.kit.panel import Data, Look, panel
from megagame.core.models import Pass, Seat


@panel("core/rehearsal")
def rehearsal(look: Look) -> Data:
    look.watch(Pass)
    return {
        "empty": len(empty_seats(look.scene)),
        "bots": Seat.objects.filter(game=look.game, bot=True).count(),
        "status": look.clock.status,
        "speed": look.clock.speed,
        "speeds": [] if look.scene.system.time_zone else [1, 2, 5, 10, 20],
    }


@panel("core/invitation")
def invitation(look: Look) -> Data:
    """On Control's first screen: the offer of a rehearsal, and then a reminder that it is one."""
    return rehearsal.build(look)
