"""Effects that change a sum for as long as they last, in a run or for a corporation."""

from dataclasses import dataclass
from enum import StrEnum

from megagame.running_hot_base.wording.effects import Effect
from megagame.running_hot_base.wording.terms import ALL, plural


class Kind(StrEnum):
    SKILL = "skill"
    DICE = "dice"
    SUCCESSES = "successes"
    REROLL = "reroll"
    # Added to the face of one die, or of each.
    FACE = "face"
    FACES = "faces"
    SIDES = "sides"
    NUMB = "numb"
    STRENGTH = "strength"
    BEAT = "beat"
    # So much of each consequence, or so much in all.
    PREVENT = "prevent"
    POOL = "pool"
    ACCESSES = "accesses"
    ABILITY = "ability"
    INCOME = "income"
    BUILD = "build"
    REORDER = "reorder"
    SLOTS = "slots"
    ACTIVATIONS = "activations"
    HAND = "hand"


FOR_A_ROLL = (
    *(Kind.SKILL, Kind.DICE, Kind.SIDES, Kind.STRENGTH),
    *(Kind.REROLL, Kind.SUCCESSES, Kind.FACE, Kind.FACES),
)
STANDING = (Kind.INCOME, Kind.BUILD, Kind.REORDER, Kind.SLOTS, Kind.ACTIVATIONS, Kind.HAND)


@dataclass(frozen=True)
class Perk(Effect):
    kind: Kind
    amount: int = 1
    # The skill, harm, ability or card title that it concerns.
    what: str = ""
    # The only rolls that it helps: a kind of card, a skill, or copy, steal or destroy.
    against: str = ""
    # None leaves it to the card's category.
    lasting: bool | None = None
    # It is for the roll after the next.
    deferred: bool = False

    @property
    def helps(self) -> bool:
        return (self.amount < 0) == (self.kind is Kind.STRENGTH)

    def __str__(self) -> str:
        spans = {None: "", True: " for the rest of the run", False: " for the next roll"}
        if self.kind is Kind.PREVENT:
            spans |= {True: " from each consequence", False: " from this consequence"}
        span = " for the roll after" if self.deferred else spans[self.lasting]
        return f"{self._boon()}{self._against()}{span}"

    def _boon(self) -> str:
        n, what = self.amount, self.what.title()
        harm = f"all {what}s" if n == ALL else plural(n, what)
        return {
            Kind.SKILL: f"{n:+} {what}",
            Kind.DICE: f"{n:+} {'die' if abs(n) == 1 else 'dice'}",
            Kind.SUCCESSES: f"{n:+} {'success' if n == 1 else 'successes'}",
            Kind.REROLL: "reroll failed dice" if n == ALL else f"reroll up to {n} dice",
            Kind.FACE: f"add {n} to the face of 1 die",
            Kind.FACES: f"add {n} to the face of each die",
            Kind.SIDES: f"roll d{n}s",
            Kind.NUMB: f"count as having {harm} fewer",
            Kind.STRENGTH: f"{n:+} strength",
            Kind.BEAT: f"beat “{self.what}”" if self.what else "beat this card",
            Kind.PREVENT: f"prevent {harm}",
            Kind.POOL: f"prevent {harm} in all",
            Kind.ACCESSES: f"{n:+} {'access' if abs(n) == 1 else 'accesses'}",
            Kind.ABILITY: f"you have the {what} ability",
            Kind.INCOME: f"Income {n:+}",
            Kind.BUILD: f"building costs {n} less",
            Kind.REORDER: "reordering is free" if n == ALL else f"reordering costs {n} less",
            Kind.SLOTS: f"{n:+} {self.what} {'slot' if n == 1 else 'slots'}".replace("  ", " "),
            Kind.ACTIVATIONS: plural(n, "free activation"),
            Kind.HAND: f"{n:+} research hand size",
        }[self.kind]

    def _against(self) -> str:
        if self.against in ("physical", "cyber"):
            return f" against {self.against} cards"
        if self.against in ("copy", "steal", "destroy"):
            return f" to {self.against}"
        return f" on {self.against.title()} challenges" if self.against else ""
