"""Telling players things."""

from megagame.core.audiences import seat_key
from megagame.core.models import Announcement, Seat
from megagame.core.scene import Act


def announce(act: Act, audience: str, to: str, text: str, source: str = "Control") -> None:
    when = {"turn": act.clock.turn, "order": act.entry.number}
    Announcement.objects.create(
        game=act.game, audience=audience, to=to, text=text, source=source, **when
    )


def tell(act: Act, seat: Seat, text: str, source: str = "Control") -> None:
    announce(act, seat_key(seat.pk), seat.name, text, source)
