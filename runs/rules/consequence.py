"""Works out what effects do, asking for each choice that they leave to someone.

Nothing is applied until every choice is made. Given the answers so far, `resolve` returns the
next question or the whole outcome, so a page can show the result of a tap before it is made.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording.effects import Act, Effect, Verdict, When
from megagame.running_hot_base.wording.terms import (
    CHOSEN,
    SHARED,
    THAT,
    YOU,
    Amount,
    Target,
    Who,
    plural,
)
from runs.rules.outcome import (
    NOUNS,
    TO_THE_START,
    Done,
    Loss,
    Outcome,
    Question,
    Rolled,
    Situation,
    Throw,
    group_quantities,
    in_words,
    picked_out,
)
from runs.rules.runner import Item, Runner
from runs.rules.tables import helper_dice, sides

EVENLY = "evenly"
WHO_TAKES_IT = "Who takes it?"
AIMING = {Act.SWAP: "Swap it with which card?", Act.SISTER: "In which facility?"}
# Far beyond real play. It keeps a mistyped card or number from stalling the server.
MOST_DICE = 100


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
    if not (least := in_words({harm: min(each[harm] for each in sums) for harm in NOUNS})):
        return WHO_TAKES_IT
    more = unsure or any(each != sums[0] for each in sums)
    return f"Who takes {least}{', and any that follow' if more else ''}?"


class _Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class _Resolver:
    def __init__(self, situation: Situation, answers: Sequence[str]) -> None:
        self.situation, self.answers, self.answered = situation, answers, 0
        named = filter(None, (situation.you, situation.that))
        self.outcome = Outcome({runner.id: runner for runner in (*named, *situation.runners)})
        self.that = situation.that.id if situation.that else None
        # One runner takes all that is for "a runner", the Charge included.
        self.taker = self.that if any(each.id == self.that for each in situation.runners) else None
        self.for_taker = Counter[str]()
        self.chosen: int | None = None
        # Each runner's latest roll and, under "", anyone's.
        self.rolled: dict[str, Rolled] = {}
        self.both = False

    def run(self, effects: Sequence[Effect]) -> Outcome | Question:
        self.both = Act.BOTH in effects
        try:
            self.apply(effects)
        except _Unanswered as stop:
            return stop.question
        return self.outcome

    @property
    def runners(self) -> list[Runner]:
        return [self.outcome.runners[each.id] for each in self.situation.runners]

    def quantities(self, runner_id: str = "") -> dict[str, int]:
        outcome, you = self.outcome, self.situation.you
        now = defaultdict(int, self.situation.quantities)
        now |= group_quantities(self.runners, self.situation.leader)
        now["alerts"] += outcome.alerts
        now["boxes"] -= outcome.ticks
        now["ticked"] += outcome.ticks
        now["under"] += sum(each.to is fx.Pile.UNDER for each in outcome.lost)
        if you:
            now |= {f"own_{harm}": outcome.runners[you.id].total(harm) for harm in NOUNS}
        if roll := self.rolled.get(runner_id) or self.rolled.get(""):
            now |= roll.quantities
        return now

    def value(self, amount: Amount, runner_id: str = "") -> int:
        now = self.quantities(runner_id)
        if CHOSEN in amount.reads and self.chosen is None:
            numbers = {str(n): str(n) for n in range(1, max(1, now["boxes"]) + 1)}
            self.chosen = int(self.ask(Question("How many?", numbers, for_security=True)))
        return amount.value(now | {CHOSEN: self.chosen or 0})

    def ask(self, question: Question) -> str:
        if len(question.options) == 1:
            return next(iter(question.options))
        given = self.answers[self.answered] if self.answered < len(self.answers) else ""
        # A card played since may have made an earlier answer impossible; it is then asked again.
        if given.startswith(f"{question.throw}/") if question.throw else given in question.options:
            self.answered += 1
            return given
        raise _Unanswered(replace(question, answered=self.answered))

    def apply(self, effects: Iterable[Effect]) -> None:
        outcome = self.outcome
        for effect in effects:
            match effect:
                case fx.Harm():
                    self.harm(effect)
                case fx.Heal():
                    self.heal(effect)
                case fx.Brink(who, health):
                    for each in self.targets(who, f"Who is reduced to {health} health?"):
                        self.move(each.id, "wounds", max(0, each.body - health - each.wounds))
                case fx.Alerts(amount):
                    outcome.alerts += self.value(amount)
                case fx.Roll():
                    self.roll(effect)
                case Verdict():
                    outcome.verdicts.add(effect)
                case fx.Ends(who, times):
                    outcome.ending.update(
                        {each.id: times for each in self.targets(who, "Who takes End the Run?")}
                    )
                case fx.Back(cards):
                    outcome.back += self.value(cards) if cards else TO_THE_START
                case fx.Tick(amount):
                    outcome.ticks += min(self.value(amount), self.quantities()["boxes"])
                case fx.TakeGear():
                    self.take_gear(effect)
                case fx.If(test, then, otherwise):
                    self.apply(then if test.holds(self.value(Amount.of(test.what))) else otherwise)
                case fx.Choice():
                    self.choose(effect)
                case fx.Later():
                    self.later(effect)
                case fx.Gain() | fx.Boost() | fx.Scout():
                    outcome.rest.append(
                        Done(replace(effect, amount=Amount(self.value(effect.amount))))
                    )
                case Act.COPY:
                    self.copy()
                case Act.ABSORB:
                    outcome.ticks += self.quantities()["weight"]
                    outcome.rest.append(Done(Act.CANCEL))
                case Act.SWAP | Act.SISTER:
                    aim = self.ask(
                        Question(AIMING[effect], self.situation.aims[effect], of=self.you)
                    )
                    outcome.rest.append(Done(effect, aim))
                case fx.Boxes() | Act.BOTH | Act.COLLECT:
                    pass  # They only describe the card.
                case _:
                    outcome.rest.append(Done(effect))

    @property
    def you(self) -> str:
        return self.situation.you.id if self.situation.you else ""

    def targets(self, who: Who, prompt: str, among: Sequence[Runner] | None = None) -> list[Runner]:
        """`among` narrows a choice to those whom the effect would touch."""
        everyone = self.outcome.runners
        if known := {YOU: self.you, THAT: self.that, Who(): self.taker}.get(who):
            return [everyone[known]]
        fitting = picked_out(who, self.runners, self.situation.leader)
        if who.target in (Target.EACH, Target.SHARED):
            return fitting
        options = {each.id: each.name for each in fitting if among is None or each in among}
        anyone = who in (Who(), THAT)
        if not options:
            return []
        chosen = self.ask(Question(prompt, options, of=self.you))
        self.taker = chosen if anyone else self.taker
        self.that = chosen
        return [everyone[chosen]]

    def harm(self, harm: fx.Harm) -> None:
        def amounts(runner_id: str = "") -> dict[str, int]:
            return {
                "wounds": self.value(harm.wounds, runner_id),
                "tags": self.value(harm.tags, runner_id),
            }

        if harm.who == SHARED:
            for name, amount in amounts().items():
                self.share(name, amount)
        elif harm.who.target is Target.EACH or any(amounts().values()):
            if anyone := harm.who == Who():
                self.for_taker.update(amounts())
            prompt = WHO_TAKES_IT if anyone else f"Who takes {in_words(amounts())}?"
            # All are counted before any is taken, since one runner's may change another's.
            for runner, each in [(it.id, amounts(it.id)) for it in self.targets(harm.who, prompt)]:
                for name, amount in each.items():
                    self.hit(runner, name, amount)

    def share(self, harm: str, amount: int) -> None:
        evenly, given = False, Counter[str]()
        for left in range(amount if self.runners else 0, 0, -1):
            options = {runner.id: runner.name for runner in self.runners}
            if left > 1 and len(options) > 1:
                options = {
                    EVENLY: f"Share {'them' if left == amount else 'the rest'} evenly"
                } | options
            prompt = f"{plural(left, NOUNS[harm])} to share. Who takes one?"
            answer = EVENLY if evenly else self.ask(Question(prompt, options))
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
        self.move(runner_id, harm, amount)

    def move(self, runner_id: str, harm: str, by: int) -> None:
        outcome, runner = self.outcome, self.outcome.runners[runner_id]
        by = max(by, -getattr(runner, harm))
        outcome.runners[runner_id] = replace(runner, **{harm: getattr(runner, harm) + by})
        if by:
            (outcome.taken if by > 0 else outcome.healed)[runner_id, harm] += abs(by)

    def heal(self, heal: fx.Heal) -> None:
        harm, amount = f"{heal.harm}s", self.value(heal.amount)
        if heal.who != SHARED:
            needy = [each for each in self.runners if getattr(each, harm)]
            for each in self.targets(heal.who, f"Whose {NOUNS[harm]}s go?", needy):
                self.move(each.id, harm, -amount)
            return
        for left in range(amount, 0, -1):
            needs = {each: n for each in self.runners if (n := getattr(each, harm))}
            if sum(needs.values()) <= left:
                for each, n in needs.items():
                    self.move(each.id, harm, -n)
                return
            prompt = f"{plural(left, NOUNS[harm])} to remove. Who is rid of one?"
            self.move(
                self.ask(Question(prompt, {it.id: it.name for it in needs}, of=self.you)), harm, -1
            )

    def roll(self, roll: fx.Roll) -> None:
        def pool(runner: Runner) -> int:
            return runner.total(*roll.skills) + roll.dice

        rollers = self.targets(roll.who, "Who rolls?")
        throws = [(each.id, each.name, pool(each), each.hurt) for each in rollers]
        if roll.who == SHARED and rollers:
            leader, *helpers = sorted(rollers, key=lambda each: each.id != self.situation.leader)
            helped = sum(helper_dice(each.total(*roll.skills), each.hurt > 0) for each in helpers)
            throws = [("", "The runners", pool(leader) + helped, leader.hurt)]
        for runner_id, name, dice, hurt in throws:
            throw = Throw(min(dice, MOST_DICE), sides(hurt), roll.against)
            _, *thrown = self.ask(Question("", {}, throw=throw)).split("/")
            ours, theirs = ([int(face) for face in each.split()] for each in thrown)
            self.rolled[runner_id] = self.rolled[""] = Rolled(name, throw, ours, theirs)
            self.outcome.rolls.append(self.rolled[""])

    def take_gear(self, taking: fx.TakeGear) -> None:
        having = [each for each in self.runners if _items(each, taking)]
        for runner in self.targets(taking.who, "Who gives up equipment?", having):
            for left in range(taking.number, 0, -1):
                if not (items := _items(runner, taking)):
                    break
                item = items[0] if len(items) <= left else self.one_of(runner, items)
                runner = replace(runner, gear=tuple(each for each in runner.gear if each != item))
                self.outcome.runners[runner.id] = runner
                self.outcome.lost.append(Loss(runner.id, item, taking.to))

    def one_of(self, runner: Runner, items: list[Item]) -> Item:
        options = {each.id: each.name for each in items}
        private = frozenset(each.id for each in items if not each.equipped)
        question = Question(
            f"Which card does {runner.name} give up?", options, of=runner.id, private=private
        )
        answer = self.ask(question)
        return next(each for each in items if each.id == answer)

    def choose(self, choice: fx.Choice) -> None:
        if self.both and choice.who is None:
            self.apply(choice.inside)
        elif choice.who is None or choice.who == YOU:
            offered = self.labels(choice, None)
            question = Question("Choose one", offered, choice.by_security, of=self.you)
            self.apply(choice.options[int(self.ask(question))])
        else:
            choosers, that = self.targets(choice.who, "Who chooses?"), self.that
            for runner in choosers:
                self.that = runner.id
                question = Question(
                    f"{runner.name} chooses", self.labels(choice, runner), of=runner.id
                )
                self.apply(choice.inside if self.both else choice.options[int(self.ask(question))])
            self.that = that

    def labels(self, choice: fx.Choice, chooser: Runner | None) -> Mapping[str, str]:
        """Nobody may choose to give up what they haven't got."""
        labels, possible = {}, {}
        for place, option in enumerate(choice.options):
            said = (str(it).replace(str(THAT), chooser.name) if chooser else it for it in option)
            labels[str(place)] = fx.sentences(said)
            takings = [each for each in option if isinstance(each, fx.TakeGear)]
            if not chooser or all(_items(chooser, each) for each in takings):
                possible[str(place)] = labels[str(place)]
        return possible or labels

    def later(self, later: fx.Later) -> None:
        """Harm for the run's end is given to its runners now, so that leaving is no escape."""
        if later.when is not When.FINISHING:
            self.outcome.rest.append(Done(later))
            return
        for effect in later.effects:
            if isinstance(effect, fx.Harm | fx.Brink) and effect.who != SHARED:
                bound = fx.Later(later.when, (replace(effect, who=THAT),))
                runners = self.targets(effect.who, "Who takes it, when the run ends?")
                self.outcome.rest += [Done(bound, each.id) for each in runners]
            else:
                self.outcome.rest.append(Done(fx.Later(later.when, (effect,)), self.that or ""))

    def copy(self) -> None:
        if revealed := list(self.situation.revealed.items()):
            options = {
                str(i): f"{name}: {fx.sentences(it)}" for i, (name, it) in enumerate(revealed)
            }
            self.apply(revealed[int(self.ask(Question("Copy which card?", options, True)))][1])


def _items(runner: Runner, taking: fx.TakeGear) -> list[Item]:
    return [each for each in runner.gear if each.equipped or not taking.equipped]
