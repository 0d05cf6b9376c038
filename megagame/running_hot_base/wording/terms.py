"""Amounts, conditions and targets. `str()` of each is its canonical wording, which reads back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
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
    "boxes": "empty boxes",
    "ticked": "ticked boxes",
    "met": "encounters",
    "under": "cards under this card",
    "own_wounds": "Wounds you have",
    "own_tags": "Tags you have",
    "successes": "successes",
    "failures": "failures",
    "net": "net successes",
}
MARGIN, CHOSEN, FAILED = "margin", "chosen", "failed"
# These are known only after a roll that the card itself calls for.
OF_A_ROLL = {"successes", "failures", "net", FAILED}
OF_ITS_OWNER = {"own_wounds", "own_tags"}
# As a number: all that there are.
ALL = 99


def named(quantity: str) -> str:
    special = {MARGIN: "the margin of defeat", CHOSEN: "the number that Security chooses"}
    return special.get(quantity) or f"the number of {QUANTITIES[quantity]}"


def plural(number: int, noun: str, nouns: str = "") -> str:
    return f"{number} {noun if number == 1 else nouns or noun + 's'}"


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

    def counting(self, noun: str, nouns: str = "") -> str:
        if self.terms:
            return f"{nouns or noun + 's'} equal to {self}"
        return plural(self.base, noun, nouns)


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

    def __str__(self) -> str:
        """As a condition."""
        if self.what == FAILED:
            return "they fail" if self.at_least else "they succeed"
        if self.what.startswith("leader_"):
            state = {"leader_wounds": "Wounded", "leader_tags": "Tagged"}[self.what]
            return f"the leader is {state if self.at_least else 'un' + state.lower()}"
        return f"{named(self.what)} is {self.range}"


class Target(StrEnum):
    ONE = "a runner"
    EACH = "each runner"
    LEADER = "the leader"
    HIGHEST = "highest"
    LOWEST = "lowest"
    SHARED = "the runners"
    # Whoever rolled alone, left, is choosing, or was chosen for an ability.
    THAT = "that runner"
    # Whose card it is.
    YOU = "you"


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
            return f"{self.target} with {bound.what.title()} of {bound.range}"
        if self.by:
            return f"the runner with the {self.target} {' + '.join(map(str.title, self.by))}"
        return self.target

    def does(self, verb: str) -> str:
        return f"{self} {verb}{'' if self.target in (Target.YOU, Target.SHARED) else 's'}"


NONE, ONE = Amount(), Who()
YOU, THAT, EACH, SHARED = (Who(Target[each]) for each in ("YOU", "THAT", "EACH", "SHARED"))


@dataclass(frozen=True)
class Challenge:
    # The skills that may be used, each with its printed strength.
    tests: tuple[tuple[str, Amount], ...]
    # Whoever rolls it alone.
    who: Who | None = None
    # A second, which must be won too.
    then: Challenge | None = None

    @property
    def stages(self) -> list[Challenge]:
        return [self, *(self.then.stages if self.then else ())]

    @property
    def reads(self) -> set[str]:
        return {name for each in self.stages for _, amount in each.tests for name in amount.reads}

    def __str__(self) -> str:
        if len({amount for _, amount in self.tests}) == 1:
            tests = f"{' or '.join(skill.title() for skill, _ in self.tests)} ({self.tests[0][1]})"
        else:
            tests = " or ".join(f"{skill.title()} ({amount})" for skill, amount in self.tests)
        who = f"{capital(str(self.who))}: " if self.who else ""
        return f"{who}{tests}{f', then {self.then}' if self.then else ''}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
