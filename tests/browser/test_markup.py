"""What a template gets from the page's scripts by an attribute, whatever its rule system."""

import json

import pytest
from playwright.sync_api import expect

from megagame.core.live import wire
from tests.browser.hall import Thumb, button, stop_the_clock, tab
from tests.servers import eventually

pytestmark = pytest.mark.needs("chromium")


class Bench:
    """A player's page with a panel that is pushed whatever the test likes.

    Its clock stands still, its commands are only noted, and like Safari it anchors no scrolling.
    """

    def __init__(self, hall, seat):
        self.page = page = hall.device()
        self.thumb, self.sent, self.pushes, self.socket = Thumb(page), [], 0, None
        stop_the_clock(page)
        page.route_web_socket("**/ws/**", self._connect)
        page.route("**/commands/**", self._accept)
        page.goto(seat.path)
        page.evaluate(
            """() => {
              document.documentElement.style.overflowAnchor = "none";
              document.querySelector(".tab").insertAdjacentHTML(
                "afterbegin", '<div class="panel" id="panel-bench"></div>');
            }"""
        )
        eventually(lambda: page.wait_for_timeout(10) or self.socket)

    def _connect(self, socket):
        self.socket = socket
        socket.on_message(lambda message: socket.send(json.dumps({"now": 0})))

    def _accept(self, route):
        self.sent.append(route.request.post_data_json)
        route.fulfill(json={"entry": "x"})

    def push(self, html, then=1000):
        self.pushes += 1
        html += f'<i hidden id="push-{self.pushes}"></i>'
        self.socket.send(wire.patches({}, {"bench": html}))
        expect(self.page.locator(f"#push-{self.pushes}")).to_be_attached()
        self.wait(then)

    def wait(self, milliseconds):
        expect(self.page.locator(".note.sending")).to_have_count(0)
        self.page.clock.run_for(milliseconds)

    def tap(self, name, then=0):
        self.thumb.tap(button(self.page, name))
        self.wait(then)


@pytest.fixture
def bench(hall, seats):
    return Bench(hall, seats["Ada"])


def lines(count):
    return f"<div>{'<p>Line</p>' * count}</div>"


def test_each_new_stage_starts_in_view_and_an_old_one_lets_the_player_scroll(bench):
    def step(key):
        stage = f'<div data-stage="{key}">{lines(40)}<button data-focus>Roll</button></div>'
        bench.push(lines(60) + stage + lines(60))

    roll = button(bench.page, "Roll", exact=True)
    step("first")
    expect(roll).to_be_in_viewport(ratio=1)
    assert roll.bounding_box()["y"] < bench.page.locator(".tabs").bounding_box()["y"] - 20

    bench.page.evaluate("scrollTo(0, 0)")
    step("first")
    expect(roll).not_to_be_in_viewport()
    step("second")
    expect(roll).to_be_in_viewport(ratio=1)


def test_a_question_quotes_its_sums_even_when_enter_asks_it(bench):
    bench.push(
        """<form data-do="credits.pay" data-with="{}" data-budget="9"
                 data-confirm="Cast {total}, and lose {left}?">
          <input type="number" name="a" value="2"><input type="number" name="b" aria-label="Nay">
          <button>Cast</button>
        </form>"""
    )
    bench.page.get_by_label("Nay").fill("3")
    bench.page.keyboard.press("Enter")
    expect(bench.page.get_by_role("dialog")).to_contain_text("Cast 5, and lose 4?")


def offer(name):
    fixed = json.dumps({"offer": name})
    return f"<p><button class=btn data-do=accept data-with='{fixed}'>Accept {name}</button></p>"


def test_an_offer_that_slips_under_the_thumb_is_not_accepted_until_it_has_been_seen(bench):
    bench.push(offer("A"))
    spot = bench.thumb.spot(button(bench.page, "Accept A"))
    bench.push(offer("B") + offer("A"), then=350)
    bench.thumb.tap_at(spot)
    expect(bench.page.get_by_text("That just changed")).to_be_visible()
    bench.wait(300)
    bench.thumb.tap_at(spot)
    bench.wait(600)
    assert bench.sent == []
    bench.tap("Accept B")
    assert bench.sent == [{"offer": "B"}]


