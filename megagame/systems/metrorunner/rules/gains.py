"""All that an action brings, taken in order. It stops wherever the player has a choice."""

from collections.abc import Sequence
from itertools import takewhile

from megagame.systems.metrorunner.rules.box import (
    CHOICES,
    COLOURS,
    CREDIT,
    CREDIT_OR_CUBES,
    CUBE,
    GAIN,
    JOB,
    SUPPLY,
    TRACKS,
    Illegal,
)
from megagame.systems.metrorunner.rules.play import UNLOCKS, Play
from megagame.systems.metrorunner.rules.state import Runner
from megagame.systems.metrorunner.rules.wording import in_a_list, things_in_words

# Besides rewards, these may be owed. Each is followed by a space, and what it is about.
WAKE, RESOURCES, FLIP = "wake", "resources", "flip"


def owe(play: Play, runner: Runner, *steps: str) -> None:
    play.state.turn.owed += steps
    _go_on(play, runner)


def _go_on(play: Play, runner: Runner) -> None:
    owed = play.state.turn.owed
    while owed and not options(play, owed[0]):
        if plain := [*takewhile(lambda each: each in SUPPLY or each in TRACKS, owed)]:
            del owed[: len(plain)]
            gain(play, runner, plain)
        elif (step := owed.pop(0)) not in CHOICES:
            kind, _, about = step.partition(" ")
            {WAKE: _wake, RESOURCES: _take_resources, FLIP: _flip}[kind](play, runner, about)
        elif step == JOB:
            play.state.turn.drawing = False


def options(play: Play, reward: str) -> list[str]:
    """What may be chosen for it. For a job these are the offer's codes, and "" for the deck."""
    state = play.state
    if reward == JOB:
        return [*filter(None, state.offer), *[""] * bool(state.deck)]
    kinds = {CUBE: COLOURS, CREDIT_OR_CUBES: (CREDIT, *COLOURS)}.get(reward, ())
    return [each for each in kinds if state.supply[each]]


def gain(play: Play, runner: Runner, things: Sequence[str]) -> None:
    """Tokens, cubes and steps on the tracks."""
    had = play.upgrades(runner)
    wanted = [each for each in things if each in SUPPLY]
    taken = play.take(wanted)
    steps = [each for each in things if each in TRACKS and play.advance(runner.markers, each)]
    if taken or steps:
        play.say(runner, f"gained {_keep(play, runner, taken, steps)}")
    if len(taken) < len(wanted):
        play.story.append("The supply has run short.")
    if new := [UNLOCKS[each] for each in play.upgrades(runner) if each not in had]:
        play.say(runner, f"unlocked {in_a_list(new)}")
    play.check_line(runner.markers)


def _keep(play: Play, runner: Runner, things: Sequence[str], steps: Sequence[str] = ()) -> str:
    """With whatever ongoing abilities add. Returns it all in words."""
    spent, more = play.state.turn.spent, []
    for code, (kind, colour) in play.abilities(runner).items():
        if kind == GAIN and colour in things and code not in spent:
            spent.append(code)
            more += play.take([colour])
    for each in (*things, *more):
        runner.stock[each] += 1
    extra = f", and by an ability {things_in_words(more)} more" if more else ""
    return things_in_words([*things, *steps]) + extra


def _wake(play: Play, runner: Runner, code: str) -> None:
    play.state.turn.spent.remove(code)


def _take_resources(play: Play, runner: Runner, district: str) -> None:
    if cubes := play.state.resources[district]:
        play.state.resources[district] = []
        where = play.box.boards[district].name
        play.say(runner, f"took from {where} {_keep(play, runner, cubes)}")


def _flip(play: Play, runner: Runner, stack: str) -> None:
    state, card = play.state, play.target(int(stack))
    cards = state.stacks[int(stack)]
    state.hacked.append(cards.pop(0))
    placed = [
        f"{cube} in {play.box.boards[district].name}"
        for cube, district in card.places
        if play.place(cube, district)
    ]
    play.story.append(f"The back of {card.name} placed {in_a_list(placed)}.")
    if not cards:
        cards[:], state.hacked = play.shuffled(state.hacked), []
    play.revealed = True


def check_choosing(play: Play) -> None:
    if play.state.turn.owed[:1] not in ([CUBE], [CREDIT_OR_CUBES]):
        raise Illegal("You have no cube to choose now.")


def choose(play: Play, runner: Runner, thing: str) -> None:
    check_choosing(play)
    owed = play.state.turn.owed
    if thing == CREDIT and owed[0] == CUBE:
        raise Illegal("This reward is a cube.")
    if thing not in options(play, owed[0]):
        raise Illegal("The supply has none of those left.")
    owed[:1] = [CUBE] if owed[0] == CREDIT_OR_CUBES and thing != CREDIT else []
    gain(play, runner, [thing])
    _go_on(play, runner)


def check_drawing(play: Play) -> None:
    if play.state.turn.owed[:1] != [JOB]:
        raise Illegal("You have no job card to draw now.")


def draw(play: Play, runner: Runner, job: str = "") -> None:
    """From the offer or, with none named, from the deck."""
    check_drawing(play)
    state = play.state
    if job not in options(play, JOB):
        raise Illegal("That job isn't in the offer." if job else "The job deck is empty.")
    play.say(runner, f"took {play.box.jobs[job].name} from the offer" if job else "drew a job card")
    if job:
        state.offer[state.offer.index(job)] = ""
    runner.hand.append(job or play.top_job())
    del state.turn.owed[0]
    state.turn.drawing = state.turn.owed[:1] == [JOB]
    if not state.turn.drawing:
        play.refill_offer()
    _go_on(play, runner)
