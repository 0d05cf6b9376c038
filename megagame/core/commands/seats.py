"""Control opens, nudges and reissues a seat."""

from megagame.core.kit import notices
from megagame.core.kit.audiences import PUBLIC
from megagame.core.kit.command import command
from megagame.core.kit.fields import Choice, Pick
from megagame.core.kit.offers import player_seats
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Concern
from megagame.core.kit.words import listed
from megagame.core.models import Pass, Seat


@command("seat.view", final="Looking changed nothing.", seat=Pick(player_seats))
def view(act: Act, seat: Seat) -> str:
    """Record that you have opened a player's page."""
    act.entry.viewed = seat.pk
    return f"Opened {seat}’s page."


@command("seat.nudge", about=Choice(lambda act: {c.key: c for c in act.concerns() if c.nudge}))
def nudge(act: Act, about: Concern) -> str:
    """Remind the players whom one of the dashboard's concerns is waiting on."""
    for seat in about.seats:
        notices.tell(act, seat, about.nudge)
    return f"Nudged {listed(about.seats)}: {about.nudge}"


def revoke(act: Act, seat: Seat) -> None:
    Pass.issue(seat, free=act.system.host_plays)
    act.entry.revokes = True


@command(
    "seat.reissue",
    final="A revoked link never comes back. Hand out the seat's new one.",
    seat=Pick(lambda act: Seat.objects.all()),
)
def reissue(act: Act, seat: Seat) -> str:
    """Give a seat a new link and code, and sign out every device that holds it."""
    revoke(act, seat)
    if act.system.host_plays and not seat.is_control:
        with notices.for_good():
            notices.announce(act, PUBLIC, "Everyone", f"{seat}’s seat is free to take.", "the host")
    return f"Reissued {seat}’s link."
