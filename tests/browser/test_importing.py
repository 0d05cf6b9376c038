import csv
import io

import pytest
from playwright.sync_api import expect

from tests import pack
from tests.browser.hall import LAPTOP, button, tab, tap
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
    expect(problems).to_contain_text("protection · row 19 · kind")
    expect(problems).to_contain_text("Did you mean “Research”?")

    send(organiser, protection=deck.format("physical"), facilities=places.format("Research"))
    expect(organiser.get_by_text("P99, row 19 · Reads as: Brawn (2).")).to_be_visible()
    button(organiser, "Make the game").click()
    tap(organiser, "Start the game")

    with organiser.expect_popup() as badge:
        tab(organiser, "Game").get_by_role("link", name="Badge for Ada").click()
    ada = hall.device()
    ada.goto(badge.value.get_by_role("textbox").input_value())
    tap(ada, "Plan a run")
    button(ada, "Choose a target").click()
    tap(ada.get_by_role("dialog"), "Lab")
    tap(organiser, "End Setup", confirm=True)
    tap(tab(organiser, "Board"), "Begin now")
    expect(ada.get_by_role("heading", name="Angry Swan")).to_be_visible()
