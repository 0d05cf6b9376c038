"""Reads the amounts, targets and conditions within a card's text."""

from dataclasses import replace
from typing import Any, NamedTuple

from megagame.running_hot_base.wording.parser import Reader, Unclear, always, of_type
from megagame.running_hot_base.wording.terms import (
    CHOSEN,
    FAILED,
    MARGIN,
    THAT,
    YOU,
    Amount,
    Bound,
    Target,
    Who,
)

STATES = {
    "wounded": Bound("wounds", 1),
    "tagged": Bound("tags", 1),
    "unwounded": Bound("wounds", 0, at_least=False),
    "untagged": Bound("tags", 0, at_least=False),
}
# "The runners take 2 Wounds" needs an "each" or a "shared" before it means anything.
GROUP = Who(Target.SHARED, by=("undecided",))


def _stat(word: str) -> str:
    return f"{word}s" if word in ("wound", "tag") else word


class Definition(NamedTuple):
    name: str
    amount: Amount


class Amounts(Reader):
    def __init__(self, variables: dict[str, Amount]) -> None:
        super().__init__()
        self.variables = variables
        self.used: set[str] = set()

    def resolve(self, thing: Amount | int | str) -> Amount:
        if isinstance(thing, str):
            if thing not in self.variables:
                raise Unclear
            self.used.add(thing)
            return self.variables[thing]
        return Amount(thing) if isinstance(thing, int) else thing

    def definition(self, name: str, amount: Amount) -> Definition:
        return Definition(name, amount)

    def picked(self, name: str) -> Definition:
        return Definition(name, self.chosen())

    def amount(self, *terms: Amount) -> Amount:
        return sum(terms, Amount())

    def constant(self, number: int) -> Amount:
        return Amount(number)

    def multiple(self, *parts: Any) -> Amount:
        return self.resolve(parts[-1]) * (parts[0] if len(parts) == 2 else 1)

    def doubled(self, variable: Amount | str) -> Amount:
        return self.resolve(variable) * 2

    def quantity(self, amount: Amount) -> Amount:
        return amount

    def runners(self) -> Amount:
        return Amount.of("runners")

    def runners_who_are(self, state: str) -> Amount:
        if not STATES[state].at_least:
            raise Unclear
        return Amount.of(state)

    def carried(self, harm: str) -> Amount:
        return Amount.of(_stat(harm))

    def alerts(self) -> Amount:
        return Amount.of("alerts")

    def active_cards(self, kind: str = "") -> Amount:
        return Amount.of(f"active_{kind}" if kind else "active")

    def passed_cards(self) -> Amount:
        return Amount.of("passed")

    def margin(self) -> Amount:
        return Amount.of(MARGIN)

    def own(self, harm: str) -> Amount:
        return Amount.of(f"own_{harm}s")

    chosen, empty_boxes, ticked_boxes, met, under, successes, failures, net = (
        always(Amount.of(name))
        for name in (CHOSEN, "boxes", "ticked", "met", "under", "successes", "failures", "net")
    )


class Targets(Amounts):
    """Who is hit, and on what condition."""

    def everyone(self) -> Who:
        return Who(Target.EACH)

    def matching(self, test: Bound | str) -> Who:
        return Who(Target.EACH, STATES[test] if isinstance(test, str) else test)

    def one_matching(self, test: Bound | str) -> Who:
        return replace(self.matching(test), target=Target.ONE)

    def extreme(self, *parts: Any) -> Who:
        end, stats = of_type(parts, str), of_type(parts, tuple)
        return Who(Target.HIGHEST if end in ("most", "highest") else Target.LOWEST, by=stats)

    def most_in_state(self, state: str) -> Who:
        bound = STATES[state]
        return Who(Target.HIGHEST if bound.at_least else Target.LOWEST, by=(bound.what,))

    def leader(self) -> Who:
        return Who(Target.LEADER)

    def one_runner(self, number: int = 1) -> Who:
        if number != 1:
            raise Unclear
        return Who()

    def group(self) -> Who:
        return GROUP

    def as_a_group(self) -> Who:
        return Who(Target.SHARED)

    that, you = always(THAT), always(YOU)

    def stats(self, *words: str) -> tuple[str, ...]:
        return tuple(sorted(map(_stat, words)))

    def state(self, state: str) -> Bound:
        return STATES[state]

    def having(self, *parts: Any) -> Bound:
        bound: Bound = of_type(parts, Bound)
        return replace(bound, what=_stat(of_type(parts, str)))

    def has_some(self, harm: str) -> Bound:
        return Bound(_stat(harm), 1)

    def has_none(self, harm: str) -> Bound:
        return Bound(_stat(harm), 0, at_least=False)

    def at_least(self, number: int) -> Bound:
        return Bound("", number)

    def at_most(self, number: int) -> Bound:
        return Bound("", number, at_least=False)

    def above(self, number: int) -> Bound:
        return Bound("", number + 1)

    def below(self, number: int) -> Bound:
        if number == 0:
            raise Unclear
        return Bound("", number - 1, at_least=False)

    def anyone_is(self, state: str) -> Bound:
        if not STATES[state].at_least:
            raise Unclear
        return STATES[state]

    anyone_has = has_some

    def in_state(self, state: str) -> Bound:
        return self.anyone_is(state)

    def leader_has(self, harm: str) -> Bound:
        return Bound(f"leader_{harm}s", 1)

    def leader_has_no(self, harm: str) -> Bound:
        return Bound(f"leader_{harm}s", 0, at_least=False)

    def none_of(self, unit: Amount) -> Bound:
        return self.counting(self.at_most(0), unit)

    def nobody_is(self, state: str) -> Bound:
        if not STATES[state].at_least:
            raise Unclear
        return STATES[f"un{state}"]

    def leader_is(self, state: str) -> Bound:
        return replace(STATES[state], what=f"leader_{STATES[state].what}")

    def counting(self, *parts: Any) -> Bound:
        bound: Bound = of_type(parts, Bound)
        return replace(bound, what=of_type(parts, Amount).terms[0][0])

    def you_are(self, state: str) -> Bound:
        return replace(STATES[state], what=f"own_{STATES[state].what}")

    def met_often(self, bound: Bound) -> Bound:
        return replace(bound, what="met")

    def piled(self, cards: int) -> Bound:
        return Bound("under", cards)

    def condition(self, test: Bound) -> Bound:
        return test

    failing, succeeding = always(Bound(FAILED, 1)), always(Bound(FAILED, 0, at_least=False))
    ahead, no_successes = always(Bound("net", 1)), always(Bound("successes", 0, at_least=False))
    all_ticked = always(Bound("boxes", 0, at_least=False))

    def lost_by(self, bound: Bound) -> Bound:
        return replace(bound, what=MARGIN)
