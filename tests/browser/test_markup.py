"""What a template gets from the page's scripts by an attribute, whatever its rule system."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import button

pytestmark = pytest.mark.needs("chromium")


class Bench:
    """A player's page whose first panel is pushed whatever the test likes."""

    def __init__(self, hall, seat):
        self.page = hall.device()
        self.page.route_web_socket("**/ws/**", self._relay)
        self.page.goto(seat.path)
        self.page.evaluate(
            """() => document.querySelector(".tab").insertAdjacentHTML(
              "afterbegin", '<div class="panel" id="panel-bench"></div>')"""
        )
        self.pushes = 0

    def _relay(self, socket):
        socket.connect_to_server()
        self.socket = socket

    def push(self, html):
        self.pushes += 1
        html += f'<i hidden id="push-{self.pushes}"></i>'
        self.socket.send(f'<div id="panel-bench" hx-swap-oob="innerMorph">{html}</div>')
        expect(self.page.locator(f"#push-{self.pushes}")).to_be_attached()


@pytest.fixture
def bench(hall, seats):
    return Bench(hall, seats["Ada"])


def lines(count):
    return f"<div>{'<p>Line</p>' * count}</div>"


def test_each_new_stage_starts_in_view_and_an_old_one_lets_the_player_scroll(bench):
    def step(key):
        stage = f'<div data-stage="{key}">{lines(40)}<button data-focus>Roll</button></div>'
        bench.push(lines(60) + stage + lines(60))

    roll = button(bench.page, "Roll")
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
