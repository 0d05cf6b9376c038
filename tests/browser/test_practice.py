"""One person tries the demo alone."""

from playwright.sync_api import expect

from tests.browser.hall import LAPTOP, button, tab, tap


def test_bots_play_from_the_first_screen_and_a_reset_keeps_the_badges(hall, seats):
    control, ada = hall.join(seats["Control"], LAPTOP), hall.join(seats["Ada"])
    tap(control, "Rehearse with bots", confirm=True)
    expect(ada.locator("#clock")).to_contain_text("×5")
    tap(tab(control, "Game"), "×20")
    expect(control.locator("#panel-recent")).to_contain_text("Installed")

    tap(control, "Reset the game", confirm=True)
    expect(ada.locator("#clock")).to_contain_text("Not started")
    tab(control, "Board")
    expect(button(control, "Rehearse with bots")).to_be_visible()


def test_a_phones_first_load_is_light(hall, server):
    security = next(seat for seat in server.new_game().values() if seat.role == "security")
    phone = hall.join(security)
    phone.wait_for_load_state("networkidle")
    sizes = phone.evaluate("performance.getEntries().map((each) => each.transferSize ?? 0)")
    assert 50_000 < sum(sizes) < 120_000
