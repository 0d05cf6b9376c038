"""What Security is told of auctions, of new facilities, and of Control's changes."""

from facilities.models import Auction
from tests.running_hot.told import heard


def auction_with_bids(game, ours, theirs):
    game.control.do("shop.auction", card=game.card("Oracle"), reserve=2)
    auction = Auction.objects.get()
    game.security.do("shop.bid", auction=auction, amount=ours)
    game.rival_security.do("shop.bid", auction=auction, amount=theirs)
    return auction


def test_bidders_hear_of_an_auction_from_its_opening_to_its_close(game):
    auction_with_bids(game, 2, 5)
    game.until("action")
    assert game.security.told == [
        "You lost the auction for Oracle. It sold for 5 Credits.",
        "You have been outbid for Oracle. The best bid is 5.",
        "Oracle is up for auction, from 2 Credits.",
    ]
    assert game.rival_security.told[0] == "You won Oracle at auction, for 5 Credits."


def test_the_best_bidder_is_told_when_they_could_not_pay(game):
    auction = auction_with_bids(game, 2, 20)
    game.adjust("Rival", "credits", -1)
    game.control.do("shop.close_auction", auction=auction)
    assert "you couldn’t pay your bid of 20" in game.rival_security.told[0]
    assert game.security.told[0] == "You won Oracle at auction, for 2 Credits."


def test_security_hears_what_control_does_to_its_facilities_and_not_what_it_does_itself(game):
    game.defend("Guard", budget=3)
    game.control.do("facility.budget", facility=game.facility("Lab"), amount=1)
    assert game.security.told == [
        "Control: Set the budget of Lab to 1 Credit.",
        "Control: Installed Guard in Lab.",
    ]
    assert game.rival_security.told == []


def test_only_its_corporation_is_told_that_a_facility_has_opened_and_only_once(game):
    game.until("setup")
    game.grant(credits=30)
    game.ceo.do("facility.build", type=game.facility("Lab").type, name="Annexe")
    game.until("team_time")
    assert heard(game, "is open. Runners") == set()
    game.next_turn()
    assert heard(game, "Annexe") == {"Ceo", "Security", "Research"}
    game.next_turn()
    assert sum("is open. Runners" in text for text in game.security.told) == 1
