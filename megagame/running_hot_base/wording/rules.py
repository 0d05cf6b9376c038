"""A rule is a trigger, conditions, a target and effects. Only protection cards have none."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording.effects import Act, Effect, Effects, When
from megagame.running_hot_base.wording.perks import Perk
from megagame.running_hot_base.wording.terms import ALL, Bound, Who, capital, plural

PHASES = (When.SETUP, When.ACTION, When.TEAM_TIME)
# These effects make sense at one point in a run, so they needn't say when.
MOMENTS: dict[Effect, When] = {
    Act.CANCEL: When.LOSING,
    Act.ABSORB: When.LOSING,
    Act.IGNORE_END: When.ENDING,
    Act.LEAVE: When.MEETING,
    Act.DESTROY: When.MEETING,
    Act.SWAP: When.APPROACHING,
    Act.REVEAL: When.INSIDE,
    Act.SISTER: When.INSIDE,
}
OUTSIDE = (fx.Scout, fx.Make, fx.AddResearch)
OUTSIDE_ACTS = (Act.BAR, Act.WARN, Act.DIRECT, Act.BUILD)


class Per(StrEnum):
    CARD = "card"
    RUN = "run"
    TURN = "turn"
    GAME = "game"


class Limit(NamedTuple):
    times: int
    per: Per

    def __str__(self) -> str:
        return f"{ {1: 'once', 2: 'twice'}.get(self.times, f'{self.times} times') } per {self.per}"


class Price(NamedTuple):
    amount: int
    # "credits", "accesses", "points" of the suit chosen, or "value": points times the value.
    of: str

    def __str__(self) -> str:
        if self.of == "accesses":
            return (
                "give up all your accesses"
                if self.amount == ALL
                else (f"give up {plural(self.amount, 'access', 'accesses')}")
            )
        paid = plural(self.amount, "Credit" if self.of == "credits" else "point")
        return f"pay {paid}{' times its value' * (self.of == 'value')}"


class Aim(NamedTuple):
    """What its user chooses: a "facility", a "runner" or a "corporation"."""

    at: str
    matching: Bound | None = None

    def __str__(self) -> str:
        return f"choose {Who(matching=self.matching) if self.at == 'runner' else f'a {self.at}'}"


class Gate(NamedTuple):
    facilities: int
    type: str

    def __str__(self) -> str:
        return f"if you have {self.facilities} or more “{self.type}” facilities"


class Infected(NamedTuple):
    virus: str

    def __str__(self) -> str:
        return f"in a facility where “{self.virus}” is installed"


class Scale(NamedTuple):
    """It counts once for each of its owner's facilities of a type, or for each step they reach."""

    # Blank for the type that it is written on.
    type: str
    steps: tuple[int, ...] = ()

    def times(self, facilities: int) -> int:
        return sum(facilities >= step for step in self.steps) if self.steps else facilities

    def __str__(self) -> str:
        noun = "facilities" if self.steps else "facility"
        what = f"“{self.type}” {noun}" if self.type else f"{noun} of this type"
        return f"at {', '.join(map(str, self.steps))} {what}" if self.steps else f"for each {what}"


@dataclass(frozen=True)
class Rule:
    effects: Effects
    gate: Gate | None = None
    infected: Infected | None = None
    when: When | None = None
    limit: Limit | None = None
    optional: bool = False
    aim: Aim | None = None
    price: Price | None = None
    scale: Scale | None = None

    @property
    def perks(self) -> list[Perk]:
        return [each for each in self.effects if isinstance(each, Perk)]

    @property
    def moment(self) -> When | None:
        """When it happens or may be used, even where only its effects say."""
        if any(isinstance(each, fx.Worsen) for each in self.effects):
            return When.DIRECTING
        if self.price and self.price.of == "accesses":
            return When.INSIDE
        return self.when or next((MOMENTS[it] for it in self.effects if it in MOMENTS), None)

    @property
    def is_ability(self) -> bool:
        """It is used outside runs."""
        if self.when in (When.ENTERED, When.RESEARCHED):
            return False
        every = list(fx.flattened(self.effects))
        if self.aim or any(isinstance(it, OUTSIDE) or it in OUTSIDE_ACTS for it in every):
            return True
        if self.when is When.TEAM_TIME:
            return bool(self.optional or self.price or self.limit)
        outside_only = self.limit and self.limit.per in (Per.TURN, Per.GAME) and not self.perks
        return self.when in PHASES or bool(outside_only and not self.moment)

    @property
    def is_chosen(self) -> bool:
        """It waits to be used, rather than happening by itself."""
        acts = any(each in MOMENTS or isinstance(each, fx.Worsen) for each in self.effects)
        return bool(self.optional or self.price or self.limit or acts or self.is_ability)

    @property
    def heads(self) -> list[object]:
        optional = "if you like" if self.optional else None
        heads = (self.gate, self.infected, self.when, self.limit, optional, self.aim, self.price)
        return [each for each in heads if each]

    @property
    def is_plain(self) -> bool:
        return not (self.heads or self.scale or self.is_chosen)

    def __str__(self) -> str:
        if self.is_plain:
            return fx.sentences(self.effects)
        effects = capital(fx.joined(self.effects))
        heads = f"{capital(', '.join(map(str, self.heads)))}: " if self.heads else ""
        return f"{heads}{effects}{f', {self.scale}' if self.scale else ''}."


class Upgrade(NamedTuple):
    installations: int
    # Blank for the card whose name has the next number.
    to: str = ""

    def __str__(self) -> str:
        to = f" to “{self.to}”" if self.to else ""
        return f"Upgrades{to} after {plural(self.installations, 'installation')}."


@dataclass(frozen=True)
class Rules:
    """All that one card says."""

    rules: tuple[Rule, ...]
    boxes: int = 0
    upgrade: Upgrade | None = None

    @property
    def effects(self) -> list[Effect]:
        return [*fx.flattened(effect for rule in self.rules for effect in rule.effects)]

    @property
    def viruses(self) -> set[str]:
        taps = {each.virus for each in self.effects if isinstance(each, fx.Siphon)}
        return taps | {rule.infected.virus for rule in self.rules if rule.infected}

    def at(self, *moments: When | None) -> list[Rule]:
        return [rule for rule in self.rules if rule.moment in moments and not rule.is_ability]

    def __str__(self) -> str:
        boxes = fx.sentences([fx.Boxes(self.boxes)]) if self.boxes else None
        return " ".join(map(str, filter(None, (*self.rules, boxes, self.upgrade)))) or "No effect."
