from django.db.models import Q

from facilities import shop as shops
from facilities.models import Auction, Listing
from facilities.panels.defences import corporation
from facilities.protection import PROTECTION, face
from megagame.core.kit import numbers
from megagame.core.kit.audiences import Per, roles
from megagame.core.kit.models import Holder
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.parts import cards
from megagame.running_hot_base.roles import SECURITY
from megagame.running_hot_base.trackers import CREDITS


@shared
def _listings(look: Look) -> dict[str, list[Data]]:
    shelves = shops.shelves(look.scene)
    look.watch(Listing)
    cards.follow(look, shelves.pk, PROTECTION)
    listed: dict[str, list[Data]] = {each: [] for each in Listing.Availability.values}
    for row, stock in shops.listed(look.scene, PROTECTION):
        listed[row.availability].append(
            {"card": face(row.card), "price": row.price, "stock": stock}
        )
    return listed


@shared
def _lots(look: Look) -> list[tuple[Data, Holder | None]]:
    """Each auction, with who is ahead in it."""
    look.watch(Auction)
    rows = Auction.objects.filter(Q(open=True) | Q(turn__gte=look.clock.turn), game=look.game)
    found = []
    for auction in rows.select_related("card", "winner"):
        best = auction.bids.select_related("bidder").first()
        ahead = (best.bidder if best else None) if auction.open else auction.winner
        lot = {
            "id": auction.pk,
            "card": face(auction.card),
            "open": auction.open,
            "best": (best.amount if best else 0) if auction.open else auction.price,
            "least": shops.least_bid(auction),
        }
        found.append((lot, ahead))
    return found


@panel("facilities/shop", roles(SECURITY), Per.TEAM)
def shop(look: Look) -> Data:
    buyer = corporation(look)
    look.follow_numbers(buyer.pk, CREDITS)
    have, listings = numbers.values(look, buyer.pk)[CREDITS.name], _listings(look)
    return listings | {
        "sale": [each | {"short": max(0, each["price"] - have)} for each in listings["sale"]],
        "auctions": [lot | {"ours": ahead == buyer} for lot, ahead in _lots(look)],
        "have": have,
        "open": look.clock.phase == "setup",
    }


@panel("facilities/stockroom", large=True)
def stockroom(look: Look) -> Data:
    every_card = cards.catalogue(look.scene, PROTECTION)
    return _listings(look) | {
        "auctions": [lot | {"ahead": ahead and ahead.name} for lot, ahead in _lots(look)],
        "cards": [{"id": card.pk, "name": card.name} for card in every_card],
    }
