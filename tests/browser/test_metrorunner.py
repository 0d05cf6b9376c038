"""Metrorunner on phones: sitting down, a game's last rounds, a shared phone, and a solo hack."""

import re

import pytest
from playwright.sync_api import expect

from megagame.systems.metrorunner.rules import grid, hacking
from tests.browser.hall import LAPTOP, button, fits, tab, tap
from tests.metrorunner.tabletop import demo

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture
def host(server):
    return server.new_game("--system", "metrorunner", "--seed", 4)["Host"]


def position(host):
    return host.get("lookups/position/")["state"]


def sit_down(hall, host, name, colour, page=None):
    page = page or hall.device()
    page.goto(f"/table/{host.game}/")
    page.get_by_label("Your name").fill(name)
    assert fits(page) == []
    button(page, re.compile(f"{colour}.*Sit here")).click()
    expect(page.locator("header h1")).to_contain_text(name)
    return page


def start(page, first):
    page.get_by_label("Who goes first").select_option(label=first)
    tap(page, "Start with", confirm=True)


def ride(page, fare="Free"):
    page.locator(".stop", has=page.get_by_text(fare, exact=True)).first.click()
    tap(page, "Ride here")


def a_plain_turn(page):
    ride(page)
    expect(page.get_by_role("heading", name="Your action")).to_be_visible()
    page.locator(".go .option", has_text="Collect in").first.click()
    tap(page, "End your turn")


def test_two_players_sit_down_and_play_a_games_last_rounds(hall, host):
    wall = hall.device(LAPTOP)
    wall.goto(f"/projector/{host.game}/")
    expect(wall.locator("#panel-lobby")).to_contain_text(f"/table/{host.game}/")
    ann, bob = sit_down(hall, host, "Ann", "Red"), sit_down(hall, host, "Bob", "Blue")
    expect(ann.locator("#place-blue")).to_contain_text("Bob")
    assert fits(ann) == []
    start(ann, "Ann")
    expect(bob.locator("#panel-go")).to_contain_text("Ann’s turn")

    ann_id = ann.evaluate("document.body.dataset.seat")
    track, job = demo().tracks["influence"], demo().jobs[position_of(ann)["hand"][0]]
    host.do("metro.adjust", seat=ann_id, what="influence", by=track.line - 1)
    for colour in job.cost:
        host.do("metro.adjust", seat=ann_id, what=colour, by=1)
    assert fits(ann) == []
    ann.locator(".stop", has=ann.get_by_text("1", exact=True)).click()
    expect(ann.locator("#lookup input:checked")).to_have_count(1)
    ann.get_by_label("A job card to discard").select_option(index=2)
    expect(ann.locator("#lookup input:checked")).to_have_count(0)
    assert fits(ann) == []
    tap(ann, "Ride here, for a job card")
    expect(ann.locator("#panel-hand .job").filter(has_text="Pay")).to_have_count(1)
    tap(ann, "Take back")
    ann.locator(".stop.near", has_text="Free").first.wait_for()
    button(ann, re.compile("Contact Agents in Ember Cross")).click()
    assert fits(ann) == []
    tap(ann, "Ride here, free")
    assert fits(ann) == []
    button(ann, f"Complete {job.name}").click()
    expect(button(ann, "Slot 1")).to_be_visible()
    assert fits(ann) == []
    tap(ann, "Slot 1")
    take_what_is_owed(ann)
    expect(bob.locator("#clock")).to_contain_text("Last round but one")
    tap(ann, "End your turn")

    assert [fits(tab(bob, each).page) for each in ("Jobs", "Runners", "Story")] == [[]] * 3
    expect(bob.locator("#banners")).to_contain_text("It’s your turn.")
    tab(bob, "City")
    a_plain_turn(bob)
    expect(wall.locator("#clock")).to_contain_text("Last round")
    for each in (ann, bob):
        a_plain_turn(each)

    for page in (ann, bob, wall):
        expect(page.locator("#panel-score")).to_contain_text(
            re.compile(r"Ann wins with \d+ points")
        )
    expect(ann.locator(".pad tr", has_text="Majority").locator("td")).to_have_text(["5", "0"])
    assert fits(ann) == []


def position_of(page):
    """Its own runner, hand and all."""
    seat = page.evaluate("document.body.dataset.seat")
    seen = page.evaluate(f"fetch('/api/v1/lookups/position/?seat={seat}').then((it) => it.json())")
    return next(each for each in seen["state"]["runners"] if any(each["hand"]))


