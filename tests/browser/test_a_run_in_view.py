"""On a small phone, whatever a run asks next is on screen without scrolling."""

import json
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.hall import button, fits, tab, tap
from tests.servers import eventually

pytestmark = pytest.mark.needs("chromium")

UNCOVERED = """(element) => {
  const { top, bottom, left, width } = element.getBoundingClientRect();
  const at = (y) => element.contains(document.elementFromPoint(left + width / 2, y));
  return at(top + 2) && at(bottom - 2);
}"""


def in_view(*targets):
    for target in targets:
        expect(target).to_be_in_viewport(ratio=1)
        # Found afresh each time, as a push may replace it.
        eventually(partial(target.evaluate, UNCOVERED))


def read_the_story(*pages):
    for page in pages:
        page.evaluate("scrollTo(0, document.body.scrollHeight)")


def defend(seats, *names):
    control, security = seats["Control"], seats["Security"]
    lab = control.choice("facility.install", "facility", "Lab")
    for name in reversed(names):
        control.do(
            "facility.install", facility=lab, card=control.choice("facility.install", "card", name)
        )
    security.do("facility.budget", facility=lab, amount=9)
    security.do("facility.direct", facility=lab)
    return lab


def test_each_step_starts_in_view_for_the_leader_and_for_security(hall, seats):
    control = seats["Control"]
    control.do("clock.start")
    for setting in ("decision_seconds", "declare_seconds"):
        control.do("setting.change", setting=setting, value=300)
    control.do("card.give", card=control.choice("card.give", "card", "Key"), to=seats["Ada"].purse)
    lab = defend(seats, "Door", "Toll")
    seats["Ada"].do("run.form")
    run = control.choices("run.stop", "run")[0]["value"]
    control.do("run.join", run=run, runner=control.choice("run.join", "runner", "Ben"))
    control.do("run.declare", run=run, facility=lab)
    control.advance()
    control.do("run.muster")
    ada, ben, security = (hall.join(seats[name]) for name in ("Ada", "Ben", "Security"))

    def lose(skill, runners, theirs):
        read_the_story(ada, security)
        step = ada.locator("[data-do='run.roll']").first.get_attribute("data-with")
        step = json.loads(step) | {"skill": skill}
        control.do("run.enter_dice", **step, runners="1" * runners, security="8" * theirs)

    countdown = security.locator("[data-focus]").get_by_role("timer")
    tap(ben, "Let the leader play my cards")
    expect(button(ben, "Let the leader play my cards")).to_contain_text("On")
    in_view(countdown, button(security, "Leave it Inactive"))
    read_the_story(ada)
    tap(security, "Activate")
    in_view(button(ada, "Roll Brawn"))
    lose("brawn", 4, 4)
    in_view(button(ada, "Let the run end"))
    tap(ada, "Play Key")
    in_view(ada.get_by_text("Broken", exact=True), button(ada, "Press on"))
    tap(ada, "Press on")
    in_view(countdown)
    tap(security, "Activate")
    lose("hack", 3, 3)
    in_view(countdown, button(security, "No Charge"))
    tap(security, "Charge Sing a song")
    in_view(countdown, button(security, "Declare the Charge"))
    assert fits(security) == []
    tap(security, "Declare the Charge")
    in_view(button(ada, "2 Tags").last)
    tap(ada.locator("[data-focus]"), "1 Wound")
    in_view(ada.get_by_text("Who takes 1 Wound?"), button(ada, "Ben takes"))
    tap(ada, "Ben takes")
    tap(ada, "Press on")
    in_view(button(ada, "Credits card"))
    tap(ada, "Face-down technology 1")
    in_view(button(ada, "Copy it"), button(ada, "Put it back"))
    assert fits(ada) == []


def test_a_crew_is_gathered_for_the_contract_that_was_chosen(hall, seats):
    control, terms = seats["Control"], {"skill": "hack", "successes": 30, "fee": 4}
    control.do("clock.start")
    control.advance()
    runner = control.choice("work.offer_contract", "runner", "Ada")
    seats["Ceo"].do("work.offer_contract", runner=runner, description="A website", **terms)
    ada, ben = hall.join(seats["Ada"]), hall.join(seats["Ben"])
    tab(ben, "Kit")

    button(ada, "Work", exact=True).click()
    assert fits(ada) == []
    website = ada.get_by_role("region", name="A website")
    expect(website).to_be_visible()
    button(website, "With a crew").click()
    ada.get_by_role("dialog").get_by_label("Ben").check()
    tap(ada, "Ask them")
    expect(ben.locator("[data-wait]")).to_be_visible()
    button(ben.locator("[data-wait]"), "Go").click()
    expect(ben.locator("[id^=shift-]")).to_contain_text("for a contract: A website")
    tap(ben, "Join")
    tap(ada, "Go now")
    expect(ben.locator("#tab-now .result")).to_contain_text("Contract work")


def test_a_shared_copy_is_dealt_with_in_the_lab(hall, seats):
    rival = seats["Rival Research"]
    seats["Control"].do("clock.start")
    research = hall.join(seats["Research"])
    teapot = rival.choice("research.share", "technology", "Teapot")
    rival.do("research.share", technology=teapot, to=seats["Ceo"].purse)

    lab = tab(research, "Lab")
    expect(lab).to_contain_text("Shared by Rival")
    lab.get_by_text("Store it, or throw it away").click()
    assert fits(research) == []
    tap(lab, "Throw it away", confirm=True)
    expect(lab).not_to_contain_text("Teapot")
