"""The corporation shop's stock and auctions."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from facilities import services, staff
from facilities.models import Auction, Listing
from megagame.core.kit import ledger, notices
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Holder
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.sheets import Cells, CheckedPack, Number, Row, Sheet
from megagame.core.kit.words import count
from megagame.parts import cards
from megagame.parts.cards import loading
from megagame.parts.cards.models import Card, Copy
from megagame.running_hot_base.roles import SECURITY
from megagame.running_hot_base.trackers import CREDITS

SHOP = "shop"
HIDDEN = "hidden"
DEFAULT_STOCK = 3
UNLIMITED = "unlimited"
MOST_OF_A_KIND = 50


class Stock(Number):
    takes = "A number of copies, or “unlimited”"

    def __init__(self) -> None:
        super().__init__(most=50)

    def clean(self, value: Any) -> Any:
        endless = str(value).strip().casefold() in (UNLIMITED, "infinite", "no limit", "∞")
        return UNLIMITED if endless else super().clean(value)


def _copies(cells: Cells) -> int:
    """An unlimited stock is made as it is sold."""
    return 0 if cells.get("stock") == UNLIMITED else int(cells.get("stock", DEFAULT_STOCK))


def shelves(scene: Scene) -> Holder:
    return Holder.objects.get(game=scene.game, kind=SHOP)


def stock(
    act: Act, pack: CheckedPack, wares: Iterable[tuple[Card, Row]], offered: Callable[[Cells], str]
) -> None:
    """List cards as the pack has them. What Control has changed stands unless the row has too."""

    def supply(cells: Cells | None) -> int:
        on_sale = cells and offered(cells) == Listing.Availability.SALE
        return _copies(cells) if cells and on_sale else 0

    listings = {each.card_id: each for each in Listing.objects.filter(game=act.game)}
    holder, new, copies = shelves(act), [], []
    for card, row in wares:
        listing, availability = listings.get(card.pk), offered(row.cells)
        relisted = row.was is None or offered(row.was) != availability
        unlimited = row["stock"] == UNLIMITED
        if listing and row.edited("stock"):
            listing.correct(unlimited=unlimited)
        copies.append((card, holder, supply(row.cells) - supply(row.was)))
        if availability == HIDDEN:
            if listing and relisted:
                listing.delete()
            elif listing and row.moved("cost") and row["cost"] is not None:
                listing.correct(price=row["cost"])
        elif listing is None:
            if relisted or row.moved("cost"):
                terms = {"availability": availability, "price": row["cost"] or 0}
                new.append(Listing(game=act.game, card=card, unlimited=unlimited, **terms))
        else:
            if row.moved("cost"):
                listing.correct(price=row["cost"] or 0)
            if relisted:
                listing.correct(availability=availability)
    Listing.objects.bulk_create(new)
    loading.stock(act, pack, copies)


def delist(act: Act, pack: CheckedPack, sheet: Sheet, kind: str) -> None:
    codes = [cells["code"] for cells in pack.removed[sheet]]
    Listing.objects.filter(game=act.game, card__kind=kind, card__code__in=codes).delete()


def listed(scene: Scene, *kinds: str) -> list[tuple[Listing, int | str]]:
    """With how many are left or "unlimited", the cheapest first."""
    left = Counter(Copy.objects.filter(holder=shelves(scene)).values_list("card", flat=True))
    rows = Listing.objects.filter(game=scene.game, card__kind__in=kinds).select_related("card")
    rows = rows.order_by("price", "card__name", "card__code")
    return [(row, UNLIMITED if row.unlimited else left[row.card_id]) for row in rows]


def sell(act: Act, buyer: Holder, card: Card, price: int | None) -> str:
    listing = card.listing
    if listing.availability != Listing.Availability.SALE:
        raise Refused(f"{card} isn't on sale yet.")
    if price not in (None, listing.price):
        raise Refused(f"{card} now costs {count(listing.price, 'Credit')}.")
    copy = card.copies.filter(holder=shelves(act)).first()
    if copy is None and listing.unlimited:
        if card.copies.filter(holder=buyer).count() >= MOST_OF_A_KIND:
            raise Refused(f"You have {MOST_OF_A_KIND} of {card}. Use or trade one first.")
        copy = cards.mint(act, card, buyer)
    if copy is None:
        raise Refused(f"The last {card} has been sold.")
    services.charge(act, buyer, listing.price, f"Bought {card}")
    cards.hand_over(copy, buyer)
    return f"{buyer} bought {card} for {count(listing.price, 'Credit')}."


def least_bid(auction: Auction) -> int:
    best = auction.bids.first()
    return best.amount + 1 if best else auction.reserve


def link_to(auction: Auction) -> str:
    return f"shop/auction-{auction.pk}"


def close(act: Act, auction: Auction) -> str:
    """The highest bidder who can still pay gets a copy. A bid holds no Credits back."""
    auction.change(open=False, round=auction.round + 1)
    bids = list(auction.bids.select_related("bidder"))
    if won := next((b for b in bids if b.amount <= ledger.value(b.bidder, CREDITS)), None):
        why = f"Won {auction} at auction"
        ledger.transfer(act, CREDITS, won.amount, won.bidder, ledger.bank(act), why)
        cards.mint(act, auction.card, won.bidder)
        auction.change(winner=won.bidder, price=won.amount)
    price = count(auction.price, "Credit")
    for bidder, highest in {bid.bidder: bid.amount for bid in reversed(bids)}.items():
        if bidder == auction.winner:
            text = f"You won {auction} at auction, for {price}."
        elif highest > auction.price:
            text = f"You lost the auction for {auction}: you couldn’t pay your bid of {highest}."
        else:
            text = f"You lost the auction for {auction}. It sold for {price}."
        notices.notify(act, staff.of(bidder, SECURITY), text, link_to(auction))
    return f"{won.bidder} won {auction} for {price}." if won else f"{auction} went unsold."


def close_auctions(act: Act) -> None:
    """Auctions close, and each card goes to the best bidder who can pay."""
    for auction in Auction.objects.filter(game=act.game, open=True):
        close(act, auction)


def printed(kind: str) -> Callable[[Scene, list[Row]], Iterator[tuple[Row, str]]]:
    """Every copy in the game, and the stock of those that are yet to go on sale."""

    def copies(scene: Scene, rows: list[Row]) -> Iterator[tuple[Row, str]]:
        have = Counter(each.card.code for each in cards.everywhere(scene, kind))
        listings = Listing.objects.filter(game=scene.game, card__kind=kind)
        to_come = {
            *listings.exclude(availability=Listing.Availability.SALE).values_list(
                "card__code", flat=True
            )
        }
        for row in rows:
            more = _copies(row.cells) if row["code"] in to_come else 0
            more += DEFAULT_STOCK * (row["stock"] == UNLIMITED)
            price = "" if row["cost"] is None else CREDITS.counted(row["cost"])
            yield from [(row, price)] * max(1, have[row["code"]] + more)

    return copies
