import pytest

from megagame.core.kit.errors import Malformed
from megagame.core.models import recording
from runs.models import Intel
from tests.cast import refused


def test_any_mix_of_goods_moves_at_once(game):
    game.grant(cog=4)
    game.ada.gets("Crowbar", equip=True)
    game.ada.gets("Stakeout", "The Ledger", "Acme stock certificate")
    game.ada.do("recon.scout", card=game.ada.copy("Stakeout"), facility=game.facility("Tower"))
    game.copy_for("Ada", "Teapot", "good")
    offer = game.ada.offers(
        game.research,
        give=["Crowbar", "blackmail", "certificate", "Teapot", "intel on Tower"],
        want=["Door"],
        want_credits=12,
        want_points=[3],
    )
    (shown,) = game.research.panel("offers")["offers"]
    assert shown["give"] == "3 Cog, 12 Credits and Door"
    assert "Ledger" not in shown["get"]
    game.research.do("trade.accept", offer=offer)

    assert (game.ada.cards, game.ada["credits"], game.ada["cog"]) == (["Door", "Stakeout"], 16, 3)
    assert {"Crowbar", "The Ledger", "Acme stock certificate", "good Teapot"} < {*game.ceo.cards}
    for player in (game.ada, game.research):
        assert player.panel("notebook")["intel"][0]["lines"][0]["name"] == "Guard"


def test_nothing_moves_if_either_side_falls_short_on_acceptance(game):
    game.ada.gets("Patch")
    offer = game.ada.offers(game.ben, give=["Patch"], give_credits=2, want=["Flash"])
    before = game.snapshot()
    with refused("You don't have Flash"):
        game.ben.do("trade.accept", offer=offer)
    assert game.snapshot() == before

    game.ben.gets("Flash")
    game.cy.do("trade.accept", offer=game.ada.offers(game.cy, give=["Patch"]))
    with refused("Ada can't make good"):
        game.ben.do("trade.accept", offer=offer)
    assert (game.ben.cards, game.ben["credits"]) == (["Flash"], 5)


def test_an_offer_is_accepted_once_and_only_by_its_seat(game):
    offer = game.ada.offers(game.ceo, give_credits=1)
    for player in (game.ada, game.security):
        with pytest.raises(Malformed):
            player.do("trade.accept", offer=offer)
    game.ceo.do("trade.accept", offer=offer)
    with refused("has been accepted"):
        game.ceo.do("trade.accept", offer=offer)


def test_an_offer_can_be_declined_withdrawn_or_left_to_lapse(game):
    offers = [game.ada.offers(game.ben, give_credits=n) for n in (1, 2, 3)]
    game.ben.do("trade.cancel", offer=offers[0])
    game.ada.do("trade.cancel", offer=offers[1])
    for offer, state in zip(offers, ("declined", "withdrawn"), strict=False):
        with refused(f"has been {state}"):
            game.ben.do("trade.accept", offer=offer)
    game.next_turn()
    assert len(game.ben.panel("offers")["offers"]) == 1
    game.next_turn()
    assert game.ben.panel("offers")["offers"] == []


def test_only_what_is_yours_and_loose_can_be_offered(game):
    game.defend("Lift")
    game.ada.gets("Stakeout")
    game.ben.gets("Patch")
    for giver, thing in [
        (game.ceo, game.ceo.copy("Lift")),
        (game.ceo, game.ceo.copy("Laser")),
        (game.ada, game.ada.copy("Stakeout")),
        (game.ada, game.ben.copy("Patch")),
    ]:
        with pytest.raises(Malformed):
            giver.do("trade.offer", to=game.cy, give=[thing.pk])
    with refused("enough Credits"):
        game.ada.offers(game.cy, give_credits=6)
    with refused("Offer something"):
        game.ada.offers(game.cy)


def test_one_card_cannot_be_given_twice_over(game):
    game.ada.gets("Patch")
    with refused("You don't have Patch"):
        game.ada.offers(game.ben, give=["Patch", "Patch"])


def test_a_buyer_can_insist_on_a_better_copy(game):
    game.copy_for("Ada", "Teapot", "weak")
    offer = game.research.offers(game.ada, want=["Teapot"], no_weak_copies=True, give_credits=5)
    with refused("You don't have a copy of Teapot"):
        game.ada.do("trade.accept", offer=offer)
    game.copy_for("Ada", "Teapot", "stolen")
    game.ada.do("trade.accept", offer=offer)
    assert game.ada.cards == ["weak Teapot"]


