"""A turn's main taps in Firefox and in WebKit, on one phone that holds every seat."""

import pytest
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.select import Select
from urllib3.exceptions import MaxRetryError, ReadTimeoutError

from tests.browser.engines import Phone, Wifi, firefox, webkit
from tests.browser.test_a_turn import make_a_star

ENGINES = [
    pytest.param(firefox, marks=pytest.mark.needs("firefox-esr", "geckodriver")),
    pytest.param(webkit, marks=pytest.mark.needs("WebKitWebDriver", "Xvfb")),
]
# The length of each sound that the browser has decoded and begun to play.
LISTEN = """
  window.heard = [];
  const { play } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.play = function () {
    this.onplaying = () => heard.push(this.duration);
    return play.call(this);
  };
"""
FIND_A_LABEL = """
  document.querySelector("#graph").scrollIntoView({ block: "center" });
  const { x, y, width, height } = [...document.querySelectorAll("#graph text")]
    .find((each) => each.textContent.includes(arguments[0])).getBoundingClientRect();
  return [x + width / 2, y + height / 2].map(Math.round);
"""


@pytest.mark.parametrize("engine", ENGINES)
def test_a_turn_an_outage_and_a_scene_of_verge(engine, server):
    """One test, since starting a browser takes longer than any part of it."""
    try:
        play(engine, server)
    except (ReadTimeoutError, MaxRetryError):
        # The driver stopped answering. A fault of ours would do it again.
        play(engine, server)


def play(engine, server):
    demo = server.new_game("--seed", 3)
    with Wifi(server) as wifi, engine(wifi) as driver:
        phone = Phone(driver, wifi)
        for part in (start, defend, run, pay, hear_from_control, lose_the_wifi, play_verge):
            part(phone, demo)
        phone.check()


def start(phone, demo):
    phone.open(demo["Game Control"].path)
    assert phone.run("return isSecureContext") is False
    assert "too old" not in phone.run("return document.body.innerText")
    phone.tap("Start the game")
    phone.find("#clock.is-running")


def defend(phone, demo):
    phone.open("/")
    phone.type("input.code", demo["Colonel Idris Thane"].code)
    phone.press("Join", "button")
    phone.tab("Sites")
    phone.press("Install a physical card", within=[".facility", "The Armoury"])
    phone.tap("Install Roof Marksman")
    phone.sees("Roof Marksman", ".facility")


def run(phone, demo):
    control, anvil = demo["Game Control"], demo["Anvil"]
    make_a_star(demo, "Anvil")
    phone.open(anvil.path)
    phone.tap("Plan a run")
    phone.press("Choose a target")
    phone.tap("The Armoury")
    control.advance()
    control.do("run.muster")
    move = "[id^=step-] button[data-do]"
    while True:
        phone.find(move)
        if phone.run("return document.body.innerText.includes('You’re in.')"):
            break
        step = phone.find(move).get_attribute("data-with")
        phone.tap("", selector=move)
        phone.until("return !document.querySelector(arguments[0])", f"[data-with='{step}']")
    phone.tap("Credits card")
    phone.sees("You got in")


def pay(phone, demo):
    phone.open(demo["Burr"].path)
    phone.tab("Deals")
    before = demo["Anvil"].number("credits")
    Select(phone.find("[data-do='credits.pay'] select")).select_by_visible_text("Anvil")
    phone.type("[data-do='credits.pay'] input[type=number]", "2")
    phone.tap("Pay", selector="[data-do='credits.pay'] button:not([type=button])")
    assert demo["Anvil"].number("credits") == before + 2


def hear_from_control(phone, demo):
    demo["Game Control"].do("announcement.send", to="public", text="Tea is served")
    phone.sees("Tea is served", "#banners")
    phone.press("Inbox", "#bell[data-ui-unread]")
    phone.sees("Tea is served", "[data-ui-unread]")
    phone.press("Close")
    phone.find("#bell:not([data-ui-unread])")


def lose_the_wifi(phone, demo):
    phone.wifi.carries_sockets = False
    phone.wifi.drop()
    phone.sees("Offline", ".offline")
    demo["Game Control"].do("announcement.send", to="public", text="You missed this")
    phone.wifi.up = True
    phone.sees("You missed this", "#banners")
    phone.until("return document.querySelector('.offline').hidden")
    phone.wifi.carries_sockets = True


def play_verge(phone, demo):
    table = demo["Anvil"].server.new_game("--system", "verge", "--seed", 1)
    phone.open(table["Player 1"].path)
    phone.run(LISTEN)
    phone.tab("Story")
    table["GM"].do("verge.begin")
    phone.until("return heard.some((seconds) => seconds > 0.5)")
    phone.press("Go", "#banners [data-wait] button")
    phone.find("#graph [data-node][transform]")
    phone.press("Zoom in")
    phone.press("Show it all")
    phone.tap("Call a conflict")
    phone.sees("Waiting for GM to name a defender")
    finger = ActionBuilder(phone.driver)
    finger.pointer_action.move_to_location(*phone.run(FIND_A_LABEL, "Moth")).click()
    finger.perform()
    phone.sees("Moth", "#lookup-body")
