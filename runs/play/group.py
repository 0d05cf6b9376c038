"""Who is in a run, and how it ends."""

from facilities import services as facilities
from facilities import staff
from megagame.core.kit import ledger, notices
from megagame.core.kit.models import Seat
from megagame.core.kit.words import listed
from megagame.parts import cards
from megagame.running_hot_base.cards import EQUIPMENT
from megagame.running_hot_base.roles import SECURITY
from megagame.running_hot_base.wording.effects import When
from megagame.running_hot_base.wording.perks import Kind
from runs import equipment, intel
from runs.models import Member, Status
from runs.play import losses, outcomes, triggers
from runs.play.table import Play


def leave(play: Play, member: Member, successor: Seat | None = None, freely: bool = True) -> None:
    """Unless it is `freely`, at a Breather, it doesn't count as leaving early."""
    play.say(f"{member.seat} leaves the run.")
    play.tell(f"You were pulled out of the run at {play.facility}.", member.seat)
    member.change(deserted=freely and len(play.present) > 1)
    if freely:
        triggers.fire(play, When.QUITTING, member.seat_id)
    triggers.fire(play, When.LEAVING, member.seat_id)
    _take_out(play, member, Member.State.LEFT)
    _regroup(play, "Everyone left.", successor)


def all_leave(play: Play) -> None:
    for member in play.present:
        triggers.fire(play, When.QUITTING, member.seat_id)
    finish(play, "Everyone left.")


def drop_incapacitated(play: Play) -> bool:
    """Take out whoever is down, and say whether the run goes on."""
    play.reread()
    down = [each for each in play.present if play.everyone[each.seat_id].incapacitated]
    for member in down:
        worn = list(equipment.equipped(member.seat.purse_id))
        for copy in worn:
            cards.hand_over(copy, play.facility.owner)
        lost = f" Security confiscates {listed(worn)}." if worn else ""
        play.say(f"{member.seat} is incapacitated.{lost}")
        play.tell(f"You were incapacitated at {play.facility}.{lost}", member.seat)
        _take_out(play, member, Member.State.DOWN)
    if down:
        _regroup(play, "Nobody was left standing.")
    return play.run.status == Status.RUNNING


def _pack_up(play: Play, member: Member) -> None:
    if play.run.noted:
        intel.note(
            play.act, member.seat_id, f"Seen at {play.facility}", play.run.noted, play.facility
        )
    for copy in cards.held(member.seat.purse_id, EQUIPMENT).filter(form=equipment.IN_PLAY):
        cards.hand_over(copy, ledger.bank(play.act))
    play.run.pending.filter(seat=member.seat_id).update(holds_up=False)


def _take_out(play: Play, member: Member, state: Member.State) -> None:
    _pack_up(play, member)
    member.change(state=state, witnessed=play.run.events.count())
    # Their gear goes with them, but what it will cost them still stands, as does what they stole.
    standing = [*triggers.waiting_for(play, When.FINISHING), *losses.pending(play)]
    play.drop(e for e in play.edges if e.seat_id == member.seat_id and e not in standing)


def _regroup(play: Play, if_nobody: str, successor: Seat | None = None) -> None:
    seats = [member.seat for member in play.present]
    if not seats:
        finish(play, if_nobody)
    elif play.run.leader not in seats:
        play.run.change(leader=successor or seats[play.roll(1, len(seats))[0] - 1])
        by_lot = ", by lot" if successor is None and len(seats) > 1 else ""
        play.say(f"{play.run.leader} is now the Run Leader{by_lot}.")
        play.tell(f"You are now the Run Leader{by_lot}.", play.run.leader)


def finish(play: Play, outcome: str) -> None:
    """End a run that has started. Whoever calls this lets the next group in."""
    run = play.run
    play.drop(play.awake(Kind.NUMB))
    if run.won:
        triggers.fire(play, When.SUCCEEDING)
    triggers.fire(play, When.FINISHING)
    for member in play.present:
        triggers.fire(play, When.LEAVING, member.seat_id)
    losses.settle(play)
    outcomes.clear_away(play)
    play.drop(play.edges)
    for member in play.present:
        _pack_up(play, member)
    run.pending.update(holds_up=False)
    result = f"{'succeeded' if run.won else 'failed'}. {outcome}"
    play.say(f"The run {result}")
    play.tell(f"Your run at {play.facility} {result}")
    guards = [*staff.of(play.facility.owner, SECURITY), *play.directors]
    link = f"now/incursion-{run.pk}"
    notices.notify(play.act, guards, f"A run against {play.facility} {result}", link)
    run.change(status=Status.OVER, step="", decide_by=None, holding="", outcome=outcome)
    play.facility.change(busy=False)
    if play.act.clock.phase != "action":
        facilities.stand_down(play.act, play.facility)
