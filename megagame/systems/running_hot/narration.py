"""What an undo does to each kind of thing, in words, and what can't be unseen."""

from collections.abc import Iterator

from council.models import Agenda, Ballot
from facilities.models import Facility, Installation
from megagame.core.models import GameRow, Holder, Seat
from megagame.core.system import Told
from megagame.core.words import listed
from megagame.systems.running_hot.models import Offer
from megagame.world.models import Copy, Item, Sheet, Story
from research.models import Researcher, Storage
from runs.models import Deed, Intel, Member, Run, Status


def narrate(now: GameRow | None, then: GameRow | None) -> Iterator[Told]:
    """A row as it is, and as it will be; None where it doesn't exist."""
    match now, then:
        case (Copy(), _) | (_, Copy()):
            yield from _card(now, then)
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
        case Agenda(), Agenda() if now.state != then.state:
            yield Told(f"“{then}” goes back to: {then.get_state_display()}.")
            if now.winner is not None and then.winner is None:
                yield Told(f"Everyone has seen how “{now}” was decided.", secret=True)
        case Agenda(), None if now.card_id:
            yield Told(f"The Chair has seen “{now}”, which will be dealt again.", secret=True)
        case Ballot(), None:
            yield Told(f"{now.seat} can vote on “{now.agenda}” again.", [now.seat])
        case Deed(), None:
            yield Told(f"This didn't happen to {now.seat}: {now.text}", [now.seat])
        case Intel(), None:
            yield Told(f"{now.seat} has read: {now}.", secret=True)
        case Researcher(), Researcher() if now.hand != then.hand:
            yield Told(f"{now} has seen the next research cards.", secret=True)
        case Story(), _ if now.state == Story.State.PUBLISHED != getattr(then, "state", None):
            yield Told(f"Everyone may have read “{now}”.", secret=True)
        case _, Story() if then.state == Story.State.PUBLISHED != getattr(now, "state", None):
            yield Told(f"“{then}” is in the news again.")
        case Offer(), Offer():
            yield Told(f"{then} is {then.state} again.", [then.maker, then.taker])
        case Item(), None if now.kind in (Item.Kind.STAGED, Item.Kind.RULE):
            yield Told(f"This comes off the Team Time sheet: {now}.")
        case Sheet(), Sheet() if now.committed and not then.committed:
            yield Told(f"The sheet for turn {now.turn} is open again.")


def _seats(holder: Holder) -> list[Seat]:
    return list(holder.seats.all())


def _card(now: GameRow | None, then: GameRow | None) -> Iterator[Told]:
    if isinstance(now, Copy) and isinstance(then, Copy) and now.holder_id == then.holder_id:
        return
    if isinstance(now, Copy) and (seats := _seats(now.holder)):
        yield Told(f"{now.holder} no longer has {now}.", seats)
    if isinstance(then, Copy) and (seats := _seats(then.holder)):
        yield Told(f"{then.holder} gets {then} back.", seats)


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
