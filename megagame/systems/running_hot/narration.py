"""What an undo does to each kind of thing, in words, and what can't be unseen."""

from collections.abc import Iterator

from facilities.models import Facility, Installation
from megagame.core.kit.models import GameRow, Holder, Seat
from megagame.core.kit.system import Told
from megagame.core.kit.words import listed
from research.models import Researcher, Storage
from runs.models import Deed, Intel, Member, Run, Status


def narrate(now: GameRow | None, then: GameRow | None) -> Iterator[Told]:
    """A row as it is, and as it will be; None where it doesn't exist."""
    match now, then:
        case Run(), Run():
            yield from _run(now, then)
        case Member(), Member() if now.state != then.state == Member.State.IN:
            yield Told(f"{then.seat} is back in the run.", [then.seat])
        case Installation(), None:
            yield Told(f"{now.copy} comes out of {now.facility}.", _seats(now.facility.owner))
        case None, Installation():
            yield Told(f"{then.copy} goes back into {then.facility}.", _seats(then.facility.owner))
        case _, Storage():
            yield Told(f"{then} is in {then.facility} again.", _seats(then.facility.owner))
        case Facility(), None:
            yield Told(f"{now} was never built.", _seats(now.owner))
        case None, Facility():
            yield Told(f"{then} is back.", _seats(then.owner))
        case Deed(), None:
            yield Told(f"This didn't happen to {now.seat}: {now.text}", [now.seat])
        case Intel(), None:
            yield Told(f"{now.seat} has read: {now}.", secret=True)
        case Researcher(), Researcher() if now.hand != then.hand:
            yield Told(f"{now} has seen the next research cards.", secret=True)


def _seats(holder: Holder) -> list[Seat]:
    return list(holder.seats.all())


def _run(now: Run, then: Run) -> Iterator[Told]:
    crew = [each.seat for each in then.members.filter(state=Member.State.IN)]
    if then.status == Status.RUNNING:
        revived = "is on again" if now.status == Status.OVER else "goes back"
        yield Told(f"The run at {then.facility} {revived}, at {then.get_step_display()}.", crew)
    elif now.status in (Status.RUNNING, Status.OVER):
        yield Told(f"{then} has not yet gone in.", crew)
    if now.leader_id != then.leader_id:
        yield Told(f"{then.leader} is the Run Leader again.", crew)
    if unseen := [item["name"] for item in now.noted if item not in then.noted]:
        yield Told(f"{now} has seen {listed(unseen)}.", secret=True)
    if now.rolls != then.rolls:
        yield Told(f"{now} has seen its dice.", secret=True)
