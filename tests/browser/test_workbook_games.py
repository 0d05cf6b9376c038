"""Games that workbooks describe, played from phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hall import LAPTOP, button, fits, tab, tap
from tests.custom import cast

pytestmark = pytest.mark.needs("chromium")


def opens(page, name):
    button(page, name).click()
    expect(dialog := page.locator("#lookup")).to_be_visible()
    return dialog


def picks(dialog, place):
    dialog.get_by_role("link", name=re.compile(f"^{place},")).click()


def until(control, phase):
    while control.state["clock"]["phase"] != phase:
        control.advance()


def test_two_turns_of_the_demo(hall, server):
    seats = server.new_game("--system", "custom", "--seed", 1)
    desk = seats["Game Control"]
    control, wall = hall.join(desk, LAPTOP), hall.device(LAPTOP)
    premier, marshal = (hall.join(seats[f"{it} of Corvane"]) for it in ("Premier", "Marshal"))
    wall.goto(f"/projector/{desk.game}/")
    tap(control, "Start the game")
    expect(wall.locator(".word")).to_contain_text("Read your briefings")
    until(desk, "operations")

    form = opens(marshal, "Fly")
    picks(form, "Crow Plain")
    picks(form, "The Narrows")
    expect(form.locator("[data-ui-chosen]")).to_have_count(2)
    button(form, "More: How many").click()
    expect(form.locator(".quote")).to_contain_text("It needs amount ≤ the origin’s Jets")
    assert fits(marshal) == []
    button(form, "Less: How many").click()
    tap(form, "Seal the order")
    expect(marshal.locator(".sealed")).to_contain_text("Crow Plain → The Narrows, 1")

    form = opens(premier, "Leak a story")
    form.get_by_label("Target").select_option(label="Brisa")
    expect(form.locator(".quote")).to_contain_text(
        re.compile(r"2 Budget.*Corvane has 8.*67%", re.S)
    )
    assert fits(premier) == []
    tap(form, "Seal the order")
    expect(premier.locator(".mine")).to_contain_text(re.compile(r"Budget\s*6"))
    tap(premier, "Withdraw")
    form = opens(premier, "Special operation")
    form.get_by_label("What do you try").fill("Buy the observatory")
    tap(form, "Seal the order")
    assert fits(premier) == []

    form = opens(tab(control, "Desk").page, "Special operation")
    form.get_by_label("It succeeds").check()
    form.get_by_label("Tell them").fill("It is yours.")
    form.get_by_label("More effects").fill("Science += 2")
    form.get_by_label("Hold it until").check()
    fits(control)
    tap(form, "Rule", exact=True)
    tap(control, "End Operations", confirm=True)
    expect(premier.locator("#panel-given")).to_contain_text("It is yours.")
    expect(tab(marshal, "Map").get_by_role("link", name="The Narrows, Corvane’s")).to_be_visible()
    assert fits(marshal) == []
    picks(marshal, "The Narrows")
    expect(marshal.locator("#lookup")).to_contain_text("Everybody’s sea lane")
    assert fits(marshal) == []
    marshal.keyboard.press("Escape")

    tap(premier, "Yes", exact=True)
    expect(wall.locator(".motion")).to_contain_text("Corvane (5)")
    assert fits(premier) == []
    fits(wall)
    until(desk, "the_papers")
    tab(control, "Sheet")
    fits(control)
    tap(control, "Commit the sheet")
    expect(premier.locator("#panel-team_statement")).to_contain_text("Taxes: Revenue = 6")

    until(desk, "operations")
    tap(opens(premier, "Address the nation"), "Do it now")
    tab(marshal, "Now")
    form = opens(marshal, "Build jets")
    picks(form, "The Narrows")
    tap(form, "Seal the order")
    until(desk, "team_time")
    expect(marshal.locator("#panel-given")).to_contain_text("The Narrows’ Jets: 2")
    expect(premier.locator("#clock")).to_contain_text("Turn 3")
    tab(premier, "Numbers")
    assert fits(premier) == []
    tab(control, "Board")
    fits(control)


def test_a_tab_appears_when_there_is_something_for_it(hall, server, tmp_path):
    seats = server.new_game("--pack", cast.write(tmp_path, places="name,seen_by\nDen,control"))
    desk, dee = seats["Control"], hall.join(seats["Dee"])
    desk.do("clock.start")
    chart = dee.get_by_role("navigation").get_by_role("link", name="Map")
    expect(chart).to_be_hidden()
    desk.do("rule.apply", effects="REVEAL(Den, Dee)", reason="Luck")
    expect(chart).to_be_visible()
    desk.do("rule.apply", effects='GIVE("Spy", Dee); GIVE("Bribe", Dee)', reason="Fate")
    hand = tab(dee, "Cards")
    expect(hand.get_by_text("You serve the enemy")).to_be_hidden()
    hand.get_by_text("Your secret role").click()
    assert fits(dee) == []
    form = opens(dee, "Poison")
    form.get_by_label("Target").select_option(label="Red")
    tap(form, "Do it now")
    assert {"name": "Red", "tracker": "grain", "value": 1.5}.items() <= next(
        it for it in desk.state["trackers"] if (it["name"], it["tracker"]) == ("Red", "grain")
    ).items()
