"""The moves of an encounter: Security's, then the runners'."""

from collections.abc import Callable
from typing import TypeVar

from facilities import staff
from megagame.core.kit import notices
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Choice, Flag, Pick, Text, Whole
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act
from megagame.running_hot_base.lingo import Talents
from megagame.running_hot_base.roles import SECURITY
from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording import read_challenge, read_consequence
from megagame.running_hot_base.wording.lingo import Lingo
from megagame.running_hot_base.wording.ordering import canonical
from megagame.running_hot_base.wording.terms import Amount, Challenge, Target, Who
from runs.commands.base import move, present, runner_seats
from runs.models import Step
from runs.play import additions, consequence, encounter, ending, group
from runs.play.table import Hearers, Play

T = TypeVar("T")
MOST_WORDING = 500


def skills(act: Act) -> dict[str, str]:
    return {skill.name: skill.name for skill in Talents.of(act).skills}


@move("activate")
def activate(play: Play) -> None:
    """Activate the card, paying if it is a further cyber card, and let the runners roll."""
    encounter.activate(play)


@move("boost", times=Whole(1, 20, default=1))
def boost(play: Play, times: int) -> None:
    """Activate the card if need be, Boost it for the phase, and let the runners roll."""
    encounter.activate(play, times)


@move("skip")
def skip(play: Play) -> None:
    """Leave the card Inactive. The runners pass it unseen."""
    if play.installation.active:
        raise Refused(f"{play.card} is already Active, and stays so until Action ends.")
    encounter.pass_inactive(play)


@move("charge")
def charge(play: Play) -> None:
    """Pay to add the card's Charge to its consequence."""
    consequence.charge(play)


@move("no_charge")
def no_charge(play: Play) -> None:
    """Let the consequence stand as it is."""
    if play.protection.charge_cost is not None or not play.encounter.added:
        play.say("Security doesn't Charge.")
    consequence.ask(play)


@move("add", addition=Text(80))
def add(play: Play, addition: str) -> None:
    """Pay to add to the consequence, with Alerts or a directing runner's own card."""
    additions.add(play, addition)


@move("pay_from", budget=Flag(default=True))
def pay_from(play: Play, budget: bool) -> None:
    """Choose whether the budget or the Alerts pay first, for the rest of the run."""
    play.run.change(budget_first=budget)
    play.say(f"{'The budget pays' if budget else 'Alerts pay'} first.", Hearers.SECURITY)


@move("choose", answer=Text(20))
def choose(play: Play, answer: str) -> None:
    """Make a choice that the card gives to Security."""
    consequence.choose(play, answer)


@move("time_out")
def time_out(play: Play) -> None:
    """Security's time is up. The game gives this by itself."""
    play.say("Security's time ran out.")
    if play.run.step == Step.DECLARE:
        late = staff.of(play.facility.owner, SECURITY)
        text = f"The Run Leader may now say what {play.card} does."
    else:
        late, text = play.directors, f"{play.card} played by itself."
    link = f"now/run-{play.run.pk}"
    notices.notify(play.act, late, f"Your time ran out at {play.facility}. {text}", link)
    if play.run.step == Step.ACTIVATE:
        encounter.activate_if_affordable(play)
    elif play.run.step == Step.CHARGE:
        consequence.ask(play)
    elif play.run.step == Step.CHOICE:
        consequence.choose(play, None)
    else:
        play.run.change(decide_by=None)


def understood(act: Act, read: Callable[[str, Lingo], T | None], wording: str) -> T:
    if (found := read(wording, Talents.of(act).lingo)) is None:
        raise Refused("The app can't read that wording. Build it from the lists.")
    return found


@move(
    "declare_challenge",
    skill=Choice(skills, optional=True),
    strength=Whole(0, 50, default=None),
    either=Flag(default=False),
    wording=Text(MOST_WORDING, optional=True),
)
def declare_challenge(
    play: Play, skill: str | None, strength: int | None, either: bool, wording: str
) -> None:
    """Say what a manual card's challenge is, before depth, Alerts and Boosts.

    Give a `skill` and its `strength`, or else any `wording` that the app reads.
    """
    if wording:
        declared = understood(play.act, read_challenge, wording)
    elif skill and strength is not None:
        allowed = sorted({skill, "brawn", "hack"} if either else {skill})
        declared = Challenge(tuple((each, Amount(strength)) for each in allowed))
    else:
        raise Refused("Choose a skill and its strength.")
    play.encounter.change(declared_challenge=str(declared))
    play.say(f"{play.act.player} declares the challenge: {declared}.")
    play.wait_at(Step.CHALLENGE)


