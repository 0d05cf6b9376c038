"""From an organiser's own workbook to a player reading their briefing."""

import csv
import io
import re

import pytest
from playwright.sync_api import expect

from tests import pack
from tests.browser.hall import LAPTOP, LARGE_PREVIEW, button, fits, tab, tap
from tests.decks.reading import a_pdf, a_png
from tests.decks.workbooks import Tab, saved_as
from tests.mailing import mail_server
from tests.servers import Server

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture
def mailbox():
    with mail_server() as running:
        yield running


@pytest.fixture
def server(tmp_path, mailbox):
    with Server(
        tmp_path, EMAIL_HOST="127.0.0.1", EMAIL_PORT=str(mailbox.port)
    ).migrated() as running:
        yield running
        assert "Traceback" not in running.log.read_text()


def messy(address):
    tabs = {name.title(): [*csv.reader(io.StringIO(text))] for name, text in pack.SHEETS.items()}
    del tabs["Roster"]
    cast = [
        ["Who is who, as of Tuesday"],
        [
            "Character",
            "Role",
            "Team",
            "Who",
            "E-mail",
            "Credits",
            "Body",
            "Briefing",
            "Attachments",
        ],
        ["Ceo", "CEO", "Acme", "-", "nobody@example.org", "n/a"],
        ["Ada", "Runner", "Cats", "A", address, "5 cr", 4, "# Aims\n- Rob **Acme**", "map.pdf"],
        ["Ben", "Runner", None, "B", "ben@example.org", 5, 3],
        ["Total", None, None, None, None, 10],
    ]
    # So many that another process previews them.
    tabs["Equipment"] += [
        [f"X{n}", f"Gadget {n}", "permanent", None, "+1 Hack"] for n in range(600)
    ]
    book = saved_as("xlsx", **tabs, Cast=Tab(cast, merges=["C4:C5"]), Old=Tab(cast, hidden=True))
    files = {"Our game.xlsx": book, "Map.pdf": a_pdf(), "cats_logo.png": a_png()}
    return [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]


def test_from_a_messy_workbook_to_an_emailed_link_to_a_briefing(hall, server, mailbox):
    organiser = hall.device(LAPTOP)
    link = server.run("organiser", "ann").stdout
    organiser.goto(link[link.index("/organiser/") :].strip())
    button(organiser, "Sign in").click()

    def send(address):
        organiser.locator("[name=files]").set_input_files(messy(address))
        button(organiser, "Preview it").click()
        expect(organiser.get_by_role("progressbar")).to_be_visible()

    send("ada at example.org")
    organiser.get_by_label("The column “Who”").select_option("player", timeout=LARGE_PREVIEW)
    button(organiser, "Read it again").click()
    problems = organiser.get_by_role("alert")
    expect(problems).to_contain_text("Cast · row 4 · email", timeout=LARGE_PREVIEW)
    send("ada@example.org")
    left_out = organiser.get_by_text("Old was left out, since it is hidden")
    expect(left_out).to_be_visible(timeout=LARGE_PREVIEW)
    button(organiser, "Make the game").click()

    button(tab(organiser, "Game"), "Send links and briefings").click()
    letters = organiser.get_by_role("dialog")
    tap(letters, "Send 3 e-mails", confirm=True)
    expect(letters).to_contain_text("2 e-mailed. 1 failed.")
    expect(letters).to_contain_text("550 No such user")

    ada = hall.device()
    ada.goto(re.search(r"/join/\w+/", mailbox.words_to("ada@example.org"))[0])
    now = ada.locator("#tab-now")
    expect(now.get_by_role("heading", name="Aims")).to_be_in_viewport()
    expect(now.locator(".logo")).to_have_js_property("naturalWidth", 20)
    expect(now.get_by_role("link", name="The rules")).to_be_visible()
    assert fits(ada) == []
    pdf = now.get_by_role("link", name="Map")
    assert pdf.evaluate("async (it) => (await fetch(it.href)).text()").startswith("%PDF")
    expect(letters).to_contain_text("1 of 3 players opened their link")
