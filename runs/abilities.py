"""What a character, a team, a card or a technology lets a seat do outside runs."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from facilities.standing import Standing
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Scene
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.running_hot_base.cards import EQUIPMENT, wording
from megagame.running_hot_base.lingo import lingo_of
from megagame.running_hot_base.roles import CORPORATION
from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording import read_ability
from megagame.running_hot_base.wording.effects import When
from megagame.running_hot_base.wording.rules import PHASES, Limit, Per, Rule, Rules
from runs import equipment

ABILITY = "ability"
# For one that has a price and no limit of its own.
MOST_A_TURN = 20
PHASE_NAMES = dict(zip(PHASES, ("setup", "action", "team_time"), strict=True))


class Ability(NamedTuple):
    # The same for all who share its uses.
    id: str
    name: str
    printed: str
    rule: Rule
    copy: Copy | None = None

    def __str__(self) -> str:
        return self.name

    def does(self, *kinds: type | fx.Act) -> list[fx.Effect]:
        return [it for it in fx.flattened(self.rule.effects) if it in kinds or type(it) in kinds]

    @property
    def phases(self) -> list[str]:
        if self.rule.when:
            return [PHASE_NAMES[self.rule.when]]
        if self.does(fx.Scout, fx.AddResearch, fx.Act.BUILD):
            return ["setup"]
        return (
            ["setup", "action"] if self.does(fx.Act.DIRECT, fx.Act.BAR) else [*PHASE_NAMES.values()]
        )

    @property
    def limit(self) -> Limit:
        is_paid_for = self.rule.price or self.does(fx.Act.BUILD, fx.Act.DIRECT)
        return self.rule.limit or Limit(MOST_A_TURN if is_paid_for else 1, Per.TURN)

    def uses_left(self, turn: int, used_in: Iterable[int]) -> int:
        """`used_in` has the turn of each use."""
        used = sum(each == turn or self.limit.per is Per.GAME for each in used_in)
        return max(0, self.limit.times - used)


def read(card: Card) -> Rules | None:
    return read_ability(wording(card), lingo_of(card))


def whose(card: Card, seat: Seat) -> str:
    """The id of this seat or of its team, if the ability is theirs."""
    return next(
        (each for each in (seat.pk, seat.team_id) if each and each in card.facts["holders"]), ""
    )


def every_rule(
    seat: Seat, known: Iterable[Card], held: Iterable[Copy], standing: Standing | None
) -> Iterator[Ability]:
    """From the game's ability cards, the seat's equipment and its corporation's standing."""
    for card in known:
        if (owner := whose(card, seat)) and (rules := read(card)):
            for place, rule in enumerate(rules.rules):
                yield Ability(f"{card.pk}.{place}.{owner}", card.name, card.facts["effect"], rule)
    for copy in held:
        for place, rule in enumerate(rules.rules if (rules := equipment.gear(copy.card)) else ()):
            yield Ability(
                f"{copy.pk}.{place}", copy.card.name, copy.card.facts["effect"], rule, copy
            )
    for source in standing.sources if standing else ():
        for place, rule in enumerate(source.rules.rules if source.rules else ()):
            if standing and rule.is_ability and standing.times(source, rule):
                yield Ability(
                    f"{source.id}.{place}.{seat.purse_id}", source.name, source.printed, rule
                )


def _of(scene: Scene, seat: Seat) -> Iterator[Ability]:
    corporation = seat.purse if seat.purse and seat.purse.kind == CORPORATION else None
    standing = Standing.of(scene, corporation) if corporation else None
    return every_rule(
        seat, cards.catalogue(scene, ABILITY), cards.held(seat.purse_id, EQUIPMENT), standing
    )


def usable_by(scene: Scene, seat: Seat) -> list[Ability]:
    return [each for each in _of(scene, seat) if each.rule.is_ability]


def rules_of(scene: Scene, seat: Seat, moment: When) -> list[Ability]:
    return [
        each for each in _of(scene, seat) if each.rule.moment is moment and not each.rule.is_ability
    ]
