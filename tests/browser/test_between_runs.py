import pytest
from playwright.sync_api import expect

from tests.browser.hall import LAPTOP, button, fits, tab, tap

pytestmark = pytest.mark.needs("chromium")


def test_a_job_from_posting_through_recon_a_run_and_a_trade_to_recovery(hall, seats):
    control = seats["Control"]
    boss, ada = hall.join(seats["Rival Research"]), hall.join(seats["Ada"])
    control.do("clock.start")
    control.do(
        "tracker.adjust", holder=seats["Ada"].purse, tracker="hack", delta=20, reason="Gifted"
    )

    button(tab(boss, "Deals"), "Post a job").click()
    boss.get_by_label("The job").fill("Copy anything of Acme's")
    tap(boss, "Post it")
    expect(ada.get_by_text("Copy anything of Acme's", exact=True)).to_be_visible()

    button(tab(ada, "Kit"), "Go to the market").click()
    tap(ada, "Buy Bin Search for 2")
    button(ada, "Close").click()
    button(tab(ada, "Intel"), "Use Bin Search").click()
    ada.get_by_role("dialog").get_by_label("Facility").select_option(label="Lab (Acme)")
    tap(ada, "Scout it")
    expect(ada.get_by_text("Said to be in Lab, in turn 1")).to_be_visible()
    assert fits(ada) == []

    tap(tab(ada, "Now"), "Plan a run")
    button(ada, "Choose a target").click()
    tap(ada.get_by_role("dialog"), "Lab")
    control.advance()
    control.do("run.muster")
    tap(ada, "Go straight to")
    tap(ada, "Copy it")

    button(tab(ada, "Deals"), "Offer a trade").click()
    ada.get_by_role("dialog").get_by_label("With").select_option(label="Rival Research (Rival)")
    ada.get_by_label("A good copy of").check()
    ada.get_by_role("group", name="You get").get_by_role("spinbutton", name="Credits").fill("5")
    assert fits(ada) == []
    tap(ada, "Make the offer")
    tap(boss, "Accept", confirm=True)
    expect(ada.locator(".mine-credits dd")).to_have_text("8")
    expect(tab(boss, "Sites")).to_contain_text("Once stored, this takes 50% off")

    for _ in range(3):
        control.advance()
    control.do(
        "tracker.adjust", holder=seats["Ada"].purse, tracker="wounds", delta=2, reason="Fell"
    )
    button(tab(ada, "Now"), "Recover").click()
    tap(ada, "Roll 1 die 100% each")
    expect(ada.get_by_text("The NHS removed 2 Wounds.")).to_be_visible()


def test_a_scheme_goes_to_control_and_comes_back_as_a_roll(hall, seats):
    ada, control = hall.join(seats["Ada"]), hall.join(seats["Control"], LAPTOP)
    button(ada, "Ask Control").click()
    ada.get_by_label("What do you want to do?").fill("Bribe a guard")
    tap(ada, "Send it")

    button(tab(control, "Desk"), "Bribe a guard").click()
    control.get_by_role("spinbutton", name="Credits to them").fill("-2")
    control.get_by_text("Call for a roll").click()
    control.get_by_label("With a skill").select_option("Hack")
    tap(control, "Reply", exact=True)
    expect(ada.locator(".thread")).to_contain_text("Credits −2. Roll Hack for 1 success.")
    tap(ada, "Roll", exact=True)
    expect(ada.locator(".thread .die")).to_have_count(2)
