"""Control puts things right, from the dashboard."""

from playwright.sync_api import expect

from tests.browser.hall import LAPTOP, button, tab, tap


def test_undo_act_for_step_back_key_in_and_debrief(hall, seats):
    control, ada = hall.join(seats["Control"], LAPTOP), hall.join(seats["Ada"])
    dialog = control.locator("#lookup")
    seats["Control"].do("clock.start")
    tap(control, "Nudge: No budget set")

    seats["Ceo"].do("credits.pay", to=seats["Ada"].purse, amount=10)
    button(control, "Undo #4").click()
    expect(dialog).to_contain_text("Acme: Credits +10.")
    tap(dialog, "Undo it")
    expect(ada.locator("#panel-latest")).to_contain_text("Control has undone some play")

    button(tab(control, "Game"), "Open Ada’s seat").click()
    button(dialog, "Open their page").click()
    tap(control, "Plan a run")
    expect(button(ada, "Choose a target")).to_be_visible()
    control.get_by_role("link", name="Go back").click()

    seats["Control"].advance()
    button(control, "Step back a phase").click()
    tap(dialog, "Step back")
    expect(ada.locator("#clock")).to_have_attribute("data-phase", "1 setup")

    button(control, "Key in results").click()
    dialog.get_by_label("Ada, Credits").fill("12")
    tap(dialog, "Key them in")
    assert seats["Ada"].number("credits") == 12

    seats["Control"].do("clock.finish")
    tap(control, "Open the books", confirm=True)
    ada.get_by_role("link", name="The debrief").click()
    expect(ada.get_by_text("Political Will").first).to_be_visible()