@move(
    "declare_consequence",
    **{name: Whole(0, 50, default=0) for name in ("wounds", "tags", "alerts", "back", "stronger")},
    **{name: Flag(default=False) for name in ("each", "retry", "end")},
    wording=Text(MOST_WORDING, optional=True),
    note=Text(optional=True),
)
def declare_consequence(play: Play, wording: str, note: str, **picked: int) -> None:
    """Say what a card's unread text does, which adds to any that the app has read.

    `each` gives the Wounds and Tags to every runner. `wording` is any more that the app reads.
    """
    who = Who(Target.EACH if picked["each"] else Target.ONE)
    harm = fx.Harm(who, Amount(picked["wounds"]), Amount(picked["tags"]))
    offered: list[tuple[int, fx.Effect]] = [
        (picked["wounds"] or picked["tags"], harm),
        (picked["alerts"], fx.Alerts(Amount(picked["alerts"]))),
        (picked["stronger"], fx.Stronger(picked["stronger"], 1)),
        (picked["back"], fx.Back(Amount(picked["back"]))),
        (picked["retry"], fx.Verdict.RETRY),
        (picked["end"], fx.Verdict.END),
    ]
    effects = [
        *(effect for wanted, effect in offered if wanted),
        *understood(play.act, read_consequence, wording),
    ]
    declared = fx.sentences(canonical(effects))
    understood(play.act, read_consequence, declared)
    play.encounter.change(declared_consequence=declared)
    play.say(f"{play.act.player} declares the consequence: {declared} {note}".strip())
    consequence.ask(play)


@move("roll", skill=Choice(skills, optional=True), runner=Pick(runner_seats, optional=True))
def roll(play: Play, skill: str | None, runner: Seat | None) -> None:
    """Roll the challenge: with the named skill, or else the one with the better chance.

    Where one of several runners must roll alone, `runner` says which.
    """
    consequence.after_roll(play, encounter.challenge(play, skill, runner))


@move("take", answer=Text(20, optional=True))
def take(play: Play, answer: str) -> None:
    """Take the consequence, answering its question if it has one."""
    consequence.take(play, answer)


def _facing_the_end(play: Play, runner: Seat | None) -> Seat:
    act, alone = play.act, [edge.seat for edge in ending.alone(play)]
    if not (act.overrules or act.seat == play.run.leader or runner in (None, act.seat)):
        raise Refused("Only the Run Leader can decide that for someone else.")
    unnamed = act.player if act.seat in alone else next(filter(None, alone), play.run.leader)
    return present(play, runner or unnamed).seat


@move("ignore_end", runner=Pick(runner_seats, optional=True))
def ignore_end(play: Play, runner: Seat | None) -> None:
    """Turn End the Run into a Retry. The nth time costs n Wounds, n Tags and n Alerts."""
    ending.ignore(play, _facing_the_end(play, runner))


@move("accept_end", runner=Pick(runner_seats, optional=True))
def accept_end(play: Play, runner: Seat | None) -> None:
    """Let the run end, for all or for the one runner who faces it alone."""
    ending.accept(play, _facing_the_end(play, runner))


@move("press_on")
def press_on(play: Play) -> None:
    """End the Breather and go on."""
    play.story.append("Pressed on.")
    encounter.press_on(play)


@move(
    "leave",
    runner=Pick(runner_seats, optional=True),
    successor=Pick(runner_seats, optional=True),
    everyone=Flag(default=False),
)
def leave(play: Play, runner: Seat | None, successor: Seat | None, everyone: bool) -> None:
    """Leave the run. The leader may do it for anyone, or everyone, and may name a successor."""
    act = play.act
    leads = act.overrules or act.seat == play.run.leader
    if (lock := play.locked(fx.Lock.NO_LEAVING, fx.Lock.NO_LEAVING_NOW)) and not act.overrules:
        raise Refused(f"{lock.source} stops the runners leaving.")
    if not leads and (everyone or runner not in (None, act.seat)):
        raise Refused("Only the Run Leader can pull someone else out.")
    if everyone:
        group.all_leave(play)
        return
    leaving = present(play, runner or act.player)
    if successor and present(play, successor) == leaving:
        raise Refused(f"{successor} can't both leave and lead.")
    group.leave(play, leaving, successor)
