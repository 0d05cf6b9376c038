"""Activate, Challenge and Breather: the runners' way from card to card."""

from facilities import rules as prices
from megagame.core.kit import ledger
from megagame.core.kit.errors import Refused
from megagame.core.kit.words import count
from megagame.running_hot_base.trackers import CREDITS
from megagame.running_hot_base.wording.equipment import Kind
from runs import intel, rules, settings
from runs.models import Edge, Encounter, Step
from runs.play import group, sums
from runs.play.table import LOCK, Hearers, Play, RunState
from runs.rules.tables import SECURITY_SIDES, SUCCESS

GOT_IN = "The runners are in."


def arrive(play: Play, position: int) -> None:
    number = play.run.encounters.count()
    Encounter.objects.create(
        game=play.act.game, run=play.run, number=number, position=position, then=position + 1
    )
    play.reread()
    if position == len(play.stack):
        _get_in(play)
    elif play.directed:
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


def activation_cost(table: RunState) -> int:
    if table.installation.active:
        return 0
    active_cyber = sum(each.active and each.kind == "cyber" for each in table.stack)
    return prices.activation_cost(table.installation.kind, active_cyber)


def spend(play: Play, cost: int, doing: str) -> list[int]:
    """Pay from the Alerts' temporary Credits, then the budget. Returns how much from each."""
    if cost > play.funds:
        raise Refused(f"{doing} costs {cost}; this facility has {play.funds} left.")
    run, temporary = play.run, min(cost, play.run.alert_credits)
    cooled = temporary if play.act.setting(settings.SPENT_ALERTS_COOL) else 0
    run.change(alert_credits=run.alert_credits - temporary, alerts=max(0, run.alerts - cooled))
    why = f"{doing} {play.card}"
    ledger.transfer(
        play.act, CREDITS, cost - temporary, play.facility.budget, ledger.bank(play.act), why
    )
    if cost:
        play.say(f"{why} cost {cost}, {temporary} of it from Alerts.", Hearers.SECURITY)
    return [temporary, cost - temporary, cooled]


def activate_if_affordable(play: Play) -> None:
    if activation_cost(play) <= play.funds:
        activate(play)
    else:
        pass_inactive(play)


def activate(play: Play, boosts: int = 0) -> None:
    card = play.installation
    cost = activation_cost(play) + prices.boost_cost(card.boosts, boosts)
    spend(play, cost, "Boosting" if boosts else "Activating")
    card.change(active=True, boosts=card.boosts + boosts)
    play.note(intel.seen(play.card))
    boosted = f" Security adds {count(boosts, 'Boost')}." if boosts else ""
    play.say(f"The runners face {play.card}.{boosted}")
    play.wait_at(Step.CHALLENGE if play.challenge else Step.DECLARE)


def pass_inactive(play: Play) -> None:
    play.say("The runners pass an Inactive card.")
    play.say(f"{play.card} stayed Inactive.", Hearers.SECURITY)
    breathe(play)


def reroll(play: Play, faces: list[int], sides: int, most: int) -> list[int]:
    failed = [index for index, face in enumerate(faces) if face < SUCCESS][:most]
    fresh = dict(zip(failed, play.roll(len(failed), sides), strict=True)) if failed else {}
    return [fresh.get(index, face) for index, face in enumerate(faces)]


def roll_pool(play: Play, pool: sums.Pool, real: list[int] | None) -> list[int]:
    """Real dice are entered as they finally lay, after any rerolls."""
    if real is not None:
        if any(face > pool.sides for face in real):
            raise Refused(f"The runners are rolling d{pool.sides}s.")
        return _counted(real, pool.dice, "The runners roll")
    return reroll(play, play.roll(pool.dice, pool.sides), pool.sides, pool.rerolls)


def _counted(real: list[int], due: int, who: str) -> list[int]:
    if len(real) != due:
        entered = count(len(real), "face")
        raise Refused(f"{who} {count(due, 'die', 'dice')}, and you entered {entered}.")
    return real


def challenge(
    play: Play, skill: str | None, ours: list[int] | None = None, theirs: list[int] | None = None
) -> bool:
    """Roll, with the better skill unless one is named, and say whether the runners won."""
    assert play.challenge
    tests = dict(play.challenge.tests)
    if skill and skill not in tests:
        raise Refused(f"{play.card} can't be broken with {skill.title()}.")

    def chance(name: str) -> float:
        known = sums.strength(play, name, tests[name], as_runners_know=True)
        return sums.challenge_pool(play, name).beats(sums.total(known))

    skill = skill or max(tests, key=chance)
    play.encounter.change(skill=skill)
    if not sums.beater(play):
        pool = sums.challenge_pool(play, skill)
        strength = sums.total(sums.strength(play, skill, tests[skill]))
        ours = roll_pool(play, pool, ours)
        if theirs is None:
            theirs = play.roll(strength, SECURITY_SIDES)
        theirs = _counted(theirs, strength, "Security rolls")
        play.encounter.change(dice={"runners": ours, "sides": pool.sides, "security": theirs})
    return judge(play)


def score(table: RunState) -> tuple[int, int]:
    """The runners' successes and Security's, in the roll on the table."""
    dice = table.encounter.dice
    ours = rules.successes(dice["runners"]) + dice["bonus"]
    return max(0, ours), rules.successes(dice["security"])


def judge(play: Play) -> bool:
    """Announce who won the roll on the table. A card played after it may bring us back here."""
    encounter = play.encounter
    if gear := sums.beater(play):
        play.say(f"{gear.source} beats {play.card} outright.")
        # The lost roll stays on the table, with what overruled it.
        dice = encounter.dice and encounter.dice | {"beaten_by": gear.source}
        encounter.change(settled=True, dice=dice)
        play.drop([gear] if gear.once else [])
        return True
    bonus = sums.challenge_pool(play, encounter.skill).bonus
    encounter.change(dice=encounter.dice | {"bonus": bonus})
    ours, theirs = score(play)
    result = "win" if ours > theirs else "lose on the tie" if ours == theirs else "lose"
    text = f"{encounter.skill.title()}: {ours} against {theirs}. The runners {result}."
    play.say(text, rolled=encounter.dice)
    encounter.change(settled=ours > theirs)
    return ours > theirs


def breathe(play: Play) -> None:
    if play.encounter.dice:
        skill = play.encounter.skill
        play.drop(sums.used_by_roll(play, (skill,), skill, play.installation.kind))
    if group.drop_incapacitated(play):
        play.run.change(since=play.act.now)
        play.wait_at(Step.BREATHER)


def press_on(play: Play) -> None:
    if not group.drop_incapacitated(play):
        return
    moving = play.encounter.then != play.encounter.position
    for edge in play.edges:
        _age(edge, moving, play.installation.active)
    arrive(play, play.encounter.then)


def _age(edge: Edge, moving: bool, card_was_active: bool) -> None:
    if edge.asleep:
        if moving or edge.asleep == "encounter":
            edge.change(asleep="")
    elif edge.kind == LOCK and edge.once:
        edge.delete()
    elif edge.cards and moving and card_was_active:
        if edge.cards == 1:
            edge.delete()
        else:
            edge.change(cards=edge.cards - 1)
