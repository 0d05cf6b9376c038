import pytest

from facilities.models import Auction
from megagame.core.kit.errors import Malformed
from tests.cast import refused


def test_the_last_copy_goes_to_whoever_is_first(game):
    game.rival_security.do("shop.buy", card=game.card("Camera"))
    with refused("The last Camera has been sold"):
        game.security.do("shop.buy", card=game.card("Camera"))

    assert (game.rival_security["credits"], game.rival_security.cards) == (18, ["Camera"])
    assert game.security["credits"] == 30


def test_the_shop_lists_rumoured_and_research_cards_but_does_not_sell_them(game):
    shop = game.security.panel("shop")
    assert [item["card"]["name"] for item in shop["rumoured"] + shop["research"]] == [
        "Guard",
        "Oracle",
    ]
    assert "Mirror" not in str(shop)
    for code in ("P9", "Oracle"):
        with refused("isn't on sale yet"):
            game.security.do("shop.buy", card=game.card(code))
    with pytest.raises(Malformed):
        game.security.do("shop.buy", card=game.card("Mirror"))


def test_control_releases_stock_and_a_stale_price_is_refused(game):
    game.control.do("shop.release", card=game.card("P9"), stock=1, price=12)
    with refused("now costs 12 Credits"):
        game.security.do("shop.buy", card=game.card("P9"), price=9)

    game.security.do("shop.buy", card=game.card("P9"), price=12)
    assert game.security["credits"] == 18


def test_the_shop_is_shut_outside_setup(game):
    game.until("action")
    with refused("That is done in Setup"):
        game.security.do("shop.buy", card=game.card("Camera"))


@pytest.fixture
def auction(game):
    game.control.do("shop.auction", card=game.card("Oracle"), reserve=3)
    return Auction.objects.get()


def test_the_highest_bid_wins_when_setup_ends(game, auction):
    with refused("at least 3"):
        game.security.do("shop.bid", auction=auction, amount=2)
    game.security.do("shop.bid", auction=auction, amount=3)
    with refused("Rival has 20 Credits"):
        game.rival_security.do("shop.bid", auction=auction, amount=21)
    game.rival_security.do("shop.bid", auction=auction, amount=7)
    game.until("action")

    assert (game.rival_security["credits"], game.rival_security.cards) == (13, ["Oracle"])
    assert game.security["credits"] == 30
    with refused("has closed"):
        game.security.do("shop.bid", auction=auction, amount=9)


def test_a_bidder_who_has_spent_the_money_loses_to_the_next(game, auction):
    game.security.do("shop.bid", auction=auction, amount=3)
    game.rival_security.do("shop.bid", auction=auction, amount=20)
    game.rival_ceo.do("credits.pay", to=game.ada.purse, amount=1)
    game.control.do("shop.close_auction", auction=auction)
    assert game.log[0].summary == "Acme won Oracle for 3 Credits."
