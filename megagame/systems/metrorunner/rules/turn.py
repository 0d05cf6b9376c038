"""A player's turn: the move, the action and the cleanup.

What raises `Illegal` may have half changed the state, which is then to be thrown away.
"""

from collections.abc import Sequence

from megagame.systems.metrorunner.rules import boosts, gains, hacking, loop
from megagame.systems.metrorunner.rules.box import (
    ACQUIRE_JOBS,
    BRUTE_FORCE,
    COLLECT_ASSETS,
    CONTACT_AGENTS,
    CUBE,
    FREELANCE,
    HACK,
    JOB,
    JOBS_IN_A_SLOT,
    LOCATIONS,
    MOST_CUBES,
    MOST_JOBS,
    SLOTS,
    THREE_CUBES,
    TWO_CUBES,
    Illegal,
    Job,
    Space,
)
from megagame.systems.metrorunner.rules.paying import Payment, Price, least_wanted
from megagame.systems.metrorunner.rules.play import BY_JOBS, Play
from megagame.systems.metrorunner.rules.state import Runner, Turn
from megagame.systems.metrorunner.rules.wording import in_a_list, things_in_words

# The district actions. Each is followed by a space and its district.
COLLECT, COMPLETE = "collect", "complete"


def place_name(play: Play, space: Space) -> str:
    where = in_a_list(play.box.boards[each].name for each in space.districts)
    where = f"the border of {where}" if len(space.districts) > 1 else where
    return f"{LOCATIONS[space.action]} in {where}" if space.action else where


def fare(play: Play, runner: Runner, to: int) -> Price:
    occupied = play.state.occupied(runner)
    return Price.any(loop.move_cost(len(play.loop), runner.space, to, occupied))


def check_moving(play: Play) -> None:
    if play.state.turn.moved:
        raise Illegal("You have already moved this turn.")


def move(
    play: Play, runner: Runner, to: int, car: bool = False, paid: Payment | None = None
) -> None:
    check_moving(play)
    if to in play.state.occupied(runner):
        raise Illegal("That space is occupied.")
    if car:
        boosts.buy(play, runner, boosts.CAR)
    elif to == runner.space:
        raise Illegal("You must move on, unless you call a Car Service.")
    paying = play.pay(runner, Price.any(0) if car else fare(play, runner, to), paid)
    verb = "stayed at" if to == runner.space else "went to" if car else "rode to"
    runner.space, play.state.turn.moved = to, True
    play.say(runner, f"{verb} {place_name(play, play.loop[to])}{paying}")


def check_settled(play: Play) -> None:
    turn = play.state.turn
    if not turn.moved:
        raise Illegal("Move first.")
    if turn.owed:
        raise Illegal(f"First take your {'job card' if turn.owed[0] == JOB else 'cubes'}.")


def actions_left(turn: Turn) -> int:
    return 1 + (boosts.STRONG_ARM in turn.boosts) - len(turn.actions)


def check_acting(play: Play) -> None:
    check_settled(play)
    if not actions_left(play.state.turn):
        raise Illegal("You have taken your action this turn.")


def check_action(play: Play, action: str) -> None:
    turn = play.state.turn
    check_acting(play)
    if turn.cycled and action != HACK:
        raise Illegal("You have cycled a network card, so this action is a hack.")
    if action in turn.actions:
        raise Illegal("Your second action must be a different one.")


def _begin(play: Play, action: str) -> None:
    check_action(play, action)
    turn = play.state.turn
    turn.actions.append(action)
    turn.spent, turn.cycled = [], False


def location_rewards(play: Play, runner: Runner, space: Space) -> list[str]:
    upgrades = play.upgrades(runner)
    agents = 3 if THREE_CUBES in upgrades else 2 if TWO_CUBES in upgrades else 1
    rewards = {ACQUIRE_JOBS: [JOB] * 2, COLLECT_ASSETS: [space.cube] * 2}
    return (rewards | {CONTACT_AGENTS: [CUBE] * agents}).get(space.action, [])


def check_visiting(play: Play, runner: Runner) -> None:
    action = play.loop[runner.space].action
    check_action(play, action)
    if action in ("", HACK):
        raise Illegal("This is a Hack space." if action else "This space has no location action.")


def visit(play: Play, runner: Runner) -> None:
    """Any location action but a hack."""
    space = play.loop[runner.space]
    check_visiting(play, runner)
    _begin(play, space.action)
    play.say(runner, f"chose {LOCATIONS[space.action]}")
    gains.owe(play, runner, *location_rewards(play, runner, space))


def districts_for(space: Space, job: Job | None = None) -> list[str]:
    return [it for it in space.districts if job is None or job.district in (it, FREELANCE)]


def _district(play: Play, runner: Runner, named: str, job: Job | None = None) -> str:
    check_acting(play)
    space, boards = play.loop[runner.space], play.box.boards
    if named and named not in space.districts:
        raise Illegal(f"You aren't in {boards[named].name}.")
    fitting = [each for each in districts_for(space, job) if named in (each, "")]
    if job and not fitting:
        raise Illegal(f"{job.name} can only be completed in {boards[job.district].name}.")
    if len(fitting) > 1:
        raise Illegal("You are on a border, so say which district.")
    return fitting[0]


def collect(play: Play, runner: Runner, district: str = "") -> None:
    district = _district(play, runner, district)
    _begin(play, f"{COLLECT} {district}")
    play.say(runner, f"collected the asset of {play.box.boards[district].name}")
    gains.owe(play, runner, district, f"{gains.RESOURCES} {district}")


