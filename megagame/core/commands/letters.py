"""Sending players their links and briefings. The command only queues them."""

from megagame.core.access import hall, letters
from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Flag, Pick
from megagame.core.kit.offers import player_seats
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count
from megagame.core.models import Letter, Pass, Seat, recording


@command(
    "seat.mail",
    final="An e-mail can't be called back. If it went astray, reissue the seat's link.",
    seat=Pick(player_seats, optional=True),
    again=Flag(default=False),
)
def mail(act: Act, seat: Seat | None, again: bool) -> str:
    """E-mail one player their link and briefing or, with no seat, all who haven't been sent them.

    With `again`, one seat is sent them even if it has been already.
    """
    if not letters.can_be_sent():
        raise Refused("This server has no mail server. Use the mail-merge sheet instead.")
    everyone = letters.addressees(act.game.pk)
    due = [_only(seat, everyone, again)] if seat else [each for each in everyone if each.is_due]
    if not due:
        raise Refused("Everyone who has an e-mail address has been sent their link.")
    place = hall.place(act.game.pk).url
    Letter.objects.filter(held__in=[each.held for each in due]).delete()
    Letter.objects.bulk_create(
        Letter(held=held, to=held.seat.email, place=place, at=act.real_time) for held, _ in due
    )
    recording.current().topics.add(recording.topic(Pass))
    return f"Asked for the link and briefing to be e-mailed to {seat or count(len(due), 'player')}."


def _only(seat: Seat, everyone: list[letters.Addressee], again: bool) -> letters.Addressee:
    one = next(each for each in everyone if each.held.seat_id == seat.pk)
    if not seat.email:
        raise Refused(f"{seat} has no e-mail address in the roster.")
    if one.went_astray:
        raise Refused(f"{seat}’s link has been sent to another address. Reissue it first.")
    if one.state in letters.ON_ITS_WAY:
        raise Refused(f"{seat}’s e-mail is on its way.")
    if not (one.is_due or again):
        raise Refused(f"{seat} has been sent this link already.")
    return one
