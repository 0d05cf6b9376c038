"""What a corporation's technologies and types of facility do for it, for as long as it has them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from facilities.models import Facility, FacilityType
from megagame.core.kit.models import Holder
from megagame.core.kit.scene import Scene
from megagame.core.kit.sheets import name_key
from megagame.parts.cards.models import Card, Copy
from megagame.running_hot_base import technologies
from megagame.running_hot_base.lingo import Talents, lingo_of
from megagame.running_hot_base.wording import read_standing
from megagame.running_hot_base.wording.effects import When
from megagame.running_hot_base.wording.perks import Kind
from megagame.running_hot_base.wording.rules import Rule, Rules


class Part(NamedTuple):
    """A line in the working of a sum."""

    label: str
    amount: int


class Source(NamedTuple):
    id: str
    name: str
    printed: str
    # None where it is manual.
    rules: Rules | None
    # For a type of facility: how many of them there are.
    facilities: int = 0

    @classmethod
    def of_type(cls, scene: Scene, kind: FacilityType, facilities: int = 1) -> "Source":
        text = kind.plays_as or kind.benefit
        rules = read_standing(text, Talents.of(scene).lingo) if text else Rules(())
        return cls(kind.pk, kind.name, kind.benefit or kind.plays_as, rules, facilities)

    @classmethod
    def of_technology(cls, card: Card, plays: bool = True) -> "Source":
        text = technologies.rest_of(card)
        rules = Rules(()) if not text else read_standing(text, lingo_of(card)) if plays else None
        printed = card.facts["effect"] if card.facts.get("plays_as") else text
        return cls(card.pk, technologies.piece(card.name).whole, printed or text, rules)

    @classmethod
    def of_copy(cls, copy: Copy) -> "Source":
        return cls.of_technology(copy.card, technologies.PLAYS in copy.detail)


class Standing:
    def __init__(
        self,
        scene: Scene,
        owner: Holder,
        open_ones: Iterable[Facility],
        held: Iterable[Copy] | None = None,
    ) -> None:
        self.owner, self.types = owner, Counter[FacilityType]()
        self.sources: list[Source] = []
        if owner.kind != Holder.BANK:
            self.types.update(each.type for each in open_ones)
            self.sources += (Source.of_type(scene, *each) for each in self.types.items())
            self.sources += map(Source.of_copy, technologies.working_copies(owner, held).values())

    @classmethod
    def of(cls, scene: Scene, owner: Holder) -> "Standing":
        return cls(
            scene,
            owner,
            owner.facilities.filter(opens_turn__lte=scene.clock.turn).select_related("type"),
        )

    def _count(self, name: str) -> int:
        return sum(
            n
            for kind, n in self.types.items()
            if name_key(name) in map(name_key, (kind.name, kind.code))
        )

    def times(self, source: Source, rule: Rule) -> int:
        """How often a rule counts. Unless it says otherwise, a type's does for each facility."""
        if rule.gate and self._count(rule.gate.type) < rule.gate.facilities:
            return 0
        if scale := rule.scale:
            return scale.times(self._count(scale.type) if scale.type else source.facilities)
        return source.facilities or 1

    def at(self, *moments: When | None) -> Iterator[tuple[Source, Rule, int]]:
        for source in self.sources:
            for rule in source.rules.at(*moments) if source.rules else ():
                if times := self.times(source, rule):
                    yield source, rule, times

    def parts(self, kind: Kind, cards: str = "", directed: bool = False) -> list[Part]:
        """What each source adds to a sum, which may be about one kind of protection card."""
        return [
            Part(f"{source.name} × {times}" if times > 1 else source.name, perk.amount * times)
            for source, rule, times in self.at(None, *[When.DIRECTING] * directed)
            for perk in rule.perks
            if perk.kind is kind and (perk.what or perk.against) in ("", cards)
        ]

    def total(self, kind: Kind, cards: str = "", directed: bool = False) -> int:
        return sum(part.amount for part in self.parts(kind, cards, directed))

    def discounted(self, kind: Kind, cost: int) -> int:
        return max(0, cost - self.total(kind))

    @property
    def manual(self) -> list[Source]:
        return [each for each in self.sources if each.rules is None]
