import pytest
from playwright.sync_api import expect

from tests.browser.hall import LAPTOP, button
from tests.browser.test_bad_wifi import NO_SOCKETS

pytestmark = pytest.mark.needs("chromium")

# Polls that neither fail nor are answered, as when the server's laptop is off.
HANG = """{
  const real = fetch;
  window.fetch = (...request) => (window.away ? new Promise(() => {}) : real(...request));
}"""


def test_a_page_with_no_socket_catches_up_without_waiting_for_polls_that_hang(hall, seats):
    ada = hall.device()
    ada.add_init_script(f"{NO_SOCKETS}; {HANG}; window.away = true")
    ada.goto(seats["Ada"].path)
    expect(ada.get_by_text("Offline. Reconnecting…")).to_be_visible()
    seats["Control"].do("announcement.send", to="public", text="Missed")

    ada.evaluate("away = false")
    expect(ada.locator("#banners")).to_contain_text("Missed")
    expect(ada.get_by_text("Offline. Reconnecting…")).to_be_hidden()


def test_a_late_player_comes_back_when_their_seat_does(hall, seats):
    control = seats["Control"]
    added = control.do("seat.add", name="Abe", role="freelancer")
    badges, abe = hall.join(control, LAPTOP), hall.device()
    badges.goto(f"/seat/{control.id}/badges/")
    abe.goto("/")
    abe.get_by_role("textbox").fill(badges.locator(".badge:has-text('Abe') .code").inner_text())
    button(abe, "Join").click()
    expect(button(abe, "Inbox")).to_be_visible()

    undone = control.do("journal.undo", entry=added)
    expect(abe.get_by_text("gone back to before it was added")).to_be_visible()
    control.do("journal.undo", entry=undone)
    expect(button(abe, "Inbox")).to_be_visible()


def test_a_browser_that_is_too_old_is_told_so(hall, seats):
    new, old = hall.device(), hall.device()
    old.add_init_script("CSS.supports = () => false")
    for path in ("/", seats["Ada"].path):
        for page in (new, old):
            page.goto(path)
        expect(old.get_by_text("This browser is too old")).to_be_in_viewport()
        expect(new.get_by_text("This browser is too old")).to_have_count(0)
