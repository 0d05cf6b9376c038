"""What credits buy."""

from collections.abc import Sequence
from typing import NamedTuple

from megagame.systems.metrorunner.rules import gains
from megagame.systems.metrorunner.rules.box import CREDIT, OFFER, TRACKS, Illegal
from megagame.systems.metrorunner.rules.play import Play
from megagame.systems.metrorunner.rules.state import Runner
from megagame.systems.metrorunner.rules.wording import things_in_words


class Boost(NamedTuple):
    label: str
    credits: int
    text: str


CAR, CRASH, VIRAL, STRONG_ARM = "car_service", "crash_job_boards", "viral_marketing", "strong_arm"
BOOSTS = {
    CAR: Boost("Car Service", 1, "Go to any free space instead of moving, or stay put."),
    CRASH: Boost("Crash Job Boards", 1, "Replace the whole offer."),
    VIRAL: Boost("Viral Marketing", 2, "Advance your lower marker by one."),
    STRONG_ARM: Boost("Strong Arm Locals", 2, "After your action, take a different one."),
}


def lower_tracks(runner: Runner) -> list[str]:
    return [each for each in TRACKS if runner.markers[each] == min(runner.markers.values())]


def why_not(play: Play, runner: Runner, name: str) -> str:
    turn, boost = play.state.turn, BOOSTS[name]
    at_the_end = all(runner.markers[it] >= play.box.tracks[it].last for it in lower_tracks(runner))
    reasons = [
        (name in turn.boosts, f"You have had {boost.label} this turn."),
        (name == CAR and turn.moved, "You have already moved."),
        (name == CRASH and turn.drawing, "Not between taking two job cards."),
        (name == VIRAL and at_the_end, "Your lower marker can go no further."),
        (name == STRONG_ARM and (not turn.actions or turn.owed), "Finish your action first."),
        (
            (held := runner.stock[CREDIT]) < boost.credits,
            f"That costs {things_in_words([CREDIT] * boost.credits)}, and you have {held}.",
        ),
    ]
    return next((reason for applies, reason in reasons if applies), "")


def buy(play: Play, runner: Runner, name: str) -> None:
    if reason := why_not(play, runner, name):
        raise Illegal(reason)
    price = [CREDIT] * BOOSTS[name].credits
    play.give_back(runner, price)
    play.state.turn.boosts.append(name)
    play.say(runner, f"paid {things_in_words(price)} for {BOOSTS[name].label}")


def crash_job_boards(play: Play, runner: Runner, order: Sequence[str] = ()) -> None:
    """Those named go under the deck first, in that order."""
    state = play.state
    offered = [*filter(None, state.offer)]
    if len({*order}) < len(order) or not {*order} <= {*offered}:
        raise Illegal("Name each card of the offer once at most.")
    buy(play, runner, CRASH)
    state.deck += [*order, *(code for code in offered if code not in order)]
    state.offer = [""] * OFFER
    play.refill_offer()


def viral_marketing(play: Play, runner: Runner, track: str = "") -> None:
    buy(play, runner, VIRAL)
    lower = lower_tracks(runner)
    if track not in lower and (track or len(lower) > 1):
        level = "Your markers are level, so choose one."
        raise Illegal(level if len(lower) > 1 else f"Your {lower[0]} is lower, so that advances.")
    gains.gain(play, runner, [track or lower[0]])


def strong_arm(play: Play, runner: Runner) -> None:
    buy(play, runner, STRONG_ARM)