def take_what_is_owed(page):
    go = page.locator(".go")
    expect(go).not_to_contain_text("Your action")
    while not button(go, "End your turn").count():
        assert fits(page) == []
        offered = go.locator("[data-do='metro.choose'], [data-do='metro.draw']").last
        was = offered.get_attribute("data-with")
        offered.click()
        expect(page.locator(f"[data-with='{was}']")).to_have_count(0)


def test_one_phone_is_passed_round_and_hides_each_hand_from_the_next_player(hall, host):
    phone = sit_down(hall, host, "Ann", "Red")
    sit_down(hall, host, "Bob", "Blue", phone)
    start(phone, "Bob")
    a_plain_turn(phone)

    cover = phone.locator("#passing")
    expect(cover).to_contain_text("Pass the phone to Ann")
    assert fits(phone) == []
    cover.get_by_role("link", name="I’m Ann").click()
    expect(phone.locator("header h1")).to_contain_text("Ann")
    expect(phone.locator("#panel-go")).to_contain_text("Your move")
    expect(cover).to_be_hidden()


def by_touch(page, step):
    def touch(target):
        shown = page.locator(".deck").inner_html()
        target.tap()
        expect(page.locator(".deck")).not_to_have_js_property("innerHTML", shown)

    def tile(number):
        row, column = divmod(int(number) - 1, 3)
        return page.locator(".deck > :not(svg)").nth(5 * (row + 1) + column + 1)

    kind, first, *rest = step.split()
    if kind == "shift":
        return touch(button(page, hacking.ANYONES[step].label))
    if tile(first).get_attribute("aria-pressed"):
        touch(tile(first))
    elif (chosen := page.locator(".deck [aria-pressed]")).count():
        touch(chosen)
    touch(tile(first))
    if kind == "swap":
        return touch(tile(rest[0]))
    return touch(button(page, f"Rotate {rest[0]}" if rest else "Place brute force"))


def test_a_solo_hack_by_touch_and_then_the_ais_card_step_by_step(hall, host):
    ann = sit_down(hall, host, "Ann", "Red")
    tap(ann, "Start a solo game", confirm=True)
    host.do(
        "metro.adjust", seat=ann.evaluate("document.body.dataset.seat"), what="brute force", by=1
    )
    button(ann, re.compile("Hack in Ember Cross")).click()
    tap(ann, "Stay by Car Service")
    button(ann.locator(".go"), "Hack").click()

    state = position(host)
    card, tiles = demo().network[state["stacks"][0][0]], tuple(state["tiles"])
    expect(ann.locator(".so-far")).to_contain_text("0 steps, free")
    assert fits(ann) == []
    place = next(at for at, each in enumerate(tiles) if each != grid.SKULL)
    for step in ("shift N1", "shift S1", f"force {place + 1}", "swap 4 5"):
        by_touch(ann, step)
    ann.reload()
    expect(ann.locator(".so-far")).to_contain_text("3 steps, 1 cube")
    button(ann.locator("#lookup"), "Close").click()
    button(ann.locator(".go"), "Hack").click()
    expect(ann.locator(".so-far")).to_contain_text("3 steps, 1 cube")
    expect(ann.locator(".deck .forced")).to_have_count(1)
    assert fits(ann) == []
    button(ann, "Take back a step").tap()
    expect(ann.locator(".so-far")).to_contain_text("2 steps, free")
    button(ann, "Start again").click()
    expect(ann.locator(".deck .forced")).to_have_count(0)
    assert position(host)["tiles"] == list(tiles)

    button(ann, "Hint").click()
    expect(button(ann, "Show me").first).to_be_visible()
    assert fits(ann) == []
    for step in hacking.solutions(tiles, "", card, ())["core",]:
        by_touch(ann, step)
    expect(ann.locator(".so-far")).to_contain_text("Linked: core")
    expect(ann.locator(".deck .joined .lit").first).to_be_attached()
    assert fits(ann) == []
    tap(ann, "Commit the hack")
    take_what_is_owed(ann)
    assert position(host)["hacked"] == state["stacks"][0][:1]
    ann.reload(wait_until="networkidle")
    expect(ann.locator("#lookup")).to_be_hidden()
    ann.locator("#panel-network [data-open]").first.click()
    expect(ann.locator(".so-far")).to_contain_text("0 steps, free")
    button(ann.locator("#lookup"), "Close").click()

    tap(ann, "End your turn")
    steps = ann.locator("#panel-rogue li")
    expect(steps).to_have_count(1)
    assert fits(ann) == []
    expect(ann.locator("#panel-rogue")).to_contain_text("so it plays the right side")
    tap(ann, "Hurry it")
    expect(ann.locator("#clock")).to_contain_text("Round 2")
    expect(ann.locator("#panel-go")).to_contain_text("Your move")
