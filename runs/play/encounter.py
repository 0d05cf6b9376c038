"""Activate, Challenge and Breather: the runners' way from card to card."""

from facilities import protection
from facilities import rules as prices
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Seat
from megagame.core.kit.panel import Data
from megagame.core.kit.words import count
from megagame.running_hot_base.wording.effects import When
from megagame.running_hot_base.wording.perks import Kind
from runs import intel, rules
from runs.models import Edge, Encounter, Step
from runs.play import group, spending, sums, triggers
from runs.play.table import LOCK, Hearers, Play, RunState
from runs.rules.runner import Runner
from runs.rules.tables import SECURITY_SIDES, SUCCESS, nudged

GOT_IN = "The runners are in."


def arrive(play: Play, position: int) -> None:
    while position < len(play.stack) and play.is_gone(play.stack[position]):
        position += 1
    number = len(play.encounters)
    Encounter.objects.create(
        game=play.act.game, run=play.run, number=number, position=position, then=position + 1
    )
    play.reread()
    if position == len(play.stack):
        _get_in(play)
    else:
        approach(play)


def approach(play: Play) -> None:
    if play.directed:
        play.wait_at(Step.ACTIVATE)
    else:
        activate_if_affordable(play)


def _get_in(play: Play) -> None:
    extra = play.awake(Kind.ACCESSES)
    accesses = max(0, len(play.runners) + sum(edge.amount for edge in extra))
    play.drop(extra)
    play.say(GOT_IN)
    play.run.change(won=True, accesses=accesses)
    play.wait_at(Step.ACCESS)
    _fire(play, When.INSIDE)


def _fire(play: Play, *moments: When) -> bool:
    """Say whether the run goes on."""
    if not any(triggers.waiting_for(play, each) for each in moments):
        return True
    for each in moments:
        triggers.fire(play, each)
    return group.drop_incapacitated(play)


def activate_if_affordable(play: Play) -> None:
    if spending.activation_cost(play) <= play.funds:
        activate(play)
    else:
        pass_inactive(play)


def activate(play: Play, boosts: int = 0) -> None:
    card, copy = play.installation, play.installation.copy
    cost = spending.activation_cost(play) + prices.boost_cost(card.boosts, boosts)
    if source := spending.free_activation(play):
        play.spend(spending.FREE_ACTIVATION)
        play.say(f"{source} activates {play.card} for nothing.", Hearers.SECURITY)
    spending.spend(play, cost, "Boosting" if boosts else "Activating")
    card.change(active=True, boosts=card.boosts + boosts)
    if protection.MET in play.protection.reads:
        copy.change(detail=copy.detail | {protection.MET: copy.detail.get(protection.MET, 0) + 1})
    boosted = f" Security adds {count(boosts, 'Boost')}." if boosts else ""
    if sums.is_hidden(play):
        play.say(f"The runners face a hidden card.{boosted}")
    else:
        play.note(intel.seen(play.card))
        play.say(f"The runners face {play.card}.{boosted}")
    play.wait_at(Step.CHALLENGE if play.challenge else Step.DECLARE)
    _fire(play, When.MEETING, When.ROLLING)


def pass_inactive(play: Play) -> None:
    play.say("The runners pass an Inactive card.")
    play.say(f"{play.card} stayed Inactive.", Hearers.SECURITY)
    breathe(play)


def reroll(play: Play, faces: list[int], sides: int, most: int, needs: int) -> list[int]:
    failed = [index for index, face in enumerate(faces) if face < needs][:most]
    fresh = dict(zip(failed, play.roll(len(failed), sides), strict=True)) if failed else {}
    return [fresh.get(index, face) for index, face in enumerate(faces)]


def roll_pool(play: Play, pool: sums.Pool, real: list[int] | None) -> Data:
    """Real dice are entered as they lay after any rerolls."""
    needs, nudges = pool.faces
    if real is None:
        faces = reroll(play, play.roll(pool.dice, pool.sides), pool.sides, pool.rerolls, needs)
    elif any(face > pool.sides for face in real):
        raise Refused(f"The runners are rolling d{pool.sides}s.")
    else:
        faces = _counted(real, pool.dice, "The runners roll")
    return {"runners": nudged(faces, nudges, needs), **as_helped(pool)}


def as_helped(pool: sums.Pool) -> Data:
    easier = {"needs": pool.faces.needs} if pool.faces.needs != SUCCESS else {}
    return {"sides": pool.sides, "bonus": pool.bonus, **easier}


def hits(dice: Data) -> int:
    return max(0, rules.successes(dice["runners"], dice.get("needs", SUCCESS)) + int(dice["bonus"]))


def _counted(real: list[int], due: int, who: str) -> list[int]:
    if len(real) != due:
        entered = count(len(real), "face")
        raise Refused(f"{who} {count(due, 'die', 'dice')}, and you entered {entered}.")
    return real


