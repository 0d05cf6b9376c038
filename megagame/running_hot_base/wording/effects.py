"""What a card can do. `str()` of each is its canonical wording, which reads back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from megagame.running_hot_base.wording.terms import (
    ALL,
    NONE,
    ONE,
    SHARED,
    YOU,
    Amount,
    Bound,
    Target,
    Who,
    capital,
    plural,
)


class Effect:
    @property
    def inside(self) -> Effects:
        return ()


Effects = tuple[Effect, ...]


class When(StrEnum):
    """What sets a rule off, or when it may be used."""

    ROLLING = "before a roll"
    APPROACHING = "before an encounter"
    MEETING = "when you meet an Active card"
    BEATING = "when you beat a card"
    LOSING = "when you would take a consequence"
    ENDING = "when you would End the Run"
    INSIDE = "once you are in"
    LEAVING = "when you leave a run"
    QUITTING = "whenever a runner leaves early"
    ALERTED = "whenever an Alert is raised"
    SUCCEEDING = "on a successful run"
    FINISHING = "when the run ends"
    ACCESSED = "when this card is accessed"
    ENTERED = "when this facility is accessed"
    DIRECTING = "while you direct Security"
    RESEARCHED = "when this is researched"
    SETUP = "in Setup"
    ACTION = "in Action"
    TEAM_TIME = "in Team Time"


# Harm and healing


@dataclass(frozen=True)
class Harm(Effect):
    who: Who = ONE
    wounds: Amount = NONE
    tags: Amount = NONE

    @property
    def taken(self) -> str:
        amounts = ((self.wounds, "Wound"), (self.tags, "Tag"))
        return " and ".join(amount.counting(noun) for amount, noun in amounts if amount)

    def __str__(self) -> str:
        return f"{self.who.does('take')} {self.taken}{' (shared out)' * (self.who == SHARED)}"


@dataclass(frozen=True)
class Heal(Effect):
    who: Who
    # "wound" or "tag".
    harm: str
    amount: Amount

    def __str__(self) -> str:
        noun = self.harm.title()
        what = f"all {noun}s" if self.amount == Amount(ALL) else self.amount.counting(noun)
        whose = {YOU: "", SHARED: " (shared out)"}.get(self.who, f" from {self.who}")
        return f"remove {what}{whose}"


@dataclass(frozen=True)
class Brink(Effect):
    """Their Wounds rise until they are this far short of their Body."""

    who: Who
    health: int

    def __str__(self) -> str:
        return f"{self.who} {'are' if self.who == YOU else 'is'} reduced to {self.health} health"


@dataclass(frozen=True)
class Alerts(Effect):
    amount: Amount

    def __str__(self) -> str:
        return self.amount.counting("Alert")


@dataclass(frozen=True)
class Gain(Effect):
    tracker: str
    amount: Amount

    def __str__(self) -> str:
        label = self.tracker.replace("_", " ").title()
        if label != "Credits" and not self.amount.terms:
            return f"{label} {self.amount.base:+}"
        return f"gain {self.amount.counting('Credit' if label == 'Credits' else label, label)}"


@dataclass(frozen=True)
class Roll(Effect):
    """Later effects read its result. With a strength, it is a check against Security's dice."""

    who: Who
    skills: tuple[str, ...]
    dice: int = 0
    against: int = 0

    def __str__(self) -> str:
        pool = " + ".join(map(str.title, self.skills)) or plural(self.dice, "die", "dice")
        if self.against:
            return f"{self.who.does('make')} a {pool} ({self.against}) check"
        return f"{self.who.does('roll')} {pool}"


# The way through a facility


class Verdict(Effect, StrEnum):
    RETRY = "Retry"
    END = "End the Run"


@dataclass(frozen=True)
class Ends(Effect):
    """End the Run, for some runners alone."""

    who: Who
    times: int = 1

    def __str__(self) -> str:
        return f"{self.who.does('take')} End the Run{f' ({self.times})' * (self.times > 1)}"


@dataclass(frozen=True)
class Back(Effect):
    # None goes back to the start.
    cards: Amount | None

    def __str__(self) -> str:
        return f"go back {self.cards.counting('card')}" if self.cards else "go back to the start"


@dataclass(frozen=True)
class Stronger(Effect):
    by: int
    # None is every later card.
    cards: int | None

    def __str__(self) -> str:
        which = {None: "all later cards have", 1: "the next card has"}
        return f"{which.get(self.cards, f'the next {self.cards} cards have')} +{self.by} strength"


@dataclass(frozen=True)
class Boost(Effect):
    titles: tuple[str, ...]
    amount: Amount

    def __str__(self) -> str:
        by = f"strength equal to {self.amount}" if self.amount.terms else f"+{self.amount} strength"
        return f"{' and '.join(f'“{each}”' for each in self.titles)} gain {by}"


class Lock(Effect, StrEnum):
    NO_LEAVING = "runners may not leave for the rest of the run"
    NO_LEAVING_NOW = "runners may not leave at this Breather"
    NO_CARDS = "runners may not play cards for the rest of the run"
    NO_CARDS_NEXT = "runners may not play cards in the next encounter"
    HIDDEN_NEXT = "the next card is hidden"


# A card's own copy


