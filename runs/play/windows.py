"""When a rule that waits to be used can be, and what using it takes."""

from megagame.core.kit import ledger
from megagame.core.kit.words import count
from megagame.parts.cards.models import Copy
from megagame.running_hot_base.trackers import CREDITS
from megagame.running_hot_base.wording.effects import Act, When
from megagame.running_hot_base.wording.perks import Kind
from megagame.running_hot_base.wording.rules import Per, Rule
from megagame.running_hot_base.wording.terms import ALL
from runs import equipment, viruses
from runs.models import Step
from runs.play import causes, consequence, sums
from runs.play.table import Play, RunState

BEFORE_THE_DICE = (Step.CHALLENGE, Step.DECLARE)


def is_open(table: RunState, moment: When | None) -> bool:
    step, here = table.run.step, table.encounter
    unrolled = not (here.skill or here.stage)
    match moment:
        case When.ROLLING:
            return step in (Step.CHALLENGE, Step.TECHNOLOGY)
        case When.APPROACHING:
            return step in (Step.ACTIVATE, *BEFORE_THE_DICE) and unrolled
        case When.MEETING:
            return step in BEFORE_THE_DICE and unrolled
        case When.BEATING:
            return step == Step.BREATHER and here.beaten and not table.is_gone(table.installation)
        case When.LOSING:
            return step in (Step.CONSEQUENCE, Step.ENDING) and not here.settled
        case When.ENDING:
            return step == Step.ENDING
        case When.INSIDE:
            return step == Step.ACCESS
    return True


def is_timely(table: RunState, seat_id: str, rule: Rule) -> bool:
    """It is what the runners would think of just now, so their page offers it with the step."""
    if rule.moment:
        return is_open(table, rule.moment)
    if is_open(table, When.LOSING):
        return any(perk.kind in sums.SECOND_CHANCES for perk in rule.perks)
    if not is_open(table, When.ROLLING):
        return False
    if (
        table.is_at_a_card
        and (alone := sums.lone_rollers(table))
        and seat_id not in {it.id for it in alone}
    ):
        return False
    skills = (
        dict(table.challenge.tests) if not table.run.won and table.challenge else ("brawn", "hack")
    )
    return any(
        perk.kind in sums.BEFORE_THE_ROLL and (perk.kind is not Kind.SKILL or perk.what in skills)
        for perk in rule.perks
    )


def is_infected(table: RunState, seat_id: str, rule: Rule) -> bool:
    """As the rule needs it to be, if it does."""
    return (
        not rule.infected
        or viruses.planted(seat_id, rule.infected.virus).filter(facility=table.facility).exists()
    )


def _use(table: RunState, copy: Copy, place: int, rule: Rule) -> str:
    """The word that counts its uses. With no limit it is once for each roll."""
    key, here = f"{copy.pk}/{place}" if place else copy.pk, table.encounter
    if rule.limit:
        return f"{key}@{here.number}" if rule.limit.per is Per.CARD else key
    return f"{key}@{here.number}.{here.stage}.{table.run.accesses}"


def why_not_use(table: RunState, seat_id: str, copy: Copy, place: int, rule: Rule) -> str:
    run, price = table.run, rule.price
    if run.spent.count(_use(table, copy, place, rule)) >= (rule.limit.times if rule.limit else 1):
        for_the_run = rule.limit and rule.limit.per is not Per.CARD
        return f"{copy} has been used {'this run' if for_the_run else 'here'}."
    if not is_open(table, rule.moment):
        return f"It is used {rule.moment}."
    if rule.infected and not is_infected(table, seat_id, rule):
        return f"{rule.infected.virus} isn't installed here."
    if (
        price
        and price.of == "credits"
        and price.amount > (have := ledger.value(table.purse(seat_id), CREDITS))
    ):
        owner = table.everyone[seat_id].name
        return f"It costs {count(price.amount, 'Credit')}, and {owner} has {have}."
    if price and price.of == "accesses":
        if price.amount == ALL and any(each.startswith(sums.ACCESS) for each in run.spent):
            return "It takes all your accesses, and you have spent one."
        if run.accesses < (1 if price.amount == ALL else price.amount):
            return "You haven't the accesses for it."
    if Act.SISTER in rule.effects and not causes.sisters(table):
        return f"There is no other {table.facility.type} facility with this owner."
    if Act.ABSORB in rule.effects and (needed := consequence.weight(table)) > (
        left := equipment.counters_of(copy)["boxes"]
    ):
        return f"This takes {count(needed, 'box', 'boxes')}, and {copy} has {left} left."
    return ""


def pay(play: Play, seat_id: str, copy: Copy, place: int, rule: Rule) -> None:
    play.spend(_use(play, copy, place, rule))
    if (price := rule.price) and price.of == "credits":
        ledger.transfer(
            play.act, CREDITS, price.amount, play.purse(seat_id), ledger.bank(play.act), str(copy)
        )
    elif price:
        play.spend(f"{sums.ACCESS}{seat_id}")
        play.run.change(accesses=max(0, play.run.accesses - price.amount))