def challenge(
    play: Play,
    skill: str | None,
    runner: Seat | None,
    ours: list[int] | None = None,
    theirs: list[int] | None = None,
) -> bool:
    """Roll, and say whether the runners won. What isn't named is whatever has the best chance."""
    assert play.challenge
    tests, rollers = dict(play.challenge.tests), sums.rollers(play)
    if skill and skill not in tests:
        raise Refused(f"This card can't be broken with {skill.title()}.")
    if runner and not (rollers := [each for each in rollers if each and each.id == runner.pk]):
        raise Refused(f"This card doesn't call on {runner} to roll alone.")

    def chance(way: tuple[str, Runner | None]) -> float:
        known = sums.strength(play, way[0], tests[way[0]], as_runners_know=True)
        return sums.challenge_pool(play, *way).beats(sums.total(known))

    ways = [(name, each) for name in ([skill] if skill else tests) for each in rollers]
    skill, alone = max(ways, key=chance) if ways[1:] else ways[0]
    if sums.is_hidden(play):
        play.note(intel.seen(play.card))
        play.say(f"It is {play.card}.")
    play.encounter.change(skill=skill, roller=alone.id if alone else "")
    if not sums.beater(play):
        strength = sums.total(sums.strength(play, skill, tests[skill]))
        rolled = roll_pool(play, sums.challenge_pool(play, skill), ours)
        if theirs is None:
            theirs = play.roll(strength, SECURITY_SIDES)
        play.encounter.change(
            dice=rolled | {"security": _counted(theirs, strength, "Security rolls")}
        )
    return judge(play)


def score(table: RunState) -> tuple[int, int]:
    """The runners' successes and Security's, in the roll on the table."""
    dice = table.encounter.dice
    return hits(dice), rules.successes(dice["security"])


def judge(play: Play) -> bool:
    """Announce who won the roll on the table. A card played after it may bring us back here."""
    encounter = play.encounter
    if gear := sums.beater(play):
        play.say(f"{gear.source} beats {play.card} outright.")
        # The lost roll stays on the table, with what overruled it.
        dice = encounter.dice and encounter.dice | {"beaten_by": gear.source}
        encounter.change(settled=True, beaten=True, dice=dice)
        play.drop([gear] if gear.once else [])
        return True
    ours, theirs = score(play)
    result = "win" if ours > theirs else "lose on the tie" if ours == theirs else "lose"
    alone = f", {play.everyone[encounter.roller].name} alone" if encounter.roller else ""
    text = f"{encounter.skill.title()}{alone}: {ours} against {theirs}. The runners {result}."
    play.say(text, rolled=encounter.dice)
    encounter.change(settled=ours > theirs)
    return ours > theirs


def go_past(play: Play) -> None:
    """The roll is won: on to the card's second challenge, or else the Breather."""
    here = play.encounter
    if play.challenge and play.challenge.then and not here.beaten:
        _finish_challenge(play)
        here.change(stage=here.stage + 1, skill="", dice={}, settled=False, answers=[], asked="")
        for edge in play.edges:
            if edge.asleep == "encounter" and edge.kind != LOCK:
                edge.change(asleep="")
        play.run.change(step="")
        play.wait_at(Step.CHALLENGE)
        _fire(play, When.ROLLING)
    else:
        here.change(beaten=True)
        if _fire(play, When.BEATING):
            breathe(play)


def use_up(play: Play, skills: tuple[str, ...], *rolled_for: str) -> None:
    """A roll is over. What was for it goes, and what was for the one after it wakes."""
    still_to_come = {edge.source for edge in play.edges if edge.asleep == "encounter"}
    used = sums.used_by_roll(play, skills, *rolled_for)
    for edge in play.edges:
        if edge.asleep == "roll" and edge.source not in still_to_come:
            edge.change(asleep="")
    play.drop(used)


def _finish_challenge(play: Play) -> None:
    if play.encounter.dice:
        skill = play.encounter.skill
        use_up(play, (skill,), skill, play.installation.kind)


def breathe(play: Play) -> None:
    if play.run.step != Step.BREATHER:
        _finish_challenge(play)
    if group.drop_incapacitated(play):
        play.run.change(since=play.act.now)
        play.wait_at(Step.BREATHER)


def press_on(play: Play) -> None:
    if not group.drop_incapacitated(play):
        return
    moving = play.encounter.then != play.encounter.position
    for edge in play.edges:
        _age(edge, moving, play.installation.active)
    play.reread()
    arrive(play, play.encounter.then)


def _age(edge: Edge, moving: bool, card_was_active: bool) -> None:
    if edge.asleep:
        if edge.asleep == "encounter" or (edge.asleep == "card" and moving):
            edge.change(asleep="")
    elif edge.kind == LOCK and edge.once:
        edge.delete()
    elif edge.cards and moving and card_was_active:
        if edge.cards == 1:
            edge.delete()
        else:
            edge.change(cards=edge.cards - 1)
