"""A protection card's three parts, read together."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording.effects import Act, Effect, Effects
from megagame.running_hot_base.wording.lingo import USUAL, Lingo
from megagame.running_hot_base.wording.pronouns import dangles
from megagame.running_hot_base.wording.protection import read_challenge, read_consequence
from megagame.running_hot_base.wording.terms import CHOSEN, Challenge

T = TypeVar("T")
CHARGE = re.compile(r"(?:^|(?<=[.;\n])) *charge \(?(\d{1,4})\)? *:", re.IGNORECASE)


@dataclass(frozen=True)
class Printed:
    name: str
    challenge: str
    # None on a card that is only a picture.
    consequence: str | None
    charge_cost: int | None
    charge: str
    lingo: Lingo = USUAL

    def played_as(self, text: str) -> "Printed":
        """Its parts are "Challenge. Consequence. Charge 2: …". One left out stays as printed."""
        text, *charge = CHARGE.split(text, maxsplit=1)
        card = replace(self, charge_cost=int(charge[0]), charge=charge[1]) if charge else self
        first, *rest = re.split(r"[.;\n]", text, maxsplit=1)
        if _read(read_challenge, first, self):
            card, text = replace(card, challenge=first), "".join(rest)
        return replace(card, consequence=text) if text.strip() else card


def _read(reader: Callable[[str, Lingo], T | None], text: str, card: Printed) -> T | None:
    """A card may speak of itself by name."""
    if (found := reader(text, card.lingo)) is None and card.name and card.name in text:
        return reader(text.replace(card.name, "this card"), card.lingo)
    return found


@dataclass(frozen=True)
class Reading:
    """Each part is None where its text is manual."""

    challenge: Challenge | None
    consequence: Effects | None
    charge_cost: int | None
    charge: Effects | None

    @classmethod
    def of(cls, card: Printed) -> "Reading":
        challenge = _read(read_challenge, card.challenge, card)
        consequence, charge = (
            None if text is None else _read(read_consequence, text, card)
            for text in (card.consequence, card.charge)
        )
        whole = cls(challenge, consequence, card.charge_cost, charge)
        if challenge and not whole.boxes and challenge.reads & {"boxes", "ticked"}:
            challenge = None
        consequence, charge = (
            it if it and whole._has_all_for(it) else it and None for it in (consequence, charge)
        )
        return cls(challenge, consequence, card.charge_cost, charge)

    def _has_all_for(self, effects: Effects) -> bool:
        every = list(fx.flattened(effects))
        reads = {name for each in effects for name in fx.reads(each)}
        needs_boxes = reads & {"boxes", "ticked", CHOSEN} or any(
            isinstance(it, fx.Tick) for it in every
        )
        has_a_choice = any(isinstance(each, fx.Choice) for each in self.effects)
        # A manual challenge may yet be declared as one runner's.
        alone = self.challenge is None or self.challenge.who is not None
        if dangles(
            effects if effects is self.consequence else (*(self.consequence or ()), *effects), alone
        ):
            return False
        return bool(self.boxes or not needs_boxes) and (has_a_choice or Act.BOTH not in every)

    @property
    def effects(self) -> list[Effect]:
        return [*fx.flattened([*(self.consequence or ()), *(self.charge or ())])]

    @property
    def boxes(self) -> int:
        return max((each.number for each in self.effects if isinstance(each, fx.Boxes)), default=0)

    @property
    def reads(self) -> set[str]:
        in_effects = {name for each in self.effects for name in fx.reads(each)}
        return in_effects | (self.challenge.reads if self.challenge else set())

    @property
    def unread(self) -> list[str]:
        parts = {
            "challenge": self.challenge,
            "consequence": self.consequence,
            "Charge": self.charge,
        }
        return [name for name, part in parts.items() if part is None]

    @property
    def reads_as(self) -> str | None:
        """Equal for two cards when they play the same; None unless the card is automatic."""
        if self.challenge is None or self.consequence is None or self.charge is None:
            return None
        charge = f" Charge {self.charge_cost}: {fx.sentences(self.charge)}" if self.charge else ""
        return f"{self.challenge}. {fx.sentences(self.consequence)}{charge}"
