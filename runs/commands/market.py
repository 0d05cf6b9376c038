"""The equipment market shares the corporation shop's shelves."""

from django.db.models import QuerySet

from facilities import shop
from facilities.models import Listing
from megagame.core.kit import ledger, notices
from megagame.core.kit.command import command, during
from megagame.core.kit.fields import Flag, Pick, Shown, Whole, public
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.words import count
from megagame.parts import cards
from megagame.parts.cards.models import Card
from megagame.parts.roster.purses import purse_of
from megagame.running_hot_base.cards import EQUIPMENT
from megagame.running_hot_base.roles import RUNNERS
from runs import intel
from runs.commands.base import is_runner


def wares(scene: Scene) -> QuerySet[Card]:
    return cards.catalogue(scene, EQUIPMENT, intel.RECON).exclude(facts__category="ability")


@command(
    "shop.buy_equipment",
    who=is_runner,
    when=[during("setup")],
    card=Pick(public(lambda act: wares(act).filter(listing__isnull=False))),
    price=Shown(default=None),
)
def buy(act: Act, card: Card, price: int | None) -> str:
    """Buy from the market, first come first served. Name the price you saw, to be sure of it."""
    return shop.sell(act, purse_of(act.player), card, price)


@command(
    "shop.set_market",
    card=Pick(wares),
    stock=Whole(0, 50),
    price=Whole(0, 9999),
    unlimited=Flag(default=False),
)
def set_market(act: Act, card: Card, stock: int, price: int, unlimited: bool) -> str:
    """Set how many of an item the market has, and their price."""
    terms = {"availability": Listing.Availability.SALE, "price": price, "unlimited": unlimited}
    Listing.objects.update_or_create(terms, game=act.game, card=card)
    shelves = shop.shelves(act)
    stocked = list(card.copies.filter(holder=shelves))
    for surplus in stocked[stock:]:
        cards.hand_over(surplus, ledger.bank(act))
    for _ in range(stock - len(stocked)):
        cards.mint(act, card, shelves)
    how_many = "an unlimited stock" if unlimited else stock
    summary = f"The market has {how_many} of {card}, at {count(price, 'Credit')}."
    if unlimited or stock > len(stocked):
        notices.notify(act, RUNNERS, summary, "lookup/market/")
    return summary
