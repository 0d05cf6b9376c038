"""Control searches the board, and pins its own teams."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import LAPTOP, button, tab
from tests.browser.test_bad_wifi import NO_SOCKETS

pytestmark = pytest.mark.needs("chromium")


@pytest.mark.parametrize("polls", [False, True])
def test_a_search_and_pins_follow_play_from_tab_to_tab_and_are_each_seats_own(hall, server, polls):
    seats = server.new_game("--seed", 1)
    page = hall.device(LAPTOP)
    if polls:
        page.add_init_script(NO_SOCKETS)
    page.goto(seats["Game Control"].path)
    board = page.locator("#panel-board")
    rows = board.locator("tbody th")

    board.get_by_role("searchbox").press_sequentially("anvil", delay=20)
    expect(rows).to_have_text(["Anvil"])
    seats["Burr"].do("credits.pay", to=seats["Anvil"].purse, amount=2)
    expect(button(board, "Anvil, Credits: 7")).to_be_visible()
    expect(board.get_by_role("searchbox")).to_be_focused()
    expect(tab(page, "Game").locator("[id^=seat-] b")).to_have_text(["Anvil"])

    tab(page, "Board").get_by_label("Show").select_option("Pinned teams")
    page.locator("#lookup").get_by_label("Tinsley Power").check()
    button(page.locator("#lookup"), "Done").click()
    expect(rows).to_have_text(["Procatorion", "Tinsley Power"])
    page.reload()
    expect(rows).to_have_text(["Procatorion", "Tinsley Power"])
    button(board, "Clear").click()
    expect(rows).to_contain_text(["Tinsley Power", "Crucible Arms"])

    page.goto(seats["Council Control"].path)
    expect(rows).to_contain_text(["Crucible Arms", "Tinsley Power"])


def test_a_wait_marks_the_sheets_tab_and_leads_to_it_before_it_has_been_drawn(hall, seats):
    page, control = hall.join(seats["Control"], LAPTOP), seats["Control"]
    control.do("clock.start")
    control.advance()
    control.advance()
    link = page.get_by_role("navigation").get_by_role("link", name="Sheet")
    expect(link).to_have_attribute("data-ui-urgent", "")
    button(page.locator("#banners"), "Go").click()
    expect(button(page, "Commit the sheet")).to_be_in_viewport()
    tab(page, "Board")
    control.do("upkeep.commit", turn=1)
    expect(link).not_to_have_attribute("data-ui-urgent", "")