@dataclass(frozen=True)
class Boxes(Effect):
    """It only says how many there are."""

    number: int

    def __str__(self) -> str:
        return f"it has {plural(self.number, 'box', 'boxes')}"


@dataclass(frozen=True)
class Tick(Effect):
    amount: Amount

    def __str__(self) -> str:
        return f"tick {self.amount.counting('box', 'boxes')}"


class Pile(StrEnum):
    UNDER = "under this card"
    SECURITY = "to Security"
    AWAY = "away"


@dataclass(frozen=True)
class TakeGear(Effect):
    who: Who
    number: int
    equipped: bool
    to: Pile

    def __str__(self) -> str:
        kind = "equipped card" if self.equipped else "equipment card"
        what = f"all their {kind}s" if self.number == ALL else plural(self.number, kind)
        return {
            Pile.UNDER: f"{self.who.does('put')} {what} {self.to}",
            Pile.SECURITY: f"{self.who.does('lose')} {what}",
            Pile.AWAY: f"{self.who.does('discard')} {what}",
        }[self.to]


class Act(Effect, StrEnum):
    """Those that need no number or name."""

    DISCARD = "discard this card"
    COLLECT = "Security may collect those cards in Setup"
    COPY = "apply the consequence of any revealed card"
    BOTH = "apply both options"
    CANCEL = "cancel this consequence"
    ABSORB = "instead of taking a consequence, tick that many boxes"
    IGNORE_END = "ignore End the Run"
    LEAVE = "leave the run at once"
    DESTROY = "destroy this protection card"
    SWAP = "swap that card with another installed card"
    REVEAL = "reveal every technology in this facility"
    SISTER = "access 1 card in another facility of this type with the same owner"
    BAR = "that runner may not run this turn"
    WARN = "warn Security"
    DIRECT = "direct Security at 1 facility"
    BUILD = "build a facility for another corporation"


@dataclass(frozen=True)
class Worsen(Effect):
    """What a runner who is directing Security adds to a consequence."""

    added: Effect

    def __str__(self) -> str:
        added = self.added.taken if isinstance(self.added, Harm) else self.added
        return f"add {added} to a consequence"


# Outside runs


@dataclass(frozen=True)
class Scout(Effect):
    technologies: bool
    amount: Amount

    def __str__(self) -> str:
        if self.technologies:
            return f"locate {self.amount.counting('technology', 'technologies')}"
        return f"look at {self.amount.counting('protection card')}"


@dataclass(frozen=True)
class Make(Effect):
    title: str

    def __str__(self) -> str:
        return f"gain a “{self.title}”"


@dataclass(frozen=True)
class AddResearch(Effect):
    least: int
    most: int
    # Blank for any that its user chooses.
    suit: str = ""

    def __str__(self) -> str:
        value = f"{self.least} to {self.most}" if self.most > self.least else self.least
        return f"add a {self.suit.title()} research card of value {value}".replace("  ", " ")


@dataclass(frozen=True)
class Siphon(Effect):
    credits: int
    virus: str

    def __str__(self) -> str:
        taken = plural(self.credits, "Credit")
        return f"take {taken} from a corporation where “{self.virus}” is installed"


# Those that hold others


@dataclass(frozen=True)
class If(Effect):
    test: Bound
    then: Effects
    otherwise: Effects = ()

    @property
    def inside(self) -> Effects:
        return self.then + self.otherwise

    def __str__(self) -> str:
        otherwise = f", otherwise {joined(self.otherwise)}" if self.otherwise else ""
        return f"if {self.test}, {joined(self.then)}{otherwise}"


@dataclass(frozen=True)
class Choice(Effect):
    options: tuple[Effects, ...]
    by_security: bool = False
    # Each of these chooses for themselves. With none, the leader does for all.
    who: Who | None = None

    @property
    def inside(self) -> Effects:
        return sum(self.options, ())

    def __str__(self) -> str:
        who = "Security chooses" if self.by_security else (self.who or SHARED).does("choose")
        return f"{who}: {', or '.join(joined(option, ' and then ') for option in self.options)}"


@dataclass(frozen=True)
class Later(Effect):
    when: When
    effects: Effects

    @property
    def inside(self) -> Effects:
        return self.effects

    def __str__(self) -> str:
        return f"{self.when}, {joined(self.effects)}"


def joined(effects: Iterable[Effect], joint: str = ", then ") -> str:
    """Brackets keep one that holds others from swallowing those that follow it."""
    return joint.join(f"({each})" if each.inside else str(each) for each in effects)


def sentences(effects: Iterable[object]) -> str:
    return " ".join(f"{capital(str(effect))}." for effect in effects) or "No effect."


def flattened(effects: Iterable[Effect]) -> Iterator[Effect]:
    for effect in effects:
        yield effect
        yield from flattened(effect.inside)


def reads(effect: Effect) -> set[str]:
    """The quantities that it looks at, and those that the effects inside it do."""
    found = {name for each in effect.inside for name in reads(each)}
    for value in vars(effect).values():
        if isinstance(value, Amount | Who):
            found |= value.reads
        elif isinstance(value, Bound):
            found.add(value.what)
    return found


def targets(effects: Iterable[Effect]) -> set[Target]:
    named = (getattr(each, "who", None) for each in flattened(effects))
    return {who.target for who in named if who}
