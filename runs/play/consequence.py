"""What happens when the runners lose a challenge."""

from megagame.core.kit.errors import Refused
from megagame.running_hot_base.wording import read_consequence
from megagame.running_hot_base.wording.effects import Effect
from megagame.running_hot_base.wording.terms import MARGIN
from runs.models import Step
from runs.play import additions, causes, encounter, ending, spending, triggers
from runs.play.causes import Cause
from runs.play.table import Play, RunState
from runs.rules.consequence import resolve
from runs.rules.outcome import Outcome, Question, Situation


def after_roll(play: Play, won: bool) -> None:
    if won:
        encounter.go_past(play)
    elif play.directed and (play.protection.charge_cost is not None or additions.offered(play)):
        # Even when Security can't pay: skipping the wait would tell the runners so.
        play.wait_at(Step.CHARGE)
    else:
        ask(play)


def charge(play: Play) -> None:
    if play.protection.charge_cost is None:
        raise Refused(f"{play.card} has no Charge.")
    play.encounter.change(
        charge=list(spending.spend(play, play.protection.charge_cost, "Charging"))
    )
    play.say(f"Security Charges {play.card}.")
    ask(play)


def overturn(play: Play) -> None:
    """A card turned the lost roll into a win, so there was never anything to Charge."""
    here = play.encounter
    if payments := [*filter(None, [here.charge]), *(each["paid"] for each in here.added)]:
        for each in payments:
            spending.refund(play, spending.Payment(*each))
        here.change(charge=None, added=[])
        play.say("The Charge is refunded.")
    encounter.go_past(play)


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
    declared = read_consequence(table.encounter.declared_consequence, table.lingo) or ()
    return [*printed(table), *declared, *additions.added(table)]


def _cause(table: RunState) -> Cause:
    ours, theirs = encounter.score(table)
    # By now this encounter is one of those that it has had.
    numbers = {MARGIN: theirs - ours, "met": table.installation.copy.detail.get("met", 0)}
    return Cause(
        table.card.name, table.installation.copy_id, that=table.encounter.roller, numbers=numbers
    )


def _situation(table: RunState) -> Situation:
    return causes.situation(table.scene, table, _cause(table), _effects(table))


def foresee(table: RunState) -> tuple[Outcome | Question, dict[str, Outcome]]:
    """What it comes to so far and, for a question, the outcome of each answer that settles it."""
    effects, situation, answers = _effects(table), _situation(table), table.encounter.answers
    if isinstance(result := resolve(effects, situation, answers), Outcome):
        return result, {}
    then = {
        it: resolve(effects, situation, [*answers[: result.answered], it]) for it in result.options
    }
    return result, {answer: each for answer, each in then.items() if isinstance(each, Outcome)}


def weight(table: RunState) -> int:
    """What it takes to absorb the consequence. Each open choice is made the cheapest way first."""
    effects, situation = _effects(table), _situation(table)

    def least(answers: list[str], ways: int | None) -> int:
        if isinstance(result := resolve(effects, situation, answers), Outcome):
            return result.weight
        throw = result.throw
        options = [throw.answer([1] * throw.dice, [])] if throw else [*result.options][:ways]
        return min(least([*answers[: result.answered], each], 1) for each in options)

    return least(table.encounter.answers, None)


def _so_far(play: Play) -> Outcome | Question:
    answers = list(play.encounter.answers)
    result = triggers.rolling(
        play.act, play, _cause(play), _effects(play), _situation(play), answers
    )
    play.encounter.change(answers=answers, asked=result.of if isinstance(result, Question) else "")
    return result


def ask(play: Play) -> None:
    """Wait for whoever has the next say in the consequence."""
    if unread(play) and not play.encounter.declared_consequence:
        play.wait_at(Step.DECLARE)
        return
    result = _so_far(play)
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
    question = _so_far(play)
    if isinstance(question, Question) and question.for_security:
        answer = answer or next(iter(question.options))
        _answer(play, question, answer)
        play.say(f"Security chooses: {question.options[answer]}")
    # A second choice gets its own time.
    play.run.change(step="")
    ask(play)


def take(play: Play, answer: str | None) -> None:
    result = _so_far(play)
    if isinstance(result, Question) and not result.for_security:
        _answer(play, result, answer)
        chosen, result = result.options[answer or ""], _so_far(play)
        if isinstance(result, Question):
            play.story.append(f"The runners chose: {chosen}")
    if isinstance(result, Question):
        ask(play)
        return
    play.say(" ".join(result.lines()))
    cause, here = _cause(play), play.encounter.position
    then = max(0, here - result.back) if result.back or result.verdicts else here + 1
    play.encounter.change(settled=True, then=then, asked="")
    triggers.carry_out(play.act, play, cause, result)
    ending.begin(play, result)
