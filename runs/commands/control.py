"""Facility Control's own moves. Control can also make either side's."""

from typing import Any

from facilities import services as facilities
from facilities import staff
from facilities.models import Facility
from facilities.protection import PROTECTION
from megagame.core.kit import notices
from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Choice, Faces, Flag, Pick, Text
from megagame.core.kit.models import Holder, Seat
from megagame.core.kit.scene import Act
from megagame.parts import cards
from megagame.parts.cards.models import Card
from megagame.parts.roster.purses import purse_of, purses
from megagame.running_hot_base.cards import EQUIPMENT
from megagame.running_hot_base.roles import CORPORATION
from megagame.running_hot_base.technologies import TECHNOLOGY
from research.technologies import Form
from runs import equipment, intel
from runs.commands.accesses import attempts
from runs.commands.base import is_runner, known_runs, move, runner_seats
from runs.commands.encounters import skills
from runs.commands.kit import picked, picker
from runs.models import Run, Status, Step
from runs.play import access, consequence, encounter, gear, group, queue, windows
from runs.play.causes import Cause
from runs.play.table import Play

GIVABLE = (EQUIPMENT, intel.RECON, PROTECTION, equipment.BLACKMAIL, equipment.CERTIFICATE)


def muster_is_open(act: Act) -> None:
    if act.clock.phase != "action" or not queue.open_muster(act):
        raise Refused("Groups are put in order once, early in Action.")


@command("run.muster", when=[muster_is_open])
def muster(act: Act) -> str:
    """Put the declared groups in order and start them. The game does this by itself in time."""
    return f"The runs began. Groups declared: {queue.muster(act)}."


@move("modify", reason=Text(80), **picker())
def modify(play: Play, reason: str, **values: Any) -> None:
    """Add a modifier for the next roll or, if `lasting`, for the rest of the run.

    In its `wording`, "you" is the Run Leader, and no price is paid.
    """
    if not (rules := picked(play.act, **values)):
        raise Refused("Pick at least one modifier.")
    if any(each.is_chosen and not windows.is_open(play, each.moment) for each in rules):
        raise Refused("That can't be done at this step.")
    play.say(f"Control: {' '.join(map(str, rules))} {reason}", play.watching)
    cause = Cause(f"Control: {reason}")
    gear.take_effect(play, rules, cause)
    for rule in (each for each in rules if each.is_chosen):
        gear.use(play, rule, cause)


@move(
    "enter_dice",
    runners=Faces(8),
    security=Faces(8),
    skill=Choice(skills, optional=True),
    runner=Pick(runner_seats, optional=True),
    action=Choice(attempts, optional=True),
)
def enter_dice(
    play: Play,
    runners: list[int],
    security: list[int],
    skill: str | None,
    runner: Seat | None,
    action: str | None,
) -> None:
    """Use dice rolled at the table, such as "8 5 2", for a challenge or an access's `action`.

    Give one face for each die that is due, as it lay after any reroll.
    """
    play.say("Control enters real dice.", play.watching)
    if play.run.step == Step.CHALLENGE:
        consequence.after_roll(play, encounter.challenge(play, skill, runner, runners, security))
    elif action is None:
        raise Refused("Say whether this roll is to copy, steal or destroy.")
    else:
        access.attempt(play, action, runners)


def _some(*statuses: str) -> Any:
    return lambda act: known_runs(act).filter(status__in=statuses).exists()


@command("run.promote", offered=_some(Status.DECLARED), run=Pick(known_runs))
def promote(act: Act, run: Run) -> str:
    """Move a group to the front of its facility's queue."""
    waiting = queue.queue_at(act, run.facility)
    if run not in waiting[1:]:
        raise Refused("No group is queueing ahead of that one.")
    waiting[0].change(why_here="Control changed the order.")
    run.change(place=(waiting[0].place or 0) - 1, why_here="Control changed the order.")
    for overtaken in waiting[: waiting.index(run)]:
        Play(act, overtaken).tell("Control moved another group ahead of yours.")
    Play(act, run).tell("Control moved your group to the front of the queue.")
    return f"Moved {run} to the front of the queue for {run.facility}."


@command(
    "run.overtime", offered=_some(Status.RUNNING), run=Pick(known_runs), allow=Flag(default=True)
)
def overtime(act: Act, run: Run, allow: bool) -> str:
    """Let a run go on past the bell, until Team Time ends."""
    if run.status != Status.RUNNING or act.clock.phase != "action":
        raise Refused("Only a run in progress, before the bell, can be given more time.")
    run.change(overtime=allow)
    play = Play(act, run)
    text = f"Control {'lets' if allow else 'no longer lets'} this run go past the bell."
    play.say(text)
    play.tell(text)
    return play.summary()


@command(
    "run.stop",
    offered=_some(*queue.WAITING, Status.RUNNING),
    run=Pick(known_runs),
    reason=Text(optional=True),
)
def stop(act: Act, run: Run, reason: str) -> str:
    """End a run now. A group that hadn't gone in is broken up, and keeps its action."""
    if run.status == Status.OVER:
        raise Refused("That run is over.")
    summary = f"Stopped {run}. {reason}".strip()
    play = Play(act, run)
    if run.status in queue.WAITING:
        play.tell(f"Control broke up your group. You still have your action. {reason}".strip())
        queue.disband(act, run)
        return summary
    play.touch()
    group.finish(play, f"Control stopped it. {reason}".strip())
    queue.admit(act, run.facility)
    return summary


@command(
    "card.give",
    card=Pick(lambda act: cards.catalogue(act, *GIVABLE)),
    to=Pick(lambda act: purses().exclude(kind=Holder.BANK)),
)
def give(act: Act, card: Card, to: Holder) -> str:
    """Hand anyone a new copy of a card."""
    cards.mint(act, card, to)
    for seat in staff.of(to):
        notices.notify(act, seat, f"Control gave you {card}.", _tab_holding(card, seat, to))
    return f"Gave {card} to {to}."


def _tab_holding(card: Card, seat: Seat, holder: Holder) -> str:
    if is_runner(seat):
        return "intel" if card.kind == intel.RECON else "kit"
    return "sites" if card.kind == PROTECTION and holder.kind == CORPORATION else "deals"


@command(
    "run.give_location",
    runner=Pick(runner_seats),
    technology=Pick(lambda act: cards.catalogue(act, TECHNOLOGY)),
    facility=Pick(facilities.open_facilities),
)
def give_location(act: Act, runner: Seat, technology: Card, facility: Facility) -> str:
    """Give a runner a Technology Location card. It need not be true."""
    cards.mint(
        act,
        technology,
        purse_of(runner),
        Form.LOCATION,
        facility=facility.name,
        turn=act.clock.turn,
    )
    text = f"You have a Location card: {technology} is said to be in {facility}."
    notices.notify(act, runner, text, "intel")
    return f"Told {runner} that {technology} is in {facility}."