def test_gear_is_not_slipped_out_of_a_run(game):
    game.ada.gets("Crowbar", equip=True)
    offer = game.ada.offers(game.ben, give=["Crowbar"])
    game.raid(game.ada)
    # As Ben would be told if she no longer had it.
    with refused("Ada can't make good on that offer now"):
        game.ben.do("trade.accept", offer=offer)
    with refused("while you are on a run"):
        game.ada.do("trade.accept", offer=game.ben.offers(game.ada, want=["Crowbar"]))


def test_the_leader_splits_the_take_in_one_step(game):
    game.defend("Guard", "Camera", "Door", "Firewall")
    game.raid(game.ada, game.ben, game.cy, game.dot)
    game.win()
    game.cy.move("leave")
    game.break_in()
    game.ada.move("take_credits")
    game.ada.move("get_out")
    shares = [each["share"] for each in game.ada.panel("take")["crew"]]
    with refused("come to 15, and you have 12"):
        game.ada.do("trade.split", run=game.run, shares=[5, 5, 5])

    game.ada.do("trade.split", run=game.run, shares=shares)
    assert [each["credits"] for each in (game.ada, game.ben, game.cy, game.dot)] == [8, 7, 5, 7]
    assert game.ada.panel("take") == {}


@pytest.mark.parametrize("filed_under_it", [False, True], ids=["new", "from an older game"])
def test_a_note_of_where_a_technology_is_is_not_sold_as_intel_on_that_place(game, filed_under_it):
    game.until("setup")
    game.ada.gets("Gossip")
    aim = {"corporation": game.ceo.purse, "technology": game.card("Laser")}
    game.ada.do("recon.scout", card=game.ada.copy("Gossip"), **aim)
    if filed_under_it:
        with recording.record():
            Intel.objects.update(facility=game.facility("Lab"))

    with refused("You don't have intel on Lab"):
        game.ada.do("trade.accept", offer=game.ben.offers(game.ada, want=["intel on Lab"]))
    offer = game.ada.offers(game.cy, give=["intel on"])
    assert "Lab" not in game.cy.panel("offers")["offers"][0]["get"]
    game.cy.do("trade.accept", offer=offer)
    assert game.cy.panel("notebook")["intel"][0]["lines"] == [{"name": "Lab", "card": None}]


def scout_the_tower_twice(game):
    game.ada.gets("Stakeout", "Bin Search")
    for name in ("Stakeout", "Bin Search"):
        game.ada.do("recon.scout", card=game.ada.copy(name), facility=game.facility("Tower"))


def test_two_notes_on_one_facility_can_be_told_apart_without_being_read(game):
    scout_the_tower_twice(game)
    notes = [each for each in game.ada.panel("trading")["mine"] if "intel" in each["name"]]
    assert [each["says"] for each in notes] == ["Teapot", "Guard and Firewall"]

    game.ada.do("trade.offer", to=game.ben, give=[each["id"] for each in notes])
    assert game.ben.panel("offers")["offers"][0]["get"] == (
        "intel on Tower (“Technologies in Tower”), from turn 1 and "
        "intel on Tower (“The outermost protection in Tower, 2 cards deep”), from turn 1"
    )


def test_the_seller_chooses_which_note_goes(game):
    scout_the_tower_twice(game)
    offer = game.ben.offers(game.ada, want=["intel on Tower"], give_credits=1)
    (choice,) = game.ada.panel("accepting", offer=offer)["choices"]
    ids = [each["id"] for each in choice["options"]]
    for give in ([], ids, ["nonsense"]):
        with refused("Choose 1 of your 2"):
            game.ada.do("trade.accept", offer=offer, give=give)
    assert game.ben.panel("accepting", offer=offer) == {}

    game.ada.do("trade.accept", offer=offer, give=ids[1:])
    (note,) = game.ben.panel("notebook")["intel"]
    assert note["title"] == "The outermost protection in Tower, 2 cards deep (from Ada)"


def test_no_other_copy_goes_in_place_of_the_one_chosen(game):
    weak, _ = (game.copy_for("Ada", "Teapot", form) for form in ("weak", "good"))
    offer = game.research.offers(game.ada, want=["Teapot"])
    game.control.do("card.move", card=weak, to=game.ben.purse)
    with refused("no longer to hand"):
        game.ada.do("trade.accept", offer=offer, give=[weak.pk])
