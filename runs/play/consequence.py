"""What happens when the runners lose a challenge."""

from megagame.core.kit import ledger
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Seat
from megagame.core.kit.words import count
from megagame.running_hot_base.trackers import CREDITS, TAGS, WOUNDS
from megagame.running_hot_base.wording import read_consequence
from megagame.running_hot_base.wording.effects import MARGIN, Effect, Lock, Stronger, Verdict
from megagame.running_hot_base.wording.equipment import Kind
from runs.models import Edge, Step
from runs.play import encounter, group
from runs.play.table import LOCK, Play, RunState
from runs.rules.consequence import Outcome, Question, Shield, Situation, resolve


def after_roll(play: Play, won: bool) -> None:
    if won:
        encounter.breathe(play)
    elif play.directed and play.protection.charge_cost is not None:
        # Even when Security can't pay: skipping the wait would tell the runners so.
        play.wait_at(Step.CHARGE)
    else:
        ask(play)


def charge(play: Play) -> None:
    assert play.protection.charge_cost is not None
    play.encounter.change(charge=encounter.spend(play, play.protection.charge_cost, "Charging"))
    play.say(f"Security Charges {play.card}.")
    ask(play)


def overturn(play: Play) -> None:
    """A card turned the lost roll into a win, so there was never anything to Charge."""
    if play.encounter.charge:
        temporary, budget, cooled = play.encounter.charge
        run = play.run
        run.change(alert_credits=run.alert_credits + temporary, alerts=run.alerts + cooled)
        ledger.adjust(play.act, play.facility.budget, CREDITS, budget, "Charge refunded")
        play.encounter.change(charge=None)
        play.say("The Charge is refunded.")
    encounter.breathe(play)


def unread(table: RunState) -> list[str]:
    """The texts that apply now and that someone must read out for the app."""
    facts, read = table.card.facts, table.protection
    if not table.encounter.skill:
        return [] if read.challenge else [facts["challenge"]]
    texts = [facts["consequence"]] if read.consequence is None else []
    if table.encounter.charge and read.charge is None:
        texts.append(facts["charge_consequence"])
    return texts


def printed(table: RunState) -> list[Effect]:
    """The effects that apply now and that the app has read for itself."""
    read = table.protection
    return [*(read.consequence or ()), *((read.charge or ()) if table.encounter.charge else ())]


def _effects(table: RunState) -> list[Effect]:
    return [*printed(table), *(read_consequence(table.encounter.declared_consequence) or ())]


def foresee(table: RunState, answers: list[str]) -> Outcome | Question:
    ours, theirs = encounter.score(table)
    shields = [
        Shield(edge.pk, f"{edge.what}s", edge.amount, None if edge.once else edge.seat_id)
        for edge in table.awake(Kind.PREVENT)
    ]
    quantities = table.quantities() | {MARGIN: theirs - ours}
    situation = Situation(table.runners, table.run.leader_id, quantities, shields)
    return resolve(_effects(table), situation, answers)


def ask(play: Play) -> None:
    """Wait for whoever has the next say in the consequence."""
    if unread(play) and not play.encounter.declared_consequence:
        play.wait_at(Step.DECLARE)
        return
    result = foresee(play, play.encounter.answers)
    if isinstance(result, Outcome):
        play.wait_at(Step.ENDING if result.only_ends else Step.CONSEQUENCE)
    elif not result.for_security:
        play.wait_at(Step.CONSEQUENCE)
    elif play.directed:
        play.wait_at(Step.CHOICE)
    else:
        choose(play, None)


def _answer(play: Play, question: Question, answer: str | None) -> None:
    if answer not in question.options:
        raise Refused(f"That isn't one of the options. {question.prompt}")
    play.encounter.change(answers=[*play.encounter.answers[: question.answered], answer])


def choose(play: Play, answer: str | None) -> None:
    """Security's choice. Where nobody makes it, it is the first on the card."""
    question = foresee(play, play.encounter.answers)
    if isinstance(question, Question) and question.for_security:
        answer = answer or next(iter(question.options))
        _answer(play, question, answer)
        play.say(f"Security chooses: {question.options[answer]}")
    # A second choice gets its own time.
    play.run.change(step="")
    ask(play)


def take(play: Play, answer: str | None) -> None:
    result = foresee(play, play.encounter.answers)
    if isinstance(result, Question) and not result.for_security:
        _answer(play, result, answer)
        chosen, result = result.options[answer or ""], foresee(play, play.encounter.answers)
        if isinstance(result, Question):
            play.story.append(f"The leader chose: {chosen}")
    if isinstance(result, Question):
        ask(play)
    else:
        _suffer(play, result)


def _suffer(play: Play, outcome: Outcome) -> None:
    play.say(" ".join(outcome.lines()))
    for (seat_id, harm), amount in outcome.taken.items():
        tracker = play.act.system.tracker(harm)
        ledger.adjust(
            play.act, play.purse(seat_id), tracker, amount, f"{play.card} at {play.facility}"
        )
    play.raise_alerts(outcome.alerts)
    for effect in outcome.lingering:
        _linger(play, effect)
    here = play.encounter.position
    then = max(0, here - outcome.back) if outcome.back or outcome.verdicts else here + 1
    play.encounter.change(settled=True, then=then)
    used = {shield.id for shield in outcome.prevented}
    play.drop(edge for edge in play.edges if edge.once and edge.pk in used)
    if Verdict.END not in outcome.verdicts:
        encounter.breathe(play)
    elif group.drop_incapacitated(play):
        play.wait_at(Step.ENDING)


def _linger(play: Play, effect: Stronger | Lock) -> None:
    edge = Edge(game=play.act.game, run=play.run, source=play.card.name)
    if isinstance(effect, Stronger):
        edge.kind, edge.amount, edge.cards, edge.asleep = (
            Kind.STRENGTH,
            effect.by,
            effect.cards,
            "card",
        )
    else:
        edge.kind, edge.what = LOCK, effect
        edge.once = effect in (Lock.NO_LEAVING_NOW, Lock.NO_CARDS_NEXT)
        edge.asleep = "encounter" if effect is Lock.NO_CARDS_NEXT else ""
    edge.save()


def ignore_end(play: Play, runner: Seat) -> None:
    price, why = play.run.ignored + 1, f"Ignored End the Run at {play.facility}"
    for tracker in (WOUNDS, TAGS):
        ledger.adjust(play.act, play.purse(runner.pk), tracker, price, why)
    play.raise_alerts(price)
    play.run.change(ignored=price)
    play.encounter.change(settled=True, then=min(play.encounter.then, play.encounter.position))
    cost = f"{count(price, 'Wound')} and {count(price, 'Tag')}, and raises {count(price, 'Alert')}"
    play.say(f"The runners ignore End the Run. {runner} takes {cost}.")
    encounter.breathe(play)
