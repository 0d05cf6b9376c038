"""What effects are worked out from, and the two things that they can come to."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording.effects import Effect, Effects, Pile, Verdict
from megagame.running_hot_base.wording.terms import Amount, Target, Who, plural
from runs.rules.runner import Item, Runner
from runs.rules.tables import successes

TO_THE_START = 1000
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
    # Whose card it is, and whom it calls "that runner". They needn't be among the runners.
    you: Runner | None = None
    that: Runner | None = None
    # The protection cards whose consequences could be copied, by name.
    revealed: Mapping[str, Effects] = field(default_factory=dict)
    # For an effect that is aimed at something: what it could be, with labels.
    aims: Mapping[Effect, Mapping[str, str]] = field(default_factory=dict)


class Throw(NamedTuple):
    dice: int
    sides: int
    # How many Security rolls.
    against: int = 0

    def __str__(self) -> str:
        return f"{self.dice}d{self.sides} v {self.against}"

    def answer(self, ours: Iterable[int], theirs: Iterable[int]) -> str:
        return "/".join([str(self), *(" ".join(map(str, faces)) for faces in (ours, theirs))])


class Rolled(NamedTuple):
    by: str
    throw: Throw
    ours: list[int]
    theirs: list[int]

    @property
    def quantities(self) -> dict[str, int]:
        hits = successes(self.ours)
        failures, failed = len(self.ours) - hits, hits <= successes(self.theirs)
        return {
            "successes": hits,
            "failures": failures,
            "net": max(0, hits - failures),
            "failed": failed,
        }

    def __str__(self) -> str:
        against = f" against {successes(self.theirs)}" if self.throw.against else ""
        hits = plural(successes(self.ours), "success", "successes")
        return f"{self.by} rolled {self.throw.dice}d{self.throw.sides}: {hits}{against}."


@dataclass(frozen=True)
class Question:
    prompt: str
    options: Mapping[str, str]
    for_security: bool = False
    # How many of the answers given were used before this.
    answered: int = 0
    # The runner whose choice it is, if not the leader's, and the options that only they may read.
    of: str = ""
    private: frozenset[str] = frozenset()
    # It is instead for the dice.
    throw: Throw | None = None


class Loss(NamedTuple):
    runner: str
    item: Item
    to: Pile


class Done(NamedTuple):
    """An effect that is for someone else to carry out, with its numbers worked out."""

    effect: Effect
    # The runner that it is bound to, or what it was aimed at.
    on: str = ""


@dataclass
class Outcome:
    runners: dict[str, Runner]
    rolls: list[Rolled] = field(default_factory=list)
    taken: Counter[tuple[str, str]] = field(default_factory=Counter)
    healed: Counter[tuple[str, str]] = field(default_factory=Counter)
    prevented: Counter[Shield] = field(default_factory=Counter)
    lost: list[Loss] = field(default_factory=list)
    alerts: int = 0
    ticks: int = 0
    rest: list[Done] = field(default_factory=list)
    back: int = 0
    verdicts: set[Verdict] = field(default_factory=set)
    # End the Run, for these alone.
    ending: Counter[str] = field(default_factory=Counter)

    @property
    def only_ends(self) -> bool:
        return Verdict.END in self.verdicts and len(self.lines()) == 1

    @property
    def is_nothing(self) -> bool:
        return self.lines() == [fx.sentences([])]

    @property
    def weight(self) -> int:
        """What it takes to absorb it: one for each Wound, Tag, Alert or other effect."""
        others = sum(each.effect is not fx.Act.DISCARD for each in self.rest)
        others += len(self.lost) + len(self.verdicts) + bool(self.back) + self.ending.total()
        return self.taken.total() + self.alerts + others

    def does(self, effect: Effect) -> Done | None:
        return next((each for each in self.rest if each.effect == effect), None)

    def lines(self) -> list[str]:
        lines = [
            *map(str, self.rolls),
            *(it for each in self.runners for it in self.lines_of(each)),
        ]
        lines += [f"Gear prevents {plural(n, NOUNS[s.harm])}." for s, n in self.prevented.items()]
        if self.alerts:
            lines.append(f"{plural(self.alerts, 'Alert')}.")
        if self.ticks:
            lines.append(fx.sentences([fx.Tick(Amount(self.ticks))]))
        for effect, on in self.rest:
            name = self.runners[on].name if on in self.runners else "that runner"
            lines.append(fx.sentences([str(effect).replace("that runner", name)]))
        if self.back:
            lines.append(
                fx.sentences([fx.Back(Amount(self.back) if self.back < TO_THE_START else None)])
            )
        if self.verdicts:
            lines.append(f"{Verdict.END if Verdict.END in self.verdicts else Verdict.RETRY}.")
        return lines or ["No effect."]

    def lines_of(self, runner_id: str) -> Iterable[str]:
        runner = self.runners[runner_id]
        if taken := in_words({harm: self.taken[runner_id, harm] for harm in NOUNS}):
            yield f"{runner.name} takes {taken}{' and is incapacitated' * runner.incapacitated}."
        if healed := in_words({harm: self.healed[runner_id, harm] for harm in NOUNS}):
            yield f"{runner.name} is rid of {healed}."
        for pile in Pile:
            items = [each.item for each in self.lost if (each.runner, each.to) == (runner_id, pile)]
            # Both sides know what is equipped, and neither what is in a hand.
            names = [each.name for each in items if each.equipped]
            names += [plural(len(items) - len(names), "card")] * (len(items) > len(names))
            if items:
                verb = {Pile.UNDER: "puts", Pile.SECURITY: "loses", Pile.AWAY: "throws"}[pile]
                yield f"{runner.name} {verb} {' and '.join(names)} {pile}."
        if times := self.ending[runner_id]:
            yield f"{runner.name} takes End the Run{f' ({times})' * (times > 1)}."


def in_words(harms: Mapping[str, int]) -> str:
    return " and ".join(plural(n, NOUNS[harm]) for harm, n in harms.items() if n)


def group_quantities(runners: Iterable[Runner], leader: str) -> dict[str, int]:
    group = list(runners)
    leads = next((each for each in group if each.id == leader), Runner("", ""))
    return {
        "runners": len(group),
        "wounds": sum(runner.hurt for runner in group),
        "tags": sum(runner.tags for runner in group),
        "wounded": sum(runner.hurt > 0 for runner in group),
        "tagged": sum(runner.tags > 0 for runner in group),
        "leader_wounds": leads.hurt,
        "leader_tags": leads.tags,
    }


def picked_out(who: Who, runners: Sequence[Runner], leader: str) -> list[Runner]:
    """Those who fit a description. Where it is of one runner, the leader chooses among them."""
    if who.target is Target.LEADER:
        return [each for each in runners if each.id == leader]
    if who.by and runners:
        extreme = max if who.target is Target.HIGHEST else min
        value = extreme(runner.total(*who.by) for runner in runners)
        return [each for each in runners if each.total(*who.by) == value]
    test = who.matching
    return [each for each in runners if test is None or test.holds(each.total(test.what))]
