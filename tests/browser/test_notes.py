"""The notes that say what became of a tap."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import button, stop_the_clock, tab, tap

pytestmark = pytest.mark.needs("chromium")


def leaves_the_menu_and_the_inbox_clear(note):
    box = note.bounding_box()
    icons = [note.page.locator(each).bounding_box() for each in (".me .icon", "#bell")]
    return 0 <= box["x"] < box["x"] + box["width"] <= min(icon["x"] for icon in icons)


def with_a_stopped_clock(hall, seat):
    """So that no note goes by itself."""
    page = hall.device()
    stop_the_clock(page)
    page.goto(seat.path)
    page.clock.run_for(1300)
    return page


def test_done_covers_neither_the_menu_nor_the_inbox(hall, seats):
    seats["Control"].do("clock.start")
    ada = with_a_stopped_clock(hall, seats["Ada"])
    tap(ada, "Plan a run")
    expect(ada.locator(".note.done")).to_be_visible()
    assert leaves_the_menu_and_the_inbox_clear(ada.locator(".note.done"))


@pytest.mark.parametrize("move_on", ["type", "change tab"])
def test_a_refusal_goes_when_its_reader_moves_on(hall, seats, move_on):
    seats["Control"].do("clock.start")
    ada = with_a_stopped_clock(hall, seats["Ada"])
    form = tab(ada, "Deals").locator("[data-do='credits.pay']")
    form.locator("[name=to]").select_option(index=1)
    form.locator("[name=amount]").fill("99")
    ada.clock.run_for(1300)
    form.locator("[name=amount]").press("Enter")
    expect(ada.locator(".note.refused")).to_be_visible()
    if move_on == "type":
        form.locator("[name=amount]").fill("1")
    else:
        tab(ada, "Kit")
    expect(ada.locator(".note.refused")).to_have_count(0)


def test_show_on_something_that_is_gone_says_so(hall, seats):
    seats["Control"].do("clock.start")
    ada, ben = hall.join(seats["Ada"]), hall.join(seats["Ben"])
    tap(ada, "Plan a run")
    button(ada, "Invite a runner").click()
    tap(ada.get_by_role("dialog"), "Ben")
    tap(ben, "No thanks")
    expect(button(ben, "No thanks")).to_have_count(0)

    button(ben, "Inbox").click()
    button(ben.locator("#lookup li", has_text="invited you"), "Show").click()
    expect(ben.locator(".note.ignored")).to_have_text("That is no longer on your page.")
