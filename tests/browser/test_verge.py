"""A GM and two players play a scene, on a server that is also running Running Hot."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.hall import LAPTOP, button, fits, tap

pytestmark = pytest.mark.needs("chromium")


def test_a_scene_through_an_amplified_conflict_to_a_changed_network(hall, server, seats):
    table = server.new_game("--system", "verge", "--seed", 1)
    gm, iska, otto = (
        hall.join(table["GM"], LAPTOP),
        *map(hall.join, (table["Player 1"], table["Player 2"])),
    )
    wall = hall.device(LAPTOP)
    wall.goto(f"/projector/{table['GM'].game}/")
    seats["Control"].do("clock.start")

    tap(gm, "Begin play")
    iska.get_by_text("Set the stage and goal").click()
    iska.get_by_label("Stage").fill("A flooded stairwell")
    tap(iska, "Note it")
    expect(wall.locator("#panel-scene")).to_contain_text("A flooded stairwell")
    tap(iska, "Call a conflict")
    gm.get_by_label("Which node stands in the way?").select_option(label="The Bailiffs")
    tap(gm, "Name the defender")
    tap(otto, "Join in")

    tap(iska, "Devi Vane Devi Vane covers for")
    assert fits(iska) == []
    for page in (otto, gm, iska):
        tap(page, "Pass", exact=True)
    tap(otto, "Roll")
    for page in (iska, otto, gm):
        button(page, "s Strength").first.click()

    iska.locator("#conflict-moves").get_by_label("What happens").fill("I use my sister’s pass.")
    tap(iska, "Burn “Devi Vane covers for")
    expect(wall.locator("#panel-story")).to_contain_text("I use my sister’s pass.")
    tap(otto, "Pass", exact=True)
    tap(gm, "Reroll your noise")
    tap(gm, "Close it now")

    button(iska.locator("#conflict"), "The Bailiffs").click()
    assert fits(iska) == []
    tap(iska, "One drain")
    expect(wall.locator("#panel-story")).to_contain_text("drains The Bailiffs")
    drawn = {
        each["name"]: each["marks"]
        for each in json.loads(wall.locator(".network").get_attribute("data-network"))
    }
    assert (drawn["The Bailiffs"], drawn["covers for"]) == ("!!??", "!!?")
    expect(wall.locator("#graph [data-node]").first).to_be_visible()

    tap(gm, "End the scene", confirm=True)
    expect(otto.locator("#panel-scene")).to_contain_text("Your scene")
    seats["Ceo"].do("credits.pay", to=seats["Ada"].purse, amount=1)
    assert seats["Control"].post("verge.begin").status_code == 403
    assert table["GM"].post("clock.pause").status_code == 403
    assert server.run("audit").returncode == 0
