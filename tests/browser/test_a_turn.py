"""The demo pack, played from its pages."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import LAPTOP, button, fits, tab, tap

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture
def demo(server):
    return server.new_game("--seed", 3)


def number(page, tracker):
    return page.locator(f".mine-{tracker} dd")


def make_a_star(demo, name):
    for tracker in ("brawn", "hack", "body"):
        change = {"holder": demo[name].purse, "tracker": tracker, "delta": 12, "reason": "Gifted"}
        demo["Game Control"].do("tracker.adjust", **change)


def declare(leader, target):
    button(leader, "Choose a target").click()
    tap(leader.get_by_role("dialog"), target)


def play_until_inside(leader):
    """Roll at every card, taking whatever comes."""
    moves = leader.locator("[id^=step-] button[data-do]:visible")
    inside = leader.get_by_text("You’re in.")
    while True:
        expect(moves.or_(inside).first).to_be_visible()
        if inside.is_visible():
            return
        assert fits(leader) == []
        seen = moves.first.get_attribute("data-with")
        moves.first.click()
        expect(leader.locator(f"[data-with='{seen}']")).to_have_count(0)


def test_a_whole_turn(hall, demo):
    control = hall.join(demo["Game Control"], LAPTOP)
    security = hall.join(demo["Colonel Idris Thane"])
    anvil = hall.join(demo["Anvil"])
    burr = hall.device()
    burr.goto("/")
    burr.get_by_role("textbox").fill(demo["Burr"].code)
    button(burr, "Join").click()
    projector = hall.device(LAPTOP)
    projector.goto(f"/projector/{demo['Anvil'].game}/")
    assert anvil.evaluate("isSecureContext") is False
    assert demo["Anvil"].token not in anvil.url

    tap(control, "Start the game")
    expect(control.get_by_text("4/45 online")).to_be_visible()
    control.get_by_label("Announcement").fill("Welcome <b>all</b>")
    tap(control, "Send")
    for page in (burr, projector):
        expect(page.get_by_text("Welcome <b>all</b>").filter(visible=True).first).to_be_visible()

    # Any number, with a reason, in three taps.
    button(control, "Anvil, Credits: 5").click()
    button(control.get_by_role("dialog"), "+2").click()
    tap(control, "Reward")
    expect(number(anvil, "credits")).to_have_text("7")

    armoury = tab(security, "Sites").locator(".facility", has_text="The Armoury")
    button(armoury, "Install a physical card").click()
    tap(security, "Install Roof Marksman")
    armoury.get_by_role("spinbutton", name="Budget").fill("3")
    tap(armoury, "Set")
    purse = demo["Colonel Idris Thane"].number("credits")
    expect(number(security, "credits")).to_have_text(str(purse))
    assert fits(security) == []

    tap(anvil, "Plan a run")
    button(anvil, "Invite a runner").click()
    tap(anvil.get_by_role("dialog"), "Burr")
    button(anvil, "Done").click()
    tap(burr, "Join")
    declare(anvil, "The Armoury")
    make_a_star(demo, "Anvil")

    tap(control, "End Setup", confirm=True)
    tap(control, "Begin now")
    expect(burr.get_by_text("Waiting for Anvil")).to_be_visible()
    expect(tab(security, "Now").get_by_text("Roof Marksman, Challenge")).to_be_visible()
    expect(control.locator("#panel-run_board")).to_contain_text("waiting on Anvil")
    play_until_inside(anvil)
    tap(anvil, "Credits card")
    expect(number(anvil, "credits")).to_have_text("11")
    tap(anvil, "Get out", confirm=True)
    expect(burr.get_by_text("You got in")).to_be_visible()

    tap(control, "End Action", confirm=True)
    control.get_by_role("link", name="Check turn 1’s sheet").click()
    tap(control, "Commit the sheet")
    expect(security.get_by_text("Team Time statement, turn 1")).to_be_visible()
    income = demo["Colonel Idris Thane"].number("income")
    from_rail_rifle = 1
    expect(number(security, "credits")).to_have_text(str(purse + 3 + income + from_rail_rifle))
    tap(control, "End Team Time", confirm=True)
    expect(projector.locator("#clock")).to_contain_text("Turn 2")


def test_a_directed_run_to_a_stolen_technology(hall, demo):
    control = demo["Game Control"]
    security, magpie = hall.join(demo["Colonel Idris Thane"]), hall.join(demo["Magpie"])
    control.do("clock.start")
    control.do("setting.change", setting="decision_seconds", value=600)
    make_a_star(demo, "Magpie")

    armoury = tab(security, "Sites").locator(".facility", has_text="The Armoury")
    armoury.get_by_role("spinbutton", name="Budget").fill("4")
    tap(armoury, "Set")
    tap(armoury, "Direct Security here")
    tab(security, "Now")
    tap(tab(magpie, "Kit"), "Equip Lifting Rig")
    tap(tab(magpie, "Now"), "Plan a run")
    declare(magpie, "The Armoury")
    control.advance()
    control.do("run.muster")

    expect(magpie.get_by_text("Something is ahead")).to_be_visible()
    expect(security.get_by_text("Card 1 of 2")).to_be_visible()
    assert "Steel Shutter" not in magpie.content()
    assert fits(security) == []
    tap(security, "Boost +1")
    expect(magpie.get_by_text("1 Boost", exact=True)).to_be_visible()
    tap(magpie, "Roll Brawn")
    expect(security.get_by_text("Broken")).to_be_visible()
    tap(magpie, "Press on")
    tap(security, "Leave it Inactive")
    expect(magpie.get_by_text("An Inactive card", exact=True)).to_be_visible()
    assert "Audit Log" not in magpie.content()
    tap(magpie, "Press on")

    tap(magpie, "Face-down technology 1")
    expect(security.get_by_role("heading", name="Crowd Calculus")).to_be_visible()
    tap(magpie, "Steal it")
    expect(tab(magpie, "Kit")).to_contain_text("50% off researching it")
    expect(tab(security, "Sites")).not_to_contain_text("Crowd Calculus")
