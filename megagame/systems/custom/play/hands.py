"""What a seat holds: its own cards, and its team's."""

from collections.abc import Iterable, Iterator

from django.db.models import Q, QuerySet

from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act, Scene
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.parts.roster.purses import purse_of
from megagame.parts.trades.terms import Goods
from megagame.systems.custom.design.whole import Design
from megagame.systems.custom.play.boards import CARD, design_of


def of(seat: Seat) -> QuerySet[Copy]:
    whose = Q(holder=seat.purse_id) | (
        Q(holder__team=seat.team_id, holder__seats=None) if seat.team_id else Q()
    )
    return Copy.objects.filter(whose, game=seat.game_id).select_related("card")


def hidden_roles(design: Design, held: Iterable[Copy]) -> set[str]:
    return {design.cards[each.card.code].face.role for each in held} - {""}


class Tradable(Goods[Copy]):
    def held_by(self, seat: Seat) -> list[Copy]:
        types = design_of(seat.game).cards
        return [each for each in of(seat) if types[each.card.code].tradable != "no"]

    def catalogue(self, scene: Scene) -> dict[str, dict[str, str]]:
        types, decks = design_of(scene).cards, dict[str, dict[str, str]]()
        for card in (it for it in cards.catalogue(scene, CARD) if types[it.code].tradable == "yes"):
            decks.setdefault(card.facts["deck"], {})[card.pk] = card.name
        return decks

    def matching(self, held: list[Copy], wanted: str, strong: bool) -> Iterator[Copy]:
        return (each for each in held if each.card_id == wanted)

    def give(self, act: Act, thing: Copy, giver: Seat, taker: Seat) -> None:
        cards.hand_over(thing, purse_of(taker))
