from django.db.models import QuerySet

from facilities import shop, staff
from facilities.models import Auction, Bid, Listing
from facilities.protection import PROTECTION
from megagame.core.kit import ledger, notices
from megagame.core.kit.audiences import roles
from megagame.core.kit.command import command, during
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Flag, Pick, Shown, Whole, public
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count
from megagame.parts import cards
from megagame.parts.cards.models import Card
from megagame.parts.roster.purses import purse_of
from megagame.running_hot_base.roles import SECURITY
from megagame.running_hot_base.trackers import CREDITS


def is_security(seat: Seat) -> bool:
    return seat.role == SECURITY


def protection_cards(act: Act) -> QuerySet[Card]:
    return cards.catalogue(act, PROTECTION)


@public
def auctions(act: Act) -> QuerySet[Auction]:
    return Auction.objects.filter(turn__gte=act.clock.turn - 1).select_related("card")


def any_auction(act: Act) -> bool:
    return Auction.objects.filter(game=act.game, open=True).exists()


@command(
    "shop.buy",
    who=is_security,
    when=[during("setup")],
    card=Pick(public(lambda act: protection_cards(act).filter(listing__isnull=False))),
    price=Shown(default=None),
)
def buy(act: Act, card: Card, price: int | None) -> str:
    """Buy a protection card, first come first served. Name the price you saw, to be sure of it."""
    return shop.sell(act, purse_of(act.player), card, price)


@command(
    "shop.release",
    card=Pick(protection_cards),
    stock=Whole(0, 50),
    price=Whole(0, 9999, default=None),
    unlimited=Flag(default=False),
)
def release(act: Act, card: Card, stock: int, price: int | None, unlimited: bool) -> str:
    """Put a card on sale, adding this many copies to the shop's stock. A price replaces its own."""
    if price is None:
        on_sale = Listing.objects.filter(card=card, availability=Listing.Availability.SALE).first()
        price = on_sale.price if on_sale else card.facts["cost"]
    if price is None:
        raise Refused(f"{card} has no printed cost, so name a price.")
    terms = {"availability": Listing.Availability.SALE, "price": price, "unlimited": unlimited}
    Listing.objects.update_or_create(game=act.game, card=card, defaults=terms)
    if unlimited:
        summary = f"The shop has an unlimited stock of {card}, at {count(price, 'Credit')}."
        notices.notify(act, roles(SECURITY), summary, "shop")
        return summary
    shelves = shop.shelves(act)
    for _ in range(stock):
        cards.mint(act, card, shelves)
    if stock:
        text = f"The shop has {stock} more of {card}, at {count(price, 'Credit')}."
        notices.notify(act, roles(SECURITY), text, "shop")
    return f"Released {count(stock, 'copy', 'copies')} of {card} at {count(price, 'Credit')}."


@command("shop.auction", card=Pick(protection_cards), reserve=Whole(1, 9999))
def auction(act: Act, card: Card, reserve: int) -> str:
    """Auction one copy. It closes when Control says, or when Setup next ends."""
    lot = Auction.objects.create(game=act.game, card=card, reserve=reserve, turn=act.clock.turn)
    text = f"{card} is up for auction, from {count(reserve, 'Credit')}."
    notices.notify(act, roles(SECURITY), text, shop.link_to(lot))
    return f"Opened an auction for {card}, from {count(reserve, 'Credit')}."


def _check_open(auction: Auction) -> None:
    if not auction.open:
        raise Refused(f"The auction for {auction} has closed.")


@command("shop.bid", who=is_security, offered=any_auction, auction=Pick(auctions), amount=Whole(1))
def bid(act: Act, auction: Auction, amount: int) -> str:
    """Outbid everyone so far. Rivals see the amount, but not whose it is."""
    bidder = purse_of(act.player)
    _check_open(auction)
    if amount < (least := shop.least_bid(auction)):
        raise Refused(f"A bid must now be at least {least}.")
    if amount > (have := ledger.value(bidder, CREDITS)):
        raise Refused(f"You can't bid {amount}; {bidder} has {count(have, 'Credit')}.")
    if (best := auction.bids.first()) and best.bidder != bidder:
        text = f"You have been outbid for {auction}. The best bid is {amount}."
        notices.notify(act, staff.of(best.bidder, SECURITY), text, shop.link_to(auction))
    Bid.objects.create(game=act.game, auction=auction, bidder=bidder, amount=amount)
    auction.change(round=auction.round + 1)
    return f"{bidder} bid {amount} for {auction}."


@command("shop.close_auction", offered=any_auction, auction=Pick(auctions))
def close_auction(act: Act, auction: Auction) -> str:
    """Sell to the highest bidder who can still pay."""
    _check_open(auction)
    return shop.close(act, auction)
