"""The unusual cards, abilities and the wording's lists, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests import pack
from tests.browser.hall import LAPTOP, button, fits, tab, tap
from tests.browser.test_a_run_in_view import defend, in_view
from tests.cards import samples

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture
def seats(server, tmp_path):
    protection = samples.SHEETS["protection"].replace(
        "Mirror,physical,,Hack", "Mirror,physical,,Brawn"
    )
    folder = pack.write(tmp_path, **samples.SHEETS | {"protection": protection})
    return server.new_game("--pack", folder, "--seed", 1)


def pick(scope, phrase, *blanks):
    scope.get_by_label("Add to the wording").select_option(label=phrase)
    for field, value in zip(scope.locator(".phrase input").all(), blanks, strict=False):
        field.fill(value)
    assert fits(scope.page if hasattr(scope, "page") else scope) == []
    button(scope, "Add it", exact=True).click()


def test_a_run_in_the_later_edition_with_optional_gear_and_a_manual_card(hall, seats):
    control = seats["Control"]
    control.do("clock.start")
    defend(seats, "Mirror")
    for setting, value in {
        "later_edition": 1,
        "decision_seconds": 300,
        "declare_seconds": 300,
    }.items():
        control.do("setting.change", setting=setting, value=value)
    for name in ("Hand Cannon", "Getaway Bike"):
        control.do(
            "card.give", card=control.choice("card.give", "card", name), to=seats["Ben"].purse
        )
        seats["Ben"].do("run.equip", card=seats["Ben"].choice("run.equip", "card", name))
    seats["Ada"].do("run.form")
    run = control.choices("run.stop", "run")[0]["value"]
    control.do("run.join", run=run, runner=control.choice("run.join", "runner", "Ben"))
    control.do("run.declare", run=run, facility=control.choice("run.declare", "facility", "Lab"))
    control.advance()
    control.do("run.muster")
    ada, ben, security = (hall.join(seats[name]) for name in ("Ada", "Ben", "Security"))

    tap(security, "Activate")
    in_view(button(ben.locator("[id^=step-]"), "Use Hand Cannon"))
    assert fits(ben) == []
    tap(ben.locator("[id^=step-]"), "Use Hand Cannon")
    control.do(
        "run.modify",
        run=run,
        step=seats["Ada"].state["panels"]["my_run"]["run"]["tick"],
        reason="Rain",
        dice=-20,
    )
    expect(button(ada, "Roll Brawn")).to_contain_text("0%")
    tap(ada, "Roll Brawn")
    in_view(button(security, "1 Tag"), button(security, "That’s all"))
    assert fits(security) == []
    tap(security, "1 Tag")
    tap(security, "That’s all")

    security.get_by_text("More effects").click()
    pick(security, "A runner takes End the Run")
    expect(security.get_by_label("In the app’s wording")).to_have_value(
        "A runner takes End the Run."
    )
    tap(security, "Declare the consequence")
    tap(ada.locator("[id^=step-]"), "Ben takes")
    in_view(button(ben, "Ben leaves"))
    assert fits(ben) == []
    tap(ben, "Ben leaves")
    expect(button(ben, "Remove 1 Tag")).to_be_visible()
    assert fits(ben) == []
    tap(ben, "Remove 1 Tag")
    assert seats["Ben"].number("tags") == 0


def test_an_ability_a_free_roll_and_the_catalogue(hall, seats):
    seats["Control"].do("clock.start")
    dot, control = hall.join(seats["Dot"]), hall.join(seats["Control"], LAPTOP)
    button(dot, "Dumpster").click()
    dot.get_by_label("Facility").select_option(label="Tower (Rival)")
    assert fits(dot) == []
    tap(dot, "Use it")
    expect(dot.get_by_text("Dumpster on Tower: Dot rolled 3d8")).to_be_visible()
    assert fits(dot) == []

    button(dot, "Roll dice").click()
    tap(dot.get_by_role("dialog"), "Roll", exact=True)
    expect(tab(control, "Desk").get_by_text("1d8:")).to_be_visible()
    assert fits(dot) == []
    button(dot, "Close").click()

    button(dot, "Card catalogue").click()
    dot.get_by_label("Find a card by name").press_sequentially("crow", delay=60)
    expect(dot.get_by_role("dialog").locator("article")).to_have_count(1)
    expect(dot.get_by_label("Find a card by name")).to_have_value("crow")
    assert fits(dot) == []
    expect(tab(control, "Sheet").get_by_text("Control tells you one true thing")).to_be_visible()


def test_wording_is_built_checked_and_tried_in_a_sandbox(hall, server, seats):
    page = hall.device()
    page.goto(server.organiser_path)
    button(page, "Sign in").click()
    page.goto(f"/organiser/game/{seats['Ada'].game}/protection/edit/?row=P12")
    pick(page, "Brawn (N)", "4")
    pick(page, "When the run ends,")
    pick(page, "A runner takes N Wounds", "2")
    button(page, "See how it reads").click()
    expect(
        page.get_by_text("Reads as: Brawn (4). When the run ends, a runner takes 2 Wounds.")
    ).to_be_visible()
    assert fits(page) == []

    with page.context.expect_page() as opened:
        button(page, "Try it in a sandbox").click()
    sandbox = opened.value
    button(sandbox, "Sandbox run: Riddle").click()
    tap(sandbox.get_by_role("dialog"), "Activate")
    expect(sandbox.get_by_text("Answer three riddles")).to_be_visible()
    assert fits(sandbox) == []

    button(page, "Save").click()
    expect(page.get_by_text("Riddle").first).to_be_visible()
