"""The corporation shop's stock and auctions."""

from facilities.models import Auction
from megagame.core import ledger
from megagame.core.models import Holder
from megagame.core.scene import Act, Scene
from megagame.core.words import count
from megagame.world import cards
from megagame.world.trackers import CREDITS

SHOP = "shop"


def shelves(scene: Scene) -> Holder:
    return Holder.objects.get(game=scene.game, kind=SHOP)


def least_bid(auction: Auction) -> int:
    best = auction.bids.first()
    return best.amount + 1 if best else auction.reserve


def close(act: Act, auction: Auction) -> str:
    """The highest bidder who can still pay gets a copy. A bid holds no Credits back."""
    auction.change(open=False, round=auction.round + 1)
    for bid in auction.bids.select_related("bidder"):
        if bid.amount <= ledger.value(bid.bidder, CREDITS):
            why = f"Won {auction} at auction"
            ledger.transfer(act, CREDITS, bid.amount, bid.bidder, ledger.bank(act), why)
            cards.mint(act, auction.card, bid.bidder)
            auction.change(winner=bid.bidder, price=bid.amount)
            return f"{bid.bidder} won {auction} for {count(bid.amount, 'Credit')}."
    return f"{auction} went unsold."


def close_auctions(act: Act) -> None:
    for auction in Auction.objects.filter(game=act.game, open=True):
        close(act, auction)
