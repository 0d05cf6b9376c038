"""Reads an equipment card's effect."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any

from lark import Token, v_args

from megagame.running_hot_base.wording.effects import plural, sentences
from megagame.running_hot_base.wording.parser import Reader, Unclear, of_type, read

ALL = 99


class Kind(StrEnum):
    SKILL = "skill"
    DICE = "dice"
    SUCCESSES = "successes"
    REROLL = "reroll"
    STRENGTH = "strength"
    BEAT = "beat"
    PREVENT = "prevent"
    HEAL = "heal"
    ACCESSES = "accesses"
    ABILITY = "ability"
    PAYOUT = "payout"
    TOLL = "toll"
    LATE_TOLL = "late_toll"
    ALERTS = "alerts"


@dataclass(frozen=True)
class Perk:
    kind: Kind
    amount: int = 1
    # The skill, harm, ability or card title that it concerns.
    what: str = ""
    # The only rolls that it helps: a kind of card, a skill, or copy, steal or destroy.
    against: str = ""
    # None leaves it to the card's category.
    lasting: bool | None = None

    def __str__(self) -> str:
        span = {None: "", True: " for the rest of the run", False: " for the next roll"}
        return f"{self._boon()}{self._against()}{span[self.lasting]}"

    def _boon(self) -> str:
        n, what = self.amount, self.what.title()
        harm = f"all {what}s" if n == ALL else plural(n, what)
        return {
            Kind.SKILL: f"{n:+} {what}",
            Kind.DICE: f"{n:+} {'die' if abs(n) == 1 else 'dice'}",
            Kind.SUCCESSES: f"{n:+} {'success' if n == 1 else 'successes'}",
            Kind.REROLL: "reroll failed dice" if n == ALL else f"reroll up to {n} dice",
            Kind.STRENGTH: f"{n:+} strength",
            Kind.BEAT: f"beat “{self.what}”" if self.what else "beat this card",
            Kind.PREVENT: f"prevent {harm}",
            Kind.HEAL: f"remove {harm}",
            Kind.ACCESSES: f"{n:+} {'access' if abs(n) == 1 else 'accesses'}",
            Kind.ABILITY: f"you have the {what} ability",
            Kind.PAYOUT: f"gain {plural(n, 'Credit')} on success",
            Kind.TOLL: f"take {harm}",
            Kind.LATE_TOLL: f"take {harm} when the run ends",
            Kind.ALERTS: f"add {plural(n, 'Alert')}",
        }[self.kind]

    def _against(self) -> str:
        if self.against in ("physical", "cyber"):
            return f" against {self.against} cards"
        if self.against in ("copy", "steal", "destroy"):
            return f" to {self.against}"
        return f" on {self.against.title()} challenges" if self.against else ""


@dataclass(frozen=True)
class Gear:
    perks: tuple[Perk, ...]
    # A permanent that does nothing until its runner uses it.
    once_per_run: bool = False

    def __str__(self) -> str:
        return ("Once per run: " if self.once_per_run else "") + sentences(self.perks)


# A card's title is whatever is quoted, or capitalised, after a word for beating it.
_WORD = r"(?!(?:Cyber|Physical|Protection|Cards?)\b)[^\W_a-z][\w'’-]*(?:\.[a-z]+)?"
TITLE = re.compile(
    r"(?i:\b(beats?|bypass|succeeds? against)( an?| any| the)?) "
    rf"""(?:["“]([^"”]+)["”]|({_WORD}(?: (?:of |the )*{_WORD})*))"""
)


@lru_cache(maxsize=4096)
def read_equipment(text: str) -> Gear | None:
    marked = TITLE.sub(lambda found: f"{found[1]} «{found[3] or found[4]}»", text)
    gear: Gear | None = read(marked, "equipment", Equipment().transform)
    return gear


@v_args(inline=True)
class Equipment(Reader):
    def equipment(self, *parts: Any) -> Gear:
        perks = sorted((part for part in parts if isinstance(part, Perk)), key=str)
        if not all(perk.amount for perk in perks):
            raise Unclear
        return Gear(tuple(perks), once_per_run=parts[0] is True)

    def once(self) -> bool:
        return True

    def perk(self, *parts: Any) -> Perk:
        perk = of_type(parts, Perk)
        for part in parts:
            if isinstance(part, bool):
                perk = replace(perk, lasting=part)
            elif isinstance(part, str):
                if perk.against:
                    raise Unclear
                perk = replace(perk, against=part)
        return perk

    def against(self, word: str) -> str:
        return word

    def lasting(self, *_: bool) -> bool:
        return True

    whole_run = run_ends = lasting

    def next_roll(self) -> bool:
        return False

    def count(self, number: int | str = 1) -> int:
        if isinstance(number, str):
            raise Unclear
        return number

    plus = count

    def share(self, number: int = ALL) -> int:
        return number

    def signed(self, sign: str, number: int) -> int:
        return -number if sign == "-" else number

    def skill(self, *parts: Any) -> Perk:
        return Perk(Kind.SKILL, of_type(parts, int), of_type(parts, str))

    def dice(self, number: int) -> Perk:
        return Perk(Kind.DICE, number)

    def successes(self, number: int) -> Perk:
        return Perk(Kind.SUCCESSES, number)

    def reroll(self, number: int = ALL) -> Perk:
        return Perk(Kind.REROLL, number)

    def cards(self, kind: str = "") -> Perk:
        return Perk(Kind.STRENGTH, against=kind)

    def one_card(self, kind: str = "") -> Perk:
        return Perk(Kind.STRENGTH, against=kind, lasting=False)

    def strength(self, *parts: Any) -> Perk:
        cards = next((part for part in parts if isinstance(part, Perk)), Perk(Kind.STRENGTH))
        return replace(cards, amount=of_type(parts, int))

    def weaken(self, *parts: Any) -> Perk:
        return self.strength(*parts[:-1], -parts[-1])

    def beat(self, title: Token) -> Perk:
        return Perk(Kind.BEAT, what=title.strip("«»"))

    def prevent(self, number: int, harm: str) -> Perk:
        return Perk(Kind.PREVENT, number, harm)

    def heal(self, number: int, harm: str) -> Perk:
        return Perk(Kind.HEAL, number, harm)

    def accesses(self, number: int) -> Perk:
        return Perk(Kind.ACCESSES, number)

    def ability(self, attempt: str) -> Perk:
        return Perk(Kind.ABILITY, what=attempt)

    def payout(self, number: int) -> Perk:
        return Perk(Kind.PAYOUT, number)

    def toll(self, *parts: Any) -> Perk:
        number, harm = (part for part in parts if part is not True)
        return Perk(Kind.LATE_TOLL if len(parts) == 3 else Kind.TOLL, number, harm)

    def noise(self, number: int) -> Perk:
        return Perk(Kind.ALERTS, number)
