from collections.abc import Iterator

from megagame.core.kit import audiences
from megagame.core.kit import clock as clocks
from megagame.core.kit.audiences import EVERYONE
from megagame.core.kit.panel import Data, Look, panel, seats, shared
from megagame.core.kit.system import Wait
from megagame.core.panels import clock as kernel
from megagame.parts.turn_order import turns
from megagame.parts.turn_order.models import Rota
from megagame.parts.turn_order.terms import Terms


@shared
def rota(look: Look) -> Rota | None:
    look.watch(Rota)
    return turns.rota_of(look.scene)


def whose_turn(look: Look) -> str | None:
    """A seat's id."""
    return now.current if (now := rota(look)) and look.clock.status != "finished" else None


@panel("parts/turn_order/clock", EVERYONE)
def clock(look: Look) -> Data:
    now, seat = rota(look), seats(look).get(whose_turn(look) or "")
    timer = clocks.countdown(look.scene, now.ends_at if now and seat else None)
    return {
        **kernel.clock.build(look),
        **(timer or {"ends_at": None, "remaining_ms": None}),
        "timed": timer is not None,
        "whose": seat and {"id": seat.pk, "name": seat.name, "bot": seat.bot},
        "last_round": now and now.last_round,
    }


def waits(look: Look) -> Iterator[Wait]:
    if seat_id := whose_turn(look):
        key = f"turn-{look.clock.turn}"
        yield Wait(audiences.seats(seat_id), "It’s your turn.", Terms.of(look).link, key)
