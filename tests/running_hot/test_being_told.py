"""Whatever someone else, or a deadline, does to a seat is in its inbox."""

from megagame.parts.press.models import Story
from tests.cast import refused
from tests.running_hot.told import follow, heard, inbox, waited_on

ACME = {"Ceo", "Security", "Research"}


def test_an_offer_is_announced_and_waited_on(game):
    offer = game.ada.offers(game.ceo, give_credits=2, want=["Door"])
    assert heard(game, "Ada offers 2 Credits for Door") == {"Ceo"}
    assert waited_on(game, "Ada offers you") == {"Ceo"}
    game.ceo.do("trade.accept", offer=offer)
    assert (heard(game, "was accepted"), waited_on(game, "offer")) == ({"Ada"}, set())
    assert follow(game.ada)["offers"][0]["state"] == "accepted"


def test_the_other_side_hears_how_an_offer_ended(game):
    offers = [game.ada.offers(game.ben, give_credits=n) for n in (1, 2, 3)]
    assert waited_on(game, "3 offers") == {"Ben"}
    game.ben.do("trade.cancel", offer=offers[0])
    game.ada.do("trade.cancel", offer=offers[1])
    game.next_turn()
    game.next_turn()
    assert heard(game, "was declined: 1 Credit") == {"Ada"}
    assert heard(game, "was withdrawn: 2 Credits") == {"Ben"}
    assert heard(game, "lapsed: 3 Credits") == {"Ada", "Ben"}
    with refused("has lapsed"):
        game.ben.do("trade.accept", offer=offers[2])


def test_a_payment_is_announced_to_whoever_has_the_purse(game):
    game.ada.do("credits.pay", to=game.ceo.purse, amount=2, note="Rent")
    assert heard(game, "Ada paid 2 Credits to Acme: Rent") == ACME
    game.ben.do("credits.pay", to=game.control.panel("any_card")["bank"], amount=1)
    assert heard(game, "Ben paid") == {"Control", "Deputy"}


def test_the_crew_hear_of_their_shares(game):
    game.raid(game.ada, game.ben, game.cy)
    game.ada.move("take_credits")
    game.ada.move("get_out")
    game.ada.do("trade.split", run=game.run, shares=[2, 0])
    assert heard(game, "Ada paid you") == {"Ben"}


def test_both_sides_hear_that_control_moved_a_card(game):
    game.control.do("card.move", card=game.ceo.copy("Door"), to=game.ada.purse)
    assert (heard(game, "took Door"), heard(game, "gave Door")) == (ACME, {"Ada"})


def test_the_sheet_waits_for_control_and_then_tells_each_team(game):
    game.until("team_time")
    assert waited_on(game, "sheet") == {"Control", "Deputy"}
    game.control.do("upkeep.commit", turn=1)
    assert (heard(game, "Acme: Credits +9"), waited_on(game, "sheet")) == (ACME, set())


def test_the_sheet_says_whom_it_leaves_below_zero(game):
    for name, delta in (("Ada", -8), ("Acme", -35)):
        fine = {"holder": game.holder(name), "tracker": "credits", "delta": delta}
        game.control.do("upkeep.stage", reason="Fine", **fine)
    game.until("team_time")
    # Acme's Income brings it back up.
    assert game.control.panel("sheet")["sheets"][0]["overdrawn"] == ["Ada with −3 Credits"]


def test_an_outlet_hears_of_a_tip(game):
    game.ada.do("press.tip", outlet=game.press.seat.team, text="Psst")
    game.ben.do("press.tip", outlet=game.press.seat.team, text="Oi", signed=True)
    assert inbox(game.press) == ["A tip from Ben: Oi", "An anonymous tip: Psst"]
    assert len(follow(game.press)["tips"]) == 2


def test_everyone_hears_of_a_correction_or_retraction_once_a_story(game):
    game.press.do("press.publish", headline="Acme Lies", tags=[game.ceo.seat.team_id])
    assert heard(game, "wrote about your team") == ACME
    story = Story.objects.get()
    for headline in ("Acme Fibs", "Acme Errs"):
        game.press.do("press.correct", story=story, headline=headline)
    assert inbox(game.ada) == ["News corrected “Acme Fibs”: Acme Errs"]
    game.press.do("press.retract", story=story, note="Sorry.")
    assert inbox(game.ada) == ["News retracted “Acme Errs”. Sorry."]
    assert follow(game.ada)["stories"][0]["state"] == "retracted"


def test_a_pulled_story_leaves_every_inbox_but_its_outlets(game):
    game.press.do("press.publish", headline="Libel", tags=[game.ceo.seat.team_id])
    story = Story.objects.get()
    game.press.do("press.correct", story=story, headline="Libel")
    pull = game.control.do("press.pull", story=story, note="Too far.")
    assert heard(game, "Libel") == {"Press"}
    assert follow(game.press)["stories"][0]["note"] == "Too far."
    assert game.ceo.panel("one_story", story=story) == {"stories": []}

    game.undo(pull)
    assert "News corrected “Libel”." in inbox(game.ada)
