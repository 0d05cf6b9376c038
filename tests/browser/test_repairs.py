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


def test_control_reorders_a_stack_out_of_its_phase_and_gathers_a_crew(hall, seats):
    control = hall.join(seats["Control"], LAPTOP)
    dialog = control.locator("#lookup")
    seats["Control"].do("clock.start")
    security = seats["Security"]
    lab = security.choice("facility.install", "facility", "Lab")
    for name in ("Camera", "Door"):
        card = security.choice("facility.install", "card", name)
        security.do("facility.install", facility=lab, card=card)
    seats["Control"].advance()

    button(tab(control, "Game"), "Open Security’s seat").click()
    dialog.get_by_label("What they do").select_option(label="Put one stack in a new order")
    dialog.get_by_label("Facility").select_option(label="Lab")
    dialog.get_by_label("Order 1").select_option(label="1. Camera (physical)")
    dialog.get_by_label("Order 2").select_option(label="2. Door (physical)")
    dialog.get_by_label("Why").fill("Their phone died")
    tap(dialog, "Do it for Security")
    expect(control.locator("#panel-recent")).to_contain_text("waived the phase: Their phone died")

    button(control, "Open Ada’s seat").click()
    dialog.get_by_label("What they do").select_option(label="Gather a crew to work with you")
    dialog.get_by_role("group", name="Runners").get_by_label("Ben").check()
    tap(dialog, "Do it for Ada")
    expect(control.locator("#panel-recent")).to_contain_text("Ada asked Ben to work.")