def complete(
    play: Play, runner: Runner, job: str, slot: int, district: str = "", paid: Payment | None = None
) -> None:
    if job not in runner.hand:
        raise Illegal("That job isn't in your hand.")
    card = play.box.jobs[job]
    district = _district(play, runner, district, card)
    if len(runner.slots[slot]) >= JOBS_IN_A_SLOT:
        raise Illegal(f"That slot has its {JOBS_IN_A_SLOT} jobs.")
    _begin(play, f"{COMPLETE} {district}")
    paying = play.pay(runner, play.price(runner, card), paid, but=job)
    runner.hand.remove(job)
    runner.slots[slot].append(job)
    play.say(runner, f"completed {card.name}, into slot {slot + 1}{paying}")
    # By the rules it is tucked only after its own rewards, so its ability sleeps until then.
    play.state.turn.spent.append(job)
    if len(runner.completed) == SLOTS * JOBS_IN_A_SLOT:
        play.trigger_end(BY_JOBS)
    bonus = play.box.boards[runner.colour].bonuses[slot]
    rewards = *card.rewards, *card.advances, f"{gains.WAKE} {job}", *bonus
    gains.owe(play, runner, *rewards, f"{gains.RESOURCES} {district}")


def check_hacking(play: Play, runner: Runner) -> None:
    check_action(play, HACK)
    if play.loop[runner.space].action != HACK:
        raise Illegal("You aren't on a Hack space.")


def check_cycling(play: Play, runner: Runner) -> None:
    check_hacking(play, runner)
    if play.state.turn.cycled:
        raise Illegal("You may cycle one network card in a hack.")


def cycle(play: Play, runner: Runner, stack: int) -> None:
    check_cycling(play, runner)
    was = play.target(stack).name
    play.state.turn.cycled = True
    play.cycle(stack)
    play.say(runner, f"cycled {was}, which showed {play.target(stack).name}")


def hack(
    play: Play, runner: Runner, stack: int, steps: Sequence[str] = (), paid: Payment | None = None
) -> None:
    check_hacking(play, runner)
    attempt = hacking.Attempt(tuple(play.state.tiles), play.talent(runner))
    for step in steps:
        attempt.take(step)
    _begin(play, HACK)
    play.give_back(runner, [BRUTE_FORCE] * attempt.forced)
    paying = play.pay(runner, Price.any(attempt.cost), paid)
    card, play.state.tiles = play.target(stack), attempt.left_behind
    how = f" ({'; '.join(attempt.said).lower()})" if steps else ""
    if hacks := hacking.completed(attempt.tiles, card, play.upgrades(runner)):
        bonus = f", with {in_a_list(hacks[1:])}" if hacks[1:] else ""
        play.say(runner, f"hacked {card.name}{bonus}{how}{paying}")
        rewards = (reward for each in hacks for reward in card.rewards[each])
        gains.owe(play, runner, *rewards, f"{gains.FLIP} {stack}")
    else:
        play.say(runner, f"failed to hack {card.name}{how}{paying}")
        play.cycle(stack)


def excess(runner: Runner) -> tuple[int, int]:
    """The cubes and the job cards that are over the limits."""
    return max(0, len(runner.cubes) - MOST_CUBES), max(0, len(runner.hand) - MOST_JOBS)


def least_missed(play: Play, runner: Runner) -> tuple[Sequence[str], Sequence[str]]:
    """A cleanup: its cubes, and its job cards."""
    cubes, cards = excess(runner)
    hand = least_wanted(play.hand(runner), runner.cubes)
    returned = Price.any(cubes).cheapest(runner.cubes, hand[cards:])
    assert returned
    return returned.cubes, [each.code for each in hand[:cards]]


def check_ending(play: Play) -> None:
    check_settled(play)
    if play.state.turn.cycled:
        raise Illegal("Finish your hack first.")
    if not play.state.turn.actions:
        raise Illegal("Take an action first.")


def end_turn(
    play: Play, runner: Runner, cubes: Sequence[str] = (), jobs: Sequence[str] = ()
) -> None:
    check_ending(play)
    if (len(cubes), len(jobs)) != (over := excess(runner)):
        limits = f"A turn ends with {MOST_CUBES} cubes and {MOST_JOBS} job cards at most"
        going = things_in_words(["any"] * over[0] + [JOB] * over[1])
        raise Illegal(f"{limits}, so give up {going}: no more, and no fewer.")
    play.give_back(runner, cubes)
    for code in jobs:
        play.discard(runner, code)
    if any(over):
        play.say(runner, f"gave up {things_in_words([*cubes, *[JOB] * len(jobs)])}")
    play.state.turn = Turn()


def finish_plainly(play: Play, runner: Runner) -> None:
    """What is left of a turn, for a player who isn't there: it spends nothing that it needn't."""
    turn = play.state.turn
    if not turn.moved:
        move(play, runner, loop.ahead(len(play.loop), runner.space, play.state.occupied(runner))[0])
    if turn.cycled:
        hack(play, runner, 0)
    elif not turn.actions:
        collect(play, runner, play.loop[runner.space].districts[-1])
    while turn.owed:
        take = gains.draw if turn.owed[0] == JOB else gains.choose
        take(play, runner, gains.options(play, turn.owed[0])[0])
    end_turn(play, runner, *least_missed(play, runner))
