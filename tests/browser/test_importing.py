import csv
import io
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests import pack
from tests.browser.hall import LAPTOP, LARGE_PREVIEW, PHONE, button, fits, tab, tap
from tests.decks.test_reader import workbook

pytestmark = pytest.mark.needs("chromium")


def send(page, **changes):
    tabs = {
        name: list(csv.reader(io.StringIO(text))) for name, text in (pack.SHEETS | changes).items()
    }
    # Well over what any other request may be.
    tabs["Notes"] = [[f"{n * 7919**9:x}"] for n in range(9000)]
    file = {
        "name": "Our game.xlsx",
        "mimeType": "application/octet-stream",
        "buffer": workbook(**tabs),
    }
    page.locator("[name=files]").set_input_files(file)
    button(page, "Preview it").click()


def test_from_a_broken_workbook_to_meeting_one_of_its_cards_on_a_run(hall, server):
    organiser = hall.device(LAPTOP)
    link = server.run("organiser", "ann").stdout
    organiser.goto(link[link.index("/organiser/") :].strip())
    button(organiser, "Sign in").click()

    deck = pack.SHEETS["protection"] + "\nP99,Angry Swan,{},3,Brawn (2),1 Wound"
    places = pack.SHEETS["facilities"].replace(
        "LAB,Lab,ACME,Research,", "LAB,Lab,ACME,{},Angry Swan"
    )
    send(organiser, protection=deck.format("fysical"), facilities=places.format("Reserch"))
    problems = organiser.get_by_role("alert")
    expect(problems).to_contain_text("protection · row 19 · kind", timeout=LARGE_PREVIEW)
    expect(problems).to_contain_text("Did you mean “Research”?")

    send(organiser, protection=deck.format("physical"), facilities=places.format("Research"))
    reading = organiser.get_by_text("P99, row 19 · Reads as: Brawn (2).")
    expect(reading).to_be_visible(timeout=LARGE_PREVIEW)
    button(organiser, "Make the game").click()
    tap(organiser, "Start the game")

    with organiser.expect_popup() as badge:
        tab(organiser, "Game").get_by_role("link", name="Badge for Ada").click()
    ada = hall.device()
    ada.goto(urlsplit(badge.value.get_by_role("textbox").input_value()).path)
    tap(ada, "Plan a run")
    button(ada, "Choose a target").click()
    tap(ada.get_by_role("dialog"), "Lab")
    tap(organiser, "End Setup", confirm=True)
    tap(tab(organiser, "Board"), "Begin now")
    expect(ada.get_by_role("heading", name="Angry Swan")).to_be_visible()


def test_two_organisers_edit_one_deck_and_neither_loses_anything(hall, server, seats):
    def opens(card, size):
        page = hall.device(size)
        link = server.run("organiser").stdout
        page.goto(link[link.index("/organiser/") :].strip())
        button(page, "Sign in").click()
        page.goto(f"/organiser/game/{seats['Control'].game}/equipment/")
        page.get_by_role("link", name=card).click()
        return page

    ann, bob = opens("Vest", PHONE), opens("Deck", LAPTOP)
    button(bob, "Remove").dblclick()
    expect(bob.get_by_role("status")).to_have_text("Equipment: removed Deck.")
    bob.get_by_role("link", name="Vest").click()
    bob.get_by_label("Effect").fill("Prevent 2 Wounds")
    bob.get_by_label("Cost").fill("8")
    button(bob, "Save").dblclick()
    expect(bob.get_by_role("status")).to_have_text("Equipment: changed Vest.")

    ann.get_by_label("Effect").fill("Prevent 3 Wounds")
    button(ann, "Save").click()
    expect(ann.get_by_role("alert")).to_contain_text("changed this to “Prevent 2 Wounds”")
    expect(ann.get_by_role("alert")).to_be_in_viewport()
    assert fits(ann) == []
    button(ann, "Save").click()
    expect(ann.get_by_role("link", name="Vest")).to_contain_text("8 · Prevent 3 Wounds")


def test_two_taps_on_the_first_screen_start_one_demo(hall, server):
    page, link = hall.device(), server.run("organiser", "keen").stdout
    page.goto(link[link.index("/organiser/") :].strip())
    button(page, "Metrorunner").evaluate("(it) => (it.click(), setTimeout(() => it.click(), 30))")
    expect(page.locator("header h1")).to_contain_text("Host")
    page.goto("/organiser/")
    expect(button(page, "Take Control")).to_have_count(1)
