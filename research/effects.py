"""What a technology does: "Unlock: NAME" is handed over, and the rest is a standing effect."""

import re
from collections.abc import Collection, Container, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from facilities.models import FacilityType
from facilities.protection import PROTECTION
from megagame.core.kit.scene import Scene
from megagame.core.kit.sheets import did_you_mean, first_name, name_key
from megagame.parts import cards
from megagame.parts.cards.models import Card

UNLOCK = re.compile(r"(?:^|(?<=\. ))unlocks?\b:? *", re.IGNORECASE)
JOINT = r"\. +|,? +(?:and|&) +|, *"
# "Income +1", where the next name in a list would be.
A_CHANGE = re.compile(r"(^| )[-+−] ?\d")


class Clause(NamedTuple):
    text: str
    # The text is then a name.
    unlocks: bool = False


def spelt(name: str, known: Container[str]) -> str:
    """Its key among these, with or without the words round it; or blank."""
    key = name_key(name)
    bare = re.sub(r'^(the |an? )?"?|"?( facility( type)?| card)?\.?$', "", key)
    return next((each for each in (key, key.removesuffix("."), bare) if each in known), "")


def clauses(text: str, known: Container[str]) -> Iterator[Clause]:
    """`known` says which commas and full stops are inside a name."""
    for part in filter(None, map(str.strip, re.split(r"[;\n]", text))):
        found = list(_clauses(part, known))
        # Only what opens with "Unlock" is sure to be more than a figure of speech.
        if UNLOCK.match(part) or all(spelt(each.text, known) for each in found if each.unlocks):
            yield from found
        else:
            yield Clause(part)


def _clauses(rest: str, known: Container[str]) -> Iterator[Clause]:
    while (unlock := UNLOCK.search(rest)) and rest[unlock.end() :]:
        if before := rest[: unlock.start()].strip():
            yield Clause(before)
        rest, joint = rest[unlock.end() :], ","
        while rest and not joint.startswith(".") and not UNLOCK.match(rest):
            name, after, more = first_name(rest, lambda each: spelt(each, known), JOINT)
            if A_CHANGE.search(name) and not spelt(name, known):
                break
            yield Clause(name if name_key(name) in known else name.removesuffix("."), unlocks=True)
            rest, joint = more, after
    if rest:
        yield Clause(rest)


def besides_unlocks(text: str, known: Container[str]) -> str:
    return "; ".join(each.text for each in clauses(text, known) if not each.unlocks)


@dataclass
class Effect:
    cards: list[Card] = field(default_factory=list)
    types: list[FacilityType] = field(default_factory=list)
    manual: list[str] = field(default_factory=list)
    # Each name that finds nothing to unlock, or more than one thing, and what to say of it.
    unresolved: list[tuple[str, str]] = field(default_factory=list)

    @property
    def problems(self) -> list[str]:
        return [message for _, message in self.unresolved]


class Unlockables:
    def __init__(
        self,
        scene: Scene,
        but: Collection[object] = (),
        listed: Container[str] = (),
        named_in: str = "",
    ) -> None:
        """`listed` is the names in a pack, of which some may have failed to load.

        With `named_in`, only the cards that this text may name are fetched, since decks are large.
        """
        self.listed = listed
        types = FacilityType.objects.filter(game=scene.game)
        # Looking for a near miss is slow, so only the first few problems get one.
        self.hints = 50
        self.things: dict[str, list[Card | FacilityType]] = {}
        deck = cards.catalogue(scene, PROTECTION, "equipment")
        if text := name_key(named_in):
            titles = deck.values_list("pk", "code", "name").order_by()
            deck = deck.filter(
                pk__in=[pk for pk, *its in titles if any(name_key(it) in text for it in its)]
            )
        everything: list[Card | FacilityType] = [*deck, *types]
        for thing in (
            each for each in everything if (getattr(each, "kind", ""), each.code) not in but
        ):
            for name in {name_key(thing.code), name_key(thing.name)}:
                self.things.setdefault(name, []).append(thing)

    def read(self, text: str) -> Effect:
        effect = Effect()
        for name, unlocks in clauses(text, self.listed or self.things):
            if not unlocks:
                effect.manual.append(name)
                continue
            match self.things.get(spelt(name, self.things), []):
                case [Card() as card]:
                    effect.cards.append(card)
                case [FacilityType() as kind]:
                    effect.types.append(kind)
                case []:
                    self.hints -= 1
                    names = (each[0].name for each in self.things.values())
                    hint = did_you_mean(name, names) if self.hints > 0 else ""
                    message = f"There is nothing called “{name[:40]}” to unlock.{hint}"
                    effect.unresolved.append((spelt(name, self.listed) or name, message))
                case _:
                    message = f"More than one is called “{name}”. Use its code."
                    effect.unresolved.append((name, message))
        return effect
