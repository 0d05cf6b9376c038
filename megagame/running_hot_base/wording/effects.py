"""What a protection card can say. `str()` of each is its canonical wording, which reads back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

QUANTITIES = {
    "runners": "runners",
    "wounded": "Wounded runners",
    "tagged": "Tagged runners",
    "wounds": "Wounds",
    "tags": "Tags",
    "alerts": "Alerts",
    "active": "active cards",
    "active_physical": "active physical cards",
    "active_cyber": "active cyber cards",
    "passed": "cards passed",
}
MARGIN = "margin"


def named(quantity: str) -> str:
    return "the margin of defeat" if quantity == MARGIN else f"the number of {QUANTITIES[quantity]}"


def plural(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


@dataclass(frozen=True)
class Amount:
    """A number plus multiples of a run's quantities."""

    base: int = 0
    terms: tuple[tuple[str, int], ...] = ()

    @classmethod
    def of(cls, quantity: str) -> Amount:
        return cls(0, ((quantity, 1),))

    def __add__(self, other: Amount) -> Amount:
        terms = Counter(dict(self.terms)) + Counter(dict(other.terms))
        return Amount(self.base + other.base, tuple(sorted(terms.items())))

    def __mul__(self, times: int) -> Amount:
        return Amount(self.base * times, tuple((q, n * times) for q, n in self.terms if times))

    def __bool__(self) -> bool:
        return bool(self.base or self.terms)

    @property
    def reads(self) -> set[str]:
        return {quantity for quantity, _ in self.terms}

    def value(self, quantities: Mapping[str, int]) -> int:
        return self.base + sum(quantities[quantity] * times for quantity, times in self.terms)

    def __str__(self) -> str:
        parts = [named(q) if n == 1 else f"{n} × {named(q)}" for q, n in self.terms]
        return " + ".join([str(self.base), *parts] if self.base or not parts else parts)

    def counting(self, noun: str) -> str:
        return f"{noun}s equal to {self}" if self.terms else plural(self.base, noun)


@dataclass(frozen=True)
class Challenge:
    # The skills that may be used, each with its printed strength.
    tests: tuple[tuple[str, Amount], ...]

    def __str__(self) -> str:
        if len({amount for _, amount in self.tests}) == 1:
            return f"{' or '.join(skill.title() for skill, _ in self.tests)} ({self.tests[0][1]})"
        return " or ".join(f"{skill.title()} ({amount})" for skill, amount in self.tests)


@dataclass(frozen=True)
class Bound:
    """A test of a runner's number or, in a condition, of a run's quantity."""

    what: str
    limit: int
    at_least: bool = True

    def holds(self, value: int) -> bool:
        return value >= self.limit if self.at_least else value <= self.limit

    @property
    def range(self) -> str:
        return f"at {'least' if self.at_least else 'most'} {self.limit}"


class Target(StrEnum):
    ONE = "one"
    EACH = "each"
    LEADER = "leader"
    HIGHEST = "highest"
    LOWEST = "lowest"
    SHARED = "shared"


@dataclass(frozen=True)
class Who:
    target: Target = Target.ONE
    matching: Bound | None = None
    by: tuple[str, ...] = ()

    @property
    def reads(self) -> set[str]:
        return {self.matching.what} if self.matching else set(self.by)

    def __str__(self) -> str:
        if bound := self.matching:
            return f"each runner with {bound.what.title()} of {bound.range}"
        if self.by:
            return f"the runner with the {self.target} {' + '.join(map(str.title, self.by))}"
        return {Target.EACH: "each runner", Target.LEADER: "the leader"}.get(
            self.target, "a runner"
        )


@dataclass(frozen=True)
class Harm:
    who: Who = Who()
    wounds: Amount = Amount()
    tags: Amount = Amount()

    @property
    def taken(self) -> str:
        amounts = ((self.wounds, "Wound"), (self.tags, "Tag"))
        return " and ".join(amount.counting(noun) for amount, noun in amounts if amount)

    def __str__(self) -> str:
        if self.who.target is Target.SHARED:
            return f"the runners take {self.taken} (shared out)"
        return f"{self.who} takes {self.taken}"


@dataclass(frozen=True)
class Alerts:
    amount: Amount

    def __str__(self) -> str:
        return self.amount.counting("Alert")


class Verdict(StrEnum):
    RETRY = "Retry"
    END = "End the Run"


@dataclass(frozen=True)
class Back:
    # None goes back to the start.
    cards: int | None

    def __str__(self) -> str:
        return f"go back {plural(self.cards, 'card')}" if self.cards else "go back to the start"


