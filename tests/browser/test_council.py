import pytest
from playwright.sync_api import expect

from tests.browser.hall import LAPTOP, button, fits, tab, tap

pytestmark = pytest.mark.needs("chromium")


def card(page, title):
    return page.locator(".agenda:visible", has_text=title)


def test_a_custom_agenda_through_a_secret_tie_to_the_sheet(hall, seats):
    control = hall.join(seats["Control"], LAPTOP)
    ada, chair, rival = (hall.join(seats[name]) for name in ("Ada", "Ceo", "Rival Ceo"))
    projector = hall.device(LAPTOP)
    projector.goto(f"/projector/{seats['Ada'].game}/")
    tap(control, "Start the game")
    expect(projector.get_by_text("to recess")).to_be_visible()
    tap(chair.locator(".agenda").first, "Discard this", confirm=True)

    button(ada, "Propose a law").click()
    ada.get_by_label("Title").fill("<i>Holidays</i>")
    ada.get_by_label("Resolution 1").fill("More of them")
    ada.get_by_label("Resolution 2").fill("None at all")
    tap(ada, "Send it to Control")

    desk = tab(control, "Council")
    desk.get_by_label("None at all").fill("Civil Unrest +3")
    desk.get_by_label("Remarks").fill("Brave.")
    button(ada, "Revise").click()
    ada.get_by_label("What it is about").fill("Rest")
    ada.get_by_label("Resolution 1").fill("None at all")
    ada.get_by_label("Resolution 2").fill("More of them")
    tap(ada, "Send it to Control")
    expect(card(desk, "Holidays")).to_contain_text("Rest")
    expect(desk.get_by_label("None at all")).to_have_value("Civil Unrest +3")
    button(ada, "Revise").click()
    ada.get_by_label("What it is about").fill("Sleep")
    ada.get_by_label("Resolution 1").fill("More of them")
    ada.get_by_label("Resolution 2").fill("None at all")
    tap(ada, "Send it to Control")
    expect(card(desk, "Holidays")).to_contain_text("Sleep")
    # Control began typing before the resolutions changed, so is asked to look again.
    button(desk, "Agree").click()
    expect(control.locator("#tray")).to_contain_text("Ada changed that just before your tap")
    tap(desk, "Agree")
    expect(card(ada, "Holidays")).to_contain_text("Civil Unrest +3")
    tap(ada, "Agree, and hand it to the Chair")
    tap(chair, "Urgent")
    tap(card(chair, "Holidays"), "Make it secret", confirm=True)
    card(desk, "Holidays").get_by_text("Amend it").click()
    rewording = card(desk, "Holidays").locator("form", has=control.get_by_label("Resolution 2"))
    rewording.get_by_role("textbox").fill("None at all, ever")
    tap(rewording, "Reword")

    tap(control, "End Setup", confirm=True)
    tap(card(chair, "Holidays"), "Open the secret vote")
    tap(card(rival, "Holidays"), "None at all", confirm=True, exact=False)
    expect(projector.locator(".voters .light.on")).to_have_count(1)
    chair.get_by_text("Split your 6").click()
    chair.get_by_role("spinbutton", name="More of them").fill("5")
    assert fits(chair) == []
    chair.keyboard.press("Enter")
    expect(chair.locator("#confirm")).to_contain_text("Cast 5 of your 6 votes, with 1 unused?")
    tap(chair, "Yes, do it")

    expect(chair.get_by_text("It’s a tie")).to_be_visible()
    tap(chair, "Announce: None at all", confirm=True)
    for page in (projector, rival):
        expect(card(page, "<i>Holidays</i>").locator(".won")).to_contain_text("None at all")
        expect(page.locator("meter")).to_have_count(0)

    sheet = tab(control, "Sheet")
    expect(sheet.locator(".row", has_text="Civil Unrest")).to_contain_text("2 → 5")
    expect(sheet.locator(".row", has_text="None at all")).to_contain_text("Law: <i>Holidays</i>")


def test_a_story_survives_a_push_and_a_reload_and_then_reaches_the_hall(hall, seats):
    press, ada = hall.join(seats["Press"]), hall.join(seats["Ada"])
    button(press, "Write a story").click()
    press.get_by_label("Headline").fill("Acme Lies")
    press.get_by_text("Who is it about?").click()
    press.get_by_label("Acme", exact=True).check()
    with press.expect_response("**/lookup/editor/**"):
        seats["Control"].do("clock.start")
    expect(press.get_by_label("Headline")).to_have_value("Acme Lies")

    press.reload()
    button(press, "Write a story").click()
    expect(press.get_by_label("Headline")).to_have_value("Acme Lies")
    tap(press, "Save draft")
    button(press, "Carry on writing").click()
    tap(press, "Publish")

    button(ada, "Acme Lies").click()
    expect(ada.locator("#news")).to_contain_text("About Acme")
    button(press, "Write a story").click()
    expect(press.get_by_label("Headline")).to_have_value("")


def test_older_stories_are_paged_and_control_pulls_one_from_there(hall, seats):
    for number in range(1, 23):
        seats["Press"].do("press.publish", headline=f"Story {number}.")
    ada, control = hall.join(seats["Ada"]), hall.join(seats["Control"], LAPTOP)
    for page, name in ((ada, "City"), (control, "Council")):
        tab(page, name).get_by_text("Earlier stories").click()
        button(page, "Older stories").click()
        expect(page.locator("#lookup")).to_contain_text("Story 12.")
        button(page.locator("#lookup"), "Older").click()
        expect(page.locator("#lookup")).to_contain_text("Page 3 of 3")
    assert fits(ada) == []

    first = control.locator("#lookup article", has_text="Story 1.")
    first.get_by_text("Pull this story").click()
    tap(first, "Pull")
    expect(control.locator("#lookup article")).to_have_count(1)


def test_control_is_asked_before_a_change_slips_past_a_colleagues_commit(hall, seats):
    deputy = seats["Deputy"]
    deputy.do("clock.start")
    for phase in ("setup", "action"):
        deputy.do("clock.advance", turn=1, phase=phase)
    control = hall.join(seats["Control"], LAPTOP)
    sheet = tab(control, "Sheet")
    button(sheet, "Acme, Income:").click()
    dialog = control.locator("#lookup")
    button(dialog, "+2").click()
    dialog.get_by_label("Reason").fill("Good press")

    deputy.do("upkeep.commit", turn=1)
    expect(button(dialog, "Turn 2’s sheet")).to_be_visible()
    button(dialog, "Stage").click()
    expect(control.locator("#confirm")).to_contain_text("Turn 1’s sheet is committed")
    tap(control, "Yes, do it")
    expect(sheet.locator("#sheet-2")).to_contain_text("Good press")
