import pytest
from playwright.sync_api import expect

from tests.browser.hall import button, fits, tab, tap

pytestmark = pytest.mark.needs("chromium")


def test_a_request_is_overdrawn_on_purpose_and_its_roll_outlasts_a_reply(hall, seats):
    seats["Ada"].do("desk.ask", text="May I bribe a guard?")
    control, ada = hall.join(seats["Control"]), hall.join(seats["Ada"])
    tab(ada, "City")
    button(control.locator("#banners"), "Go", exact=True).click()
    button(control, "May I bribe").click()
    reply = control.locator("#lookup")
    expect(reply).to_contain_text("Ada has 5 Credits")
    reply.get_by_role("spinbutton", name="Credits to them").fill("-8")
    reply.get_by_text("Call for a roll").click()
    reply.get_by_label("With a skill").select_option("hack")
    button(reply, "Reply", exact=True).click()
    expect(control.locator("#tray")).to_contain_text("from 5 to −3")
    reply.get_by_label("Not below zero").uncheck()
    assert fits(control) == []
    tap(reply, "Reply", exact=True)

    button(control, "waiting on the player’s roll").click()
    reply.get_by_label("Reply").fill("Good luck.")
    tap(reply, "The roll stands")
    button(ada.locator("#banners"), "Go", exact=True).click()
    expect(ada.locator("#tab-now")).to_contain_text("Good luck.")
    tap(ada, "Roll", exact=True)
    expect(control.locator("#panel-queue")).to_contain_text("rolled, and waiting on Control")


def test_a_seller_chooses_which_note_goes(hall, seats):
    control, ada, ben = (seats[name] for name in ("Control", "Ada", "Ben"))
    control.do("clock.start")
    for name in ("Stakeout", "Bin Search"):
        control.do("card.give", card=control.choice("card.give", "card", name), to=ada.purse)
        card = ada.choice("recon.scout", "card", name)
        ada.do("recon.scout", card=card, facility=ada.choice("recon.scout", "facility", "Tower"))
    buyer, seller = hall.join(ben), hall.join(ada)
    button(tab(buyer, "Deals"), "Offer a trade").click()
    buyer.get_by_label("With").select_option(label="Ada (Cats)")
    buyer.get_by_label("Ask for").first.select_option(label="Intel on Tower")
    tap(buyer, "Make the offer")

    button(seller.locator("#banners"), "Go", exact=True).click()
    button(seller, "Accept").click()
    seller.get_by_label("Guard and Firewall").check()
    assert fits(seller) == []
    tap(seller, "Make the trade")
    expect(tab(buyer, "Intel")).to_contain_text("protection in Tower, 2 cards deep (from Ada)")


def test_the_announce_form_has_room_for_every_sender(hall, seats):
    control = hall.join(seats["Control"], {"viewport": {"width": 1280, "height": 720}})
    sender = control.locator("#panel-announce").get_by_label("From")
    given = sender.bounding_box()["width"]
    sender.evaluate("(it) => Object.assign(it.style, { width: 'max-content', flex: 'none' })")
    assert given >= sender.bounding_box()["width"]
