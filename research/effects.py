"""What a technology does: "Unlock: NAME" is handed over, and the rest is Control's."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from facilities.models import FacilityType
from facilities.protection import PROTECTION
from megagame.core.kit.scene import Scene
from megagame.core.kit.sheets import did_you_mean
from megagame.parts import cards
from megagame.parts.cards.models import Card

UNLOCK = re.compile(r"unlocks?\b:? *(.+?)\.?", re.IGNORECASE)


def parts(text: str) -> list[str]:
    return list(filter(None, map(str.strip, re.split(r"[;\n]", text))))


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
    def __init__(self, scene: Scene, but: Collection[object] = ()) -> None:
        types = FacilityType.objects.filter(game=scene.game)
        # Looking for a near miss is slow, so only the first few problems get one.
        self.hints = 50
        self.things: dict[str, list[Card | FacilityType]] = {}
        everything: list[Card | FacilityType] = [
            *cards.catalogue(scene, PROTECTION, "equipment"),
            *types,
        ]
        for thing in (
            each for each in everything if (getattr(each, "kind", ""), each.code) not in but
        ):
            for name in {thing.code.casefold(), thing.name.casefold()}:
                self.things.setdefault(name, []).append(thing)

    def read(self, text: str) -> Effect:
        effect = Effect()
        for part in parts(text):
            if (unlock := UNLOCK.fullmatch(part)) is None:
                effect.manual.append(part)
                continue
            name = unlock[1].casefold()
            bare = re.sub(r"^(the|an?) | (facility( type)?|card)$", "", name)
            match self.things.get(name) or self.things.get(bare, []):
                case [Card() as card]:
                    effect.cards.append(card)
                case [FacilityType() as kind]:
                    effect.types.append(kind)
                case []:
                    self.hints -= 1
                    names = (each[0].name for each in self.things.values())
                    hint = did_you_mean(unlock[1], names) if self.hints > 0 else ""
                    message = f"There is nothing called “{unlock[1][:40]}” to unlock.{hint}"
                    effect.unresolved.append((unlock[1], message))
                case _:
                    message = f"More than one is called “{unlock[1]}”. Use its code."
                    effect.unresolved.append((unlock[1], message))
        return effect
