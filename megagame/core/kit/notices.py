"""Telling players things."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from megagame.core.kit.audiences import Audience, seat_key
from megagame.core.kit.scene import Act
from megagame.core.models import Announcement, Notice, Seat, recording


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


def notify(act: Act, to: Seat | Iterable[Seat] | Audience, text: str, link: str = "") -> None:
    """Put it in their inbox, with a link to the thing. Nobody is told of their own tap.

    An audience is told as one, whoever tapped. It must be no wider than the thing's own.
    """
    if isinstance(to, frozenset):
        keys = set(to)
    else:
        tapped = act.entry.by_id or act.entry.seat_id
        keys = {seat_key(each.pk) for each in ([to] if isinstance(to, Seat) else to)}
        keys.discard(seat_key(tapped or ""))
    notify_each(act, ((key, text, link) for key in sorted(keys)))


def notify_each(act: Act, told: Iterable[tuple[str, str, str]]) -> None:
    """Each is an audience's key, a text and a link."""
    when = {"turn": act.clock.turn, "order": act.entry.number}
    Notice.objects.bulk_create(
        Notice(game=act.game, audience=key, text=text, link=link, **when)
        for key, text, link in told
    )


def mail(act: Act, to: Iterable[Seat], text: str) -> None:
    """E-mail those who have an address, if the server can. Others may read it: say no secret."""
    act.mail += ((each, text) for each in to)
