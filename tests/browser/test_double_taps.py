"""Every one-tap command that a game offers is tapped twice, half a second apart.

The game is played first. Its pages are then shown to a phone whose clock stands still between
taps, so the gap is exact however slow the machine is.
"""

import json
import re
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from megagame.core.bots import rehearsal
from megagame.core.packs import games
from tests.browser.hall import Hall, Thumb, button, chromium, stop_the_clock
from tests.browser.offers import an_equation, offer_of, offered_in
from tests.cast import Play
from tests.everything.systems.verge import a_whole_game
from tests.runs.test_consequences import face
from tests.servers import ROOT, eventually
from tests.verge import cast as verge

pytestmark = pytest.mark.needs("chromium")

NO_SERVER = SimpleNamespace(port=8000, https_port=8443)
NOTE_WHAT_IS_SENT = """
  const realFetch = fetch;
  window.sent = [];
  fetch = (url, options) => {
    if (url.includes("/commands/")) sent.push([url.split("/")[4], JSON.parse(options.body)]);
    if (!url.includes("lookup/")) return realFetch(url, options);
    // Read whole, so that a test can wait for a dialog to be up to date.
    return (window.loading = realFetch(url).then(async (response) => {
      const text = await response.text();
      return { ok: true, text: async () => text };
    }));
  };
"""
OPEN_LOOKUP = """(open) => {
  const opener = document.body.appendChild(document.createElement("button"));
  opener.dataset.open = open;
  opener.click();
  opener.remove();
}"""
FIND = """([command, fixed, scope]) => {
  const isIt = ({ dataset }) => dataset.do === command && dataset.with === fixed;
  const it = [...document.querySelectorAll(`${scope} [data-do]:not(form:invalid)`)].find(isIt);
  for (let each = it; (each = each.closest("details:not([open])")); ) each.open = true;
  const tab = it.closest(".tab");
  if (tab?.hidden) location.hash = tab.id.slice("tab-".length);
  return it.querySelector("button:not([type=button], [data-do], :disabled)") ?? it;
}"""
ASKS_FIRST = """(it) =>
  "confirm" in { ...(it.type === "submit" && it.form?.dataset), ...it.dataset }"""
UNDER_A_BANNER = """(it) => {
  const { x, y, width, height } = it.getBoundingClientRect();
  return Boolean(document.elementFromPoint(x + width / 2, y + height / 2).closest("#banners"));
}"""
# All that a stray tap could do, short of giving a command.
SHOWING = """() => [
  location.hash,
  [...document.querySelectorAll("dialog[open], details[open], :checked")].length,
  [...document.querySelectorAll("input")].map((input) => input.value).join(),
]"""


