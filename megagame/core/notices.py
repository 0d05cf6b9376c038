"""Telling players things."""

from collections.abc import Iterator
from contextlib import contextmanager

from megagame.core import recording
from megagame.core.audiences import seat_key
from megagame.core.models import Announcement, Seat
from megagame.core.scene import Act


@contextmanager
def for_good() -> Iterator[None]:
    """What is announced inside is left out of the journal."""
    with recording.aside() as aside:
        aside.for_good = True
        yield


def announce(act: Act, audience: str, to: str, text: str, source: str = "Control") -> None:
    when = {
        "turn": act.clock.turn,
        "order": act.entry.number,
        "for_good": recording.current().for_good,
    }
    Announcement.objects.create(
        game=act.game, audience=audience, to=to, text=text, source=source, **when
    )


def tell(act: Act, seat: Seat, text: str, source: str = "Control") -> None:
    announce(act, seat_key(seat.pk), seat.name, text, source)