@dataclass(frozen=True)
class Stronger:
    by: int
    # None is every later card.
    cards: int | None

    def __str__(self) -> str:
        which = {None: "all later cards have", 1: "the next card has"}
        return f"{which.get(self.cards, f'the next {self.cards} cards have')} +{self.by} strength"


class Lock(StrEnum):
    NO_LEAVING = "runners may not leave for the rest of the run"
    NO_LEAVING_NOW = "runners may not leave at this Breather"
    NO_CARDS = "runners may not play cards for the rest of the run"
    NO_CARDS_NEXT = "runners may not play cards in the next encounter"


@dataclass(frozen=True)
class If:
    test: Bound
    then: tuple[Effect, ...]
    otherwise: tuple[Effect, ...] = ()

    def __str__(self) -> str:
        what = self.test.what
        if what.startswith("leader_"):
            state = {"leader_wounds": "Wounded", "leader_tags": "Tagged"}[what]
            test = f"the leader is {state if self.test.at_least else 'un' + state.lower()}"
        else:
            test = f"{named(what)} is {self.test.range}"
        otherwise = f", otherwise {joined(self.otherwise, ', ')}" if self.otherwise else ""
        return f"if {test}, {joined(self.then, ', ')}{otherwise}"


@dataclass(frozen=True)
class Choice:
    options: tuple[tuple[Effect, ...], ...]
    by_security: bool = False

    def __str__(self) -> str:
        who = "Security chooses" if self.by_security else "the runners choose"
        return f"{who}: {', or '.join(joined(option, ' and then ') for option in self.options)}"


Effect = Harm | Alerts | Verdict | Back | Stronger | Lock | If | Choice


def joined(effects: Iterable[Effect], joint: str) -> str:
    return joint.join(map(str, effects))


def sentences(effects: Iterable[object]) -> str:
    texts = [str(effect) for effect in effects]
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in texts) or "No effect."


def _reads(effect: Effect) -> set[str]:
    match effect:
        case Harm(who, wounds, tags):
            read = who.reads | wounds.reads | tags.reads
        case Alerts(amount):
            read = amount.reads
        case If(test):
            read = {test.what.removeprefix("leader_")}.union(*map(_reads, _inside(effect)))
        case _:
            read = set().union(*map(_reads, _inside(effect)))
    return {{"wounded": "wounds", "tagged": "tags"}.get(name, name) for name in read}


def _writes(effect: Effect) -> set[str]:
    match effect:
        case Harm(_, wounds, tags):
            return {name for name, amount in (("wounds", wounds), ("tags", tags)) if amount}
        case Alerts():
            return {"alerts"}
    return set().union(*map(_writes, _inside(effect)))


def _inside(effect: Effect) -> tuple[Effect, ...]:
    match effect:
        case If(_, then, otherwise):
            return then + otherwise
        case Choice(options):
            return sum(options, ())
    return ()


def _independent(a: Effect, b: Effect) -> bool:
    return _reads(a).isdisjoint(_writes(b)) and _reads(b).isdisjoint(_writes(a))


def _merged(a: Effect, b: Effect) -> Effect | None:
    match a, b:
        case Harm(), Harm() if a.who == b.who and _independent(a, b):
            return Harm(a.who, a.wounds + b.wounds, a.tags + b.tags)
        case Alerts(), Alerts() if _independent(a, b):
            return Alerts(a.amount + b.amount)
        case Stronger(), Stronger() if a.cards == b.cards:
            return Stronger(a.by + b.by, a.cards)
        case Back(), Back():
            return Back(a.cards + b.cards if a.cards and b.cards else None)
        case ((Verdict() | Lock()), _) if a == b:
            return a
    return None


_ORDER = (Harm, Alerts, Stronger, Lock, If, Choice, Back, Verdict)


def canonical(effects: Iterable[Effect]) -> tuple[Effect, ...]:
    """One order for texts that play the same. Effects that depend on each other keep theirs."""
    left, result = list(effects), list[Effect]()
    while left:
        free = [e for i, e in enumerate(left) if all(_independent(e, x) for x in left[:i])]
        first = min(free, key=lambda effect: (_ORDER.index(type(effect)), str(effect)))
        left.remove(first)
        if result and (both := _merged(result[-1], first)):
            result[-1] = both
        else:
            result.append(first)
    # Ignoring End the Run is a Retry already.
    return tuple(e for e in result if e is not Verdict.RETRY or Verdict.END not in result)