def test_steppers_and_a_second_purchase_are_quick_and_scrolling_holds_nothing_up(bench):
    bench.push(
        f"""{lines(3)}{offer("A")}<form data-do=buy data-with="{{}}"><p>
          <input type=number name=n value=0 class=short>
          <button type=button class=btn data-step=1>More</button>
          <button class=btn data-quick>Now</button></p></form>{lines(40)}"""
    )
    bench.page.evaluate("scrollBy(0, 40)")
    for name, pause in [("Accept A", 600)] * 2 + [("More", 50)] * 3 + [("Now", 50)] * 2:
        bench.tap(name, then=pause)
    assert bench.sent == [{"offer": "A"}] * 2 + [{"n": "3"}] * 2


def test_what_is_in_use_stays_put_and_a_restless_page_takes_the_next_tap(bench):
    def news(count):
        bench.push(lines(count) + offer("A") + lines(60), then=200)

    news(1)
    news(2)
    accept = button(bench.page, "Accept A")
    spot = bench.thumb.tap(accept)
    for count in range(3, 7):
        news(count)
    assert bench.thumb.spot(accept) == pytest.approx(spot, abs=2)
    bench.thumb.tap_at(spot)
    bench.wait(0)
    assert bench.sent == [{"offer": "A"}]


def test_text_being_read_stays_put_when_something_above_it_grows(bench):
    bench.push(f"{lines(40)}<h2>Here</h2>{lines(40)}".replace("<p>Line</p>", "<br>"))
    here = bench.page.get_by_role("heading", name="Here")
    here.evaluate("(it) => it.scrollIntoView({ block: 'center' })")
    spot = bench.thumb.spot(here)
    bench.push(f"{lines(48)}<h2>Here</h2>{lines(40)}".replace("<p>Line</p>", "<br>"))
    assert bench.thumb.spot(here) == pytest.approx(spot, abs=1)


def test_a_keyboard_is_held_up_only_by_a_double_press_or_a_change_of_meaning(bench):
    bench.push(offer("A"), then=0)
    for _ in range(2):
        button(bench.page, "Accept A").press("Enter")
        bench.wait(300)
    bench.push(offer("B"), then=100)
    button(bench.page, "Accept B").press("Enter")
    bench.wait(0)
    assert bench.sent == [{"offer": "A"}]


def reply(to, revision=1, text=""):
    fixed = json.dumps({"request": to * 14, "revision": revision})
    return f"""<form data-do=reply data-with='{fixed}'>
      <input name=text aria-label="To {to}" value="{text}"><button class=btn>Send {to}</button>
    </form>"""


def test_typed_text_stays_with_its_own_form_and_looks_unsaved_until_it_is_accepted(bench):
    page = bench.page
    unsaved = page.locator("form[data-ui-unsaved]")
    bench.push(reply("a"))
    page.get_by_label("To a").fill("Half a")
    bench.push(reply("b") + reply("a", revision=2, text="Theirs"))
    page.keyboard.type(" thought")
    bench.push("")
    bench.push(reply("b") + reply("a", revision=3))
    expect(page.get_by_label("To a")).to_have_value("Half a thought")
    expect(page.get_by_label("To b")).to_have_value("")
    expect(unsaved).to_have_text("Send a")

    bench.tap("Send a")
    expect(unsaved).to_have_count(0)
    expect(page.get_by_label("To a")).to_have_value("Half a thought")
    bench.push(reply("a", text="Half a thought."))
    expect(page.get_by_label("To a")).to_have_value("Half a thought.")


def test_back_closes_a_dialog_and_otherwise_goes_back(hall, seats):
    ada = hall.join(seats["Ada"])
    city, deals, menu = tab(ada, "City"), tab(ada, "Deals"), ada.locator("#menu")
    ada.locator(".me").click()
    expect(menu).to_be_visible()
    ada.go_back()
    expect(menu).to_be_hidden()
    expect(deals).to_be_visible()

    ada.locator(".me").click()
    button(menu, "Close").click()
    ada.go_back()
    expect(city).to_be_visible()
