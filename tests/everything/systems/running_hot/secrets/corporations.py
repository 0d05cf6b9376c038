from facilities.models import Auction
from tests.everything.systems.running_hot.secrets import ACME, CATS, secret


@secret(*ACME)
def a_corporations_credits(game):
    return lambda other: other and game.adjust("Acme", "credits", 5)


@secret("Ada", *ACME)
def a_payment(game):
    return lambda other: other and game.ceo.do("credits.pay", to=game.ada.purse, amount=2)


@secret(*CATS)
def a_runners_wounds(game):
    return lambda other: other and game.adjust(game.ada, "wounds", 1)


@secret("Ada")
def a_runners_hand(game):
    return lambda other: other and game.ada.gets("Crowbar", equip=True)


@secret(*ACME)
def an_announcement_to_a_team(game):
    to = f"team:{game.ceo.seat.team_id}"
    return lambda other: other and game.control.do("announcement.send", to=to, text="Psst")


@secret("Ben")
def an_announcement_to_a_seat(game):
    to = f"seat:{game.ben.pk}"
    return lambda other: other and game.control.do("announcement.send", to=to, text="Psst")


@secret()
def what_control_has_staged(game):
    change = {"holder": game.holder("Acme"), "tracker": "income", "delta": -3, "reason": "Fraud"}
    return lambda other: other and game.control.do("upkeep.stage", **change)


@secret(*ACME)
def why_income_changed_at_team_time(game):
    change = {"holder": game.holder("Acme"), "tracker": "income", "delta": -3}

    def play(other):
        game.control.do("upkeep.stage", reason="Fraud" if other else "Bad luck", **change)
        game.next_turn()

    return play


@secret(*ACME)
def defences_budgets_and_directing(game):
    return lambda other: other and game.defend("Guard", "Firewall", budget=4, directed=True)


@secret(*ACME)
def where_a_technology_is(game):
    def play(other):
        if other:
            game.control.do(
                "facility.store", technology=game.card("Kite"), facility=game.facility("HQ")
            )

    return play


@secret(*ACME)
def a_building_site(game):
    research = game.facility("Lab").type
    return lambda other: other and game.ceo.do("facility.build", type=research, name="Annex")


@secret("Security", "Rival Security")
def who_leads_an_auction(game):
    game.control.do("shop.auction", card=game.card("Oracle"), reserve=1)
    auction = Auction.objects.get(game=game.id)
    return lambda other: (game.security if other else game.rival_security).do(
        "shop.bid", auction=auction, amount=3
    )
