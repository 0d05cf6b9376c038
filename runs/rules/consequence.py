"""Works out what a consequence does, asking for each choice that it leaves to someone.

Nothing is applied until every choice is made. Given the answers so far, `resolve` returns the
next question or the whole outcome, so a page can show the result of a tap before it is made.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from megagame.running_hot_base.wording.effects import (
    Alerts,
    Back,
    Choice,
    Effect,
    Harm,
    If,
    Lock,
    Stronger,
    Target,
    Verdict,
    Who,
    plural,
    sentences,
)
from runs.rules.runner import Runner

EVENLY = "evenly"
TO_THE_START = 1000
WHO_TAKES_IT = "Who takes it?"
NOUNS = {"wounds": "Wound", "tags": "Tag"}


@dataclass(frozen=True)
class Shield:
    """Gear that prevents harm: to its owner or, with none, to whoever is hit."""

    id: str
    harm: str
    amount: int
    owner: str | None


@dataclass(frozen=True)
class Situation:
    runners: Sequence[Runner]
    leader: str
    # Those that don't follow from the runners: Alerts, active cards, the margin of defeat.
    quantities: Mapping[str, int]
    shields: Sequence[Shield] = ()


@dataclass(frozen=True)
class Question:
    prompt: str
    options: Mapping[str, str]
    for_security: bool = False
    # How many of the answers given were used before this.
    answered: int = 0


@dataclass
class Outcome:
    runners: dict[str, Runner]
    taken: Counter[tuple[str, str]] = field(default_factory=Counter)
    prevented: Counter[Shield] = field(default_factory=Counter)
    alerts: int = 0
    lingering: list[Stronger | Lock] = field(default_factory=list)
    back: int = 0
    verdicts: set[Verdict] = field(default_factory=set)

    @property
    def only_ends(self) -> bool:
        return Verdict.END in self.verdicts and len(self.lines()) == 1

    def lines(self) -> list[str]:
        lines = []
        for runner in self.runners.values():
            harms = [plural(n, NOUNS[h]) for h in NOUNS if (n := self.taken[runner.id, h])]
            if harms:
                down = " and is incapacitated" if runner.incapacitated else ""
                lines.append(f"{runner.name} takes {' and '.join(harms)}{down}.")
        lines += [f"Gear prevents {plural(n, NOUNS[s.harm])}." for s, n in self.prevented.items()]
        if self.alerts:
            lines.append(f"{plural(self.alerts, 'Alert')}.")
        lines += [sentences([effect]) for effect in self.lingering]
        if self.back:
            lines.append(sentences([Back(self.back if self.back < TO_THE_START else None)]))
        if self.verdicts:
            lines.append(f"{Verdict.END if Verdict.END in self.verdicts else Verdict.RETRY}.")
        return lines or ["No effect."]


def group_quantities(runners: Iterable[Runner], leader: str) -> dict[str, int]:
    group = {runner.id: runner for runner in runners}
    return {
        "runners": len(group),
        "wounds": sum(runner.wounds for runner in group.values()),
        "tags": sum(runner.tags for runner in group.values()),
        "wounded": sum(runner.wounds > 0 for runner in group.values()),
        "tagged": sum(runner.tags > 0 for runner in group.values()),
        "leader_wounds": group[leader].wounds,
        "leader_tags": group[leader].tags,
    }


def resolve(
    effects: Sequence[Effect], situation: Situation, answers: Sequence[str]
) -> Outcome | Question:
    result = _Resolver(situation, answers).run(effects)
    if isinstance(result, Question) and result.prompt == WHO_TAKES_IT:
        return replace(result, prompt=_who_takes_it_all(effects, situation, answers, result))
    return result


def _who_takes_it_all(
    effects: Sequence[Effect], situation: Situation, answers: Sequence[str], question: Question
) -> str:
    """One answer settles every later harm to "a runner" too, so the question names their sum."""
    sums, unsure = [], False
    for option in question.options:
        trial = _Resolver(situation, [*answers[: question.answered], option])
        unsure |= isinstance(trial.run(effects), Question)
        sums.append(trial.for_taker)
    least = {harm: min(each[harm] for each in sums) for harm in NOUNS}
    more = unsure or any(each != sums[0] for each in sums)
    return f"Who takes {_in_words(least)}{', and any that follow' if more else ''}?"


def _in_words(harms: Mapping[str, int]) -> str:
    return " and ".join(plural(n, NOUNS[harm]) for harm, n in harms.items() if n)


class _Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class _Resolver:
    def __init__(self, situation: Situation, answers: Sequence[str]) -> None:
        self.situation, self.answers, self.answered = situation, answers, 0
        self.outcome = Outcome({runner.id: runner for runner in situation.runners})
        self.taker: str | None = None
        self.for_taker = Counter[str]()

    def run(self, effects: Iterable[Effect]) -> Outcome | Question:
        try:
            self.apply(effects)
        except _Unanswered as stop:
            return stop.question
        return self.outcome

    @property
    def runners(self) -> list[Runner]:
        return list(self.outcome.runners.values())

    @property
    def quantities(self) -> dict[str, int]:
        fixed = self.situation.quantities
        moving = group_quantities(self.runners, self.situation.leader)
        return {**fixed, **moving, "alerts": fixed["alerts"] + self.outcome.alerts}

    def ask(self, prompt: str, options: Mapping[str, str], for_security: bool = False) -> str:
        if len(options) == 1:
            return next(iter(options))
        # A card played since may have made an earlier answer impossible; it is then asked again.
        if self.answered < len(self.answers) and self.answers[self.answered] in options:
            self.answered += 1
            return self.answers[self.answered - 1]
        raise _Unanswered(Question(prompt, options, for_security, self.answered))

    def apply(self, effects: Iterable[Effect]) -> None:
        for effect in effects:
            match effect:
                case Harm():
                    self.harm(effect)
                case Alerts(amount):
                    self.outcome.alerts += amount.value(self.quantities)
                case Verdict():
                    self.outcome.verdicts.add(effect)
                case Back(cards):
                    self.outcome.back += cards or TO_THE_START
                case Stronger() | Lock():
                    self.outcome.lingering.append(effect)
                case If(test, then, otherwise):
                    self.apply(then if test.holds(self.quantities[test.what]) else otherwise)
                case Choice(options, by_security):
                    offered = {str(i): sentences(option) for i, option in enumerate(options)}
                    self.apply(options[int(self.ask("Choose one", offered, by_security))])

    def harm(self, harm: Harm) -> None:
        now = self.quantities
        amounts = {"wounds": harm.wounds.value(now), "tags": harm.tags.value(now)}
        amounts = {name: amount for name, amount in amounts.items() if amount}
        if harm.who.target is Target.SHARED:
            for name, amount in amounts.items():
                self.share(name, amount)
        elif amounts:
            if harm.who.target is Target.ONE:
                self.for_taker.update(amounts)
            for runner in self.targets(harm.who, f"Who takes {_in_words(amounts)}?"):
                for name, amount in amounts.items():
                    self.hit(runner, name, amount)

    def targets(self, who: Who, prompt: str) -> list[str]:
        runners = self.runners
        if who.target is Target.EACH:
            test = who.matching
            return [r.id for r in runners if test is None or test.holds(r.total(test.what))]
        if who.target is Target.LEADER:
            return [self.situation.leader]
        if who.target is Target.ONE:
            # One runner takes all of it, the Charge included.
            self.taker = self.taker or self.ask(WHO_TAKES_IT, {r.id: r.name for r in runners})
            return [self.taker]
        extreme = max if who.target is Target.HIGHEST else min
        value = extreme(runner.total(*who.by) for runner in runners)
        return [self.ask(prompt, {r.id: r.name for r in runners if r.total(*who.by) == value})]

    def share(self, harm: str, amount: int) -> None:
        evenly, given = False, Counter[str]()
        for left in range(amount, 0, -1):
            options = {runner.id: runner.name for runner in self.runners}
            if left > 1 and len(options) > 1:
                options = {
                    EVENLY: f"Share {'them' if left == amount else 'the rest'} evenly"
                } | options
            prompt = f"{plural(left, NOUNS[harm])} to share. Who takes one?"
            answer = EVENLY if evenly else self.ask(prompt, options)
            if evenly := answer == EVENLY:
                # The odd ones go to whoever can best bear them.
                answer = min(self.runners, key=lambda r: (given[r.id], r.wounds - r.body)).id
            given[answer] += 1
            self.hit(answer, harm, 1)

    def hit(self, runner_id: str, harm: str, amount: int) -> None:
        outcome = self.outcome
        # A runner's own gear first, so that a single-use card isn't spent for nothing.
        for shield in sorted(self.situation.shields, key=lambda each: each.owner is None):
            if shield.harm == harm and shield.owner in (None, runner_id):
                stopped = min(amount, shield.amount - outcome.prevented[shield])
                outcome.prevented += Counter({shield: stopped})
                amount -= stopped
        runner = outcome.runners[runner_id]
        outcome.runners[runner_id] = replace(
            runner,
            wounds=runner.wounds + (amount if harm == "wounds" else 0),
            tags=runner.tags + (amount if harm == "tags" else 0),
        )
        outcome.taken[runner_id, harm] += amount