class Replay:
    """A phone that is served one offer's pages."""

    def __init__(self, hall):
        self.page = page = hall.device()
        self.thumb = Thumb(page)
        stop_the_clock(page)
        page.add_init_script(NOTE_WHAT_IS_SENT)
        page.route("**/*", lambda route: route.abort())
        page.route("**/static/**", self._serve_file)
        page.route("**/seat/**", self._serve)
        page.route("**/commands/**", self._answer)
        page.route_web_socket("**/ws/**", self._connect)

    def _serve_file(self, route):
        route.fulfill(path=ROOT / urlsplit(route.request.url).path.lstrip("/"))

    def _serve(self, route):
        if self.offer.cards and not route.request.url.endswith(("/replay/", self.offer.cards[-1])):
            route.fulfill(body="", content_type="text/html")
        elif "/lookup/" in route.request.url:
            route.fulfill(body=self.offer.dialogs[self.pushed], content_type="text/html")
        elif route.request.url.endswith("/seat/replay/"):
            route.fulfill(body=self.offer.page, content_type="text/html")
        else:
            route.fulfill(status=204)

    def _answer(self, route):
        route.fulfill(status=200 if self.offer.accepted else 409, json={"detail": "No."})

    def _connect(self, socket):
        self.socket = socket
        now = re.search(r'data-now="(\d+)"', self.offer.page)[1]
        socket.on_message(lambda message: socket.send(json.dumps({"now": int(now)})))

    def show(self, offer):
        self.offer, self.pushed, self.socket = offer, False, None
        self.page.goto("/seat/replay/")
        eventually(lambda: self.page.wait_for_timeout(10) or self.socket)
        for card in offer.cards:
            self.page.clock.run_for(1300)
            self.page.locator(f"#face-{card}").click()
        if offer.cards:
            expect(button(self.page, "Play it")).to_be_enabled()

    def find(self):
        offer, page = self.offer, self.page
        if offer.lookup and not page.locator("#lookup").is_visible():
            page.evaluate(OPEN_LOOKUP, offer.lookup)
            expect(page.locator("#lookup")).to_be_visible()
        scope = "#lookup" if offer.lookup else ":is(header, main, #menu)"
        found = page.evaluate_handle(FIND, [offer.command, offer.fixed, scope]).as_element()
        found.wait_for_element_state("visible")
        page.evaluate("document.fonts.ready.then(() => 0)")
        return found

    def push(self):
        self.pushed = True
        self.page.evaluate(
            "window.pushed = new Promise((r) => document.addEventListener('pushed', r)), 0"
        )
        self.socket.send(self.offer.push)
        self.page.evaluate("pushed.then(() => 0)")

    def tap_twice(self, target, between):
        """True if the second tap changed nothing."""
        self.page.clock.run_for(1300)
        target.evaluate("(it) => it.scrollIntoView({ block: 'center' })")
        # There may be no scrolling it out from under a banner.
        if target.evaluate(UNDER_A_BANNER):
            self.page.evaluate("document.getElementById('banners').hidden = true")
            self.page.clock.run_for(1300)
        spot = self.thumb.tap(target)
        between()
        self.page.clock.run_for(500)
        self.page.evaluate("window.loading?.then(() => 0)")
        showing = self.page.evaluate(SHOWING)
        self.thumb.tap_at(spot)
        return self.page.evaluate(SHOWING) == showing

    def double_tap(self, with_a_push):
        """What went wrong, if anything did."""
        page, offer = self.page, self.offer

        def answered():
            expect(page.locator(".note.done, .note.refused")).to_be_attached()
            if with_a_push:
                self.push()

        target = self.find()
        if target.evaluate(ASKS_FIRST):
            if not self.tap_twice(target, expect(page.locator("#confirm")).to_be_visible):
                return "the second tap answered the question"
            target = button(page, "Yes, do it")
        harmless = self.tap_twice(target, answered)
        sent = page.evaluate("sent.splice(0)")
        if [name for name, _ in sent] != [offer.command] or sent[0][1] | offer.fields != sent[0][1]:
            return f"it sent {sent}"
        page.clock.fast_forward(0 if offer.accepted else 10_000)
        return None if harmless else "the second tap did something"


def faults_in(offers):
    faults = {}
    with chromium() as browser:
        hall = Hall(browser, NO_SERVER)
        replay = Replay(hall)
        for offer in offers:
            replay.show(offer)
            if fault := replay.double_tap(with_a_push=False) or replay.double_tap(with_a_push=True):
                faults[offer.command] = fault
    assert hall.faults == []
    return faults


def accepted(offers):
    return {offer.command for offer in offers if offer.accepted}


def test_a_double_tap_on_any_command_is_one_move(db, time, monkeypatch, small_pack):
    monkeypatch.undo()
    game = Play(games.create(pack=small_pack, seed=3), time)

    def by_bots(give):
        # So that two turns offer what a longer game would.
        game.grant(cog=30, brain=30, leaf=30, maths=30, credits=30)
        game.ceo.do("job.post", fee=3, description="Find our cat")
        game.ada.offers(game.ben, give_credits=1)
        assert rehearsal.play(game.scene.game, 2, give=give).errors == 0

    offers = offered_in(game, by_bots)
    wanted = {"shop.buy", "research.upgrade", "run.take", "job.renew", "trade.accept"}
    assert accepted(offers) >= wanted
    assert faults_in(offers) == {}


def test_so_is_one_on_an_equation_or_on_securitys_choice(db, time, small_pack):
    game = Play(games.create(pack=small_pack, seed=1), time)
    face(game, "Lawyer", directed=True)
    game.sit_down()
    offers = [offer_of(game.security, "run.choose"), an_equation(game.research)]
    assert accepted(offers) == {"run.choose", "research.play"}
    assert faults_in(offers) == {}


def a_drain(game):
    """It is offered only to a winner, and only on what they beat."""
    game.begin()
    game.call("Goons")
    game.settle("444", "1")
    return offer_of(game.ann, "verge.drain", f"lookup/element/?element={game['Goons'].pk}")


def test_so_is_one_in_verge(db, time, tmp_path):
    pack = verge.write(tmp_path)
    game, other = (
        verge.VergePlay(games.create("verge", pack=pack, seed=1), time) for _ in range(2)
    )

    def by_script(give):
        game.give = give
        a_whole_game(game)

    offers = [each for each in offered_in(game, by_script) if each.command.startswith("verge.")]
    offers.append(a_drain(other))
    wanted = """activate amplify answer begin call_off clear close conflict destroy drain end_scene
        erase join narrate pass roll signal strengthen take weaken"""
    assert accepted(offers) >= {f"verge.{name}" for name in wanted.split()}
    assert faults_in(offers) == {}
