"""Moving a deadline that is a date."""

from datetime import datetime, timedelta

from megagame.core.commands.clock import started
from megagame.core.kit import audiences, calendar, notices
from megagame.core.kit.command import command
from megagame.core.kit.errors import Malformed, Refused
from megagame.core.kit.fields import Text
from megagame.core.kit.scene import Act
from megagame.core.models import Seat

FURTHEST = timedelta(days=366)


@command("clock.set_deadline", when=[started], at=Text(40))
def set_deadline(act: Act, at: str) -> str:
    """Move this phase's deadline. `at` is like 2027-03-05T23:59, in the game's time zone."""
    try:
        moment = datetime.fromisoformat(at)
    except ValueError:
        raise Malformed("Write the deadline like 2027-03-05T23:59.") from None
    now = calendar.local(act, act.real_time)
    moment = moment if moment.tzinfo else moment.replace(tzinfo=now.tzinfo)
    if not now < moment < now + FURTHEST:
        raise Refused("A deadline must be in the coming year. To end the phase now, tap End.")
    act.clock.change(ends_at=calendar.game_time(act, moment), hold=False)
    said = f"{act.phase.label} now ends on {calendar.said(moment.astimezone(now.tzinfo))}."
    notices.announce(act, audiences.PUBLIC, "Everyone", said)
    notices.mail(act, Seat.objects.filter(game=act.game).exclude(role=Seat.CONTROL), said)
    return said
