import pytest
from playwright.sync_api import expect

from tests.browser.hall import LAPTOP, button, tab, tap

pytestmark = pytest.mark.needs("chromium")

NO_SOCKETS = """WebSocket = class extends WebSocket {
  constructor(url) { super(url.replace("/ws/", "/refused/")) }
}"""


def start_paying(page, amount):
    money = tab(page, "Deals")
    money.get_by_label("Pay to").select_option(label="Ben")
    money.get_by_role("spinbutton", name="Credits").fill(str(amount))
    return button(money, "Pay", exact=True)


class Outage:
    """Taps get no answer. They may reach the server all the same."""

    def __init__(self, page, seat, arrive):
        self.page, self.seat, self.arrive, self.taps = page, seat, arrive, []
        page.context.route("**/api/**", self._lose)

    def _lose(self, route):
        request = route.request
        if "/commands/" in request.url:
            name, key = request.url.split("/")[-2], request.headers["idempotency-key"]
            self.taps.append(lambda: self.seat.post(name, key, **request.post_data_json))
            if self.arrive:
                self.taps[-1]()
        route.abort()

    def end(self):
        self.page.context.unroute("**/api/**")


def test_a_payment_whose_answer_is_lost_is_named_settles_itself_and_is_not_made_twice(hall, seats):
    ada = hall.join(seats["Ada"])
    outage = Outage(ada, seats["Ada"], arrive=True)
    start_paying(ada, 2).click()
    expect(ada.locator("#tray")).to_contain_text("No answer yet to “Pay: Ben, Credits 2”")
    button(ada, "Hide").click()
    start_paying(ada, 1).click()
    expect(ada.locator("#tray")).to_contain_text("“Pay: Ben, Credits 1” wasn’t sent")

    ada.close()
    outage.end()
    ada = ada.context.new_page()
    ada.goto(seats["Ada"].path)
    expect(ada.locator("#tray")).to_contain_text("“Pay: Ben, Credits 2” went through.")
    start_paying(ada, 2).press("Enter")
    expect(ada.get_by_role("dialog")).to_contain_text("has already gone through")
    button(ada, "Cancel").click()
    assert seats["Ada"].number("credits") == 3


def test_a_tap_that_never_arrived_does_not_fire_later_unless_it_is_sent_again(hall, seats):
    ada = hall.device()
    ada.clock.install()
    ada.goto(seats["Ada"].path)
    outage = Outage(ada, seats["Ada"], arrive=False)
    start_paying(ada, 2).click()
    expect(ada.locator("#tray")).to_contain_text("No answer yet")
    ada.clock.fast_forward("10:00")
    outage.end()
    expect(ada.locator("#tray")).to_contain_text("“Pay: Ben, Credits 2” didn’t go through")
    assert outage.taps[0]().status_code == 409
    assert seats["Ada"].number("credits") == 5

    tap(ada, "Send it again")
    assert seats["Ada"].number("credits") == 3
    expect(ada.get_by_label("Pay to")).to_have_value("")


def test_a_kept_draft_is_forgotten_once_its_tap_is_known_to_have_gone_through(hall, seats):
    def request_form():
        button(ada, "Ask Control").click()
        return ada.get_by_label("What do you want to do?")

    seats["Control"].do("clock.start")
    ada = hall.join(seats["Ada"])
    outage = Outage(ada, seats["Ada"], arrive=True)
    request_form().fill("Bribe the guard")
    ada.locator("#lookup form .btn.primary").click()
    ada.reload()
    button(ada, "Hide").click()
    expect(request_form()).to_have_value("Bribe the guard")

    ada.reload()
    outage.end()
    button(ada, "OK", exact=True).click()
    expect(request_form()).to_have_value("")


def test_a_refusal_says_why_and_keeps_what_was_typed(hall, seats):
    ada = hall.join(seats["Ada"])
    start_paying(ada, 9).click()
    expect(ada.get_by_text("You can't pay 9; Ada has 5 Credits.")).to_be_visible()

    seats["Ceo"].do("credits.pay", to=seats["Ada"].purse, amount=4)
    expect(ada.get_by_text("From Acme")).to_be_visible()
    expect(ada.get_by_role("spinbutton", name="Credits")).to_have_value("9")


def test_the_chosen_payee_stays_chosen_when_the_list_grows_and_is_never_oneself(hall, seats):
    ada = hall.join(seats["Ada"])
    start_paying(ada, 1)
    seats["Control"].do("seat.add", name="Abe", role="freelancer")
    payees = ada.get_by_label("Pay to")
    expect(payees).to_contain_text("Abe")
    expect(payees).to_have_value(seats["Ben"].purse)
    expect(payees.locator("option[disabled]")).to_have_text("Ada")


def test_a_socket_that_goes_silent_shows_as_offline_and_catches_up(hall, seats):
    wifi = {"up": True}

    def relay(socket):
        if not wifi["up"]:
            socket.close(code=1001)
            return
        server = socket.connect_to_server()
        server.on_message(lambda message: wifi["up"] and socket.send(message))

    ada = hall.device()
    ada.route_web_socket("**/ws/**", relay)
    ada.route("**/panels/**", lambda route: route.continue_() if wifi["up"] else route.abort())
    ada.goto(seats["Ada"].path)
    seats["Control"].do("announcement.send", to="public", text="First")
    expect(ada.locator("#panel-latest")).to_contain_text("First")

    wifi["up"] = False
    seats["Control"].do("announcement.send", to="public", text="Missed")
    expect(ada.get_by_text("Offline. Reconnecting…")).to_be_visible()
    expect(ada.get_by_text("Missed")).to_have_count(0)

    wifi["up"] = True
    expect(ada.locator("#panel-latest")).to_contain_text("Missed")
    expect(ada.get_by_text("Offline. Reconnecting…")).to_be_hidden()


def test_a_socket_is_opened_again_whatever_code_closed_it(hall, seats):
    codes, closing = [1000, 1002, 1008, 1015, 4000], []

    def relay(socket):
        socket.connect_to_server()
        closing.append(socket)

    ada = hall.device()
    ada.route_web_socket("**/ws/**", relay)
    ada.route("**/panels/**", lambda route: route.abort())
    ada.goto(seats["Ada"].path)
    for code in codes:
        seats["Control"].do("announcement.send", to="public", text=f"Before {code}")
        expect(ada.locator("#panel-latest")).to_contain_text(f"Before {code}")
        closing.pop().close(code=code)
    seats["Control"].do("announcement.send", to="public", text="After them all")
    expect(ada.locator("#panel-latest")).to_contain_text("After them all")


def test_pages_that_are_refused_a_socket_keep_up_and_count_as_connected(hall, seats):
    control, ada, projector = hall.device(LAPTOP), hall.device(), hall.device(LAPTOP)
    paths = (seats["Control"].path, seats["Ada"].path, f"/projector/{seats['Ada'].game}/")
    for page, path in zip((control, ada, projector), paths, strict=True):
        page.add_init_script(NO_SOCKETS)
        page.goto(path)

    seats["Control"].do("clock.start")
    for page in (control, ada, projector):
        expect(page.locator("#clock")).to_contain_class("is-running")
        expect(page.locator(".offline")).to_be_hidden()
    expect(control.locator("#panel-attendance")).to_contain_text("2/")

    seats["Control"].do("seat.reissue", seat=seats["Ada"].id)
    expect(ada.get_by_text("This device doesn't hold that seat.")).to_be_visible()


def test_the_clock_is_right_on_a_phone_whose_own_is_wrong_and_the_bell_is_felt(hall, seats):
    ada = hall.device()
    ada.clock.install(time="2001-01-01T00:00:00")
    ada.add_init_script("navigator.vibrate = () => (document.title = 'Buzzed')")
    ada.goto(seats["Ada"].path)
    tab(ada, "City")
    seats["Control"].do("clock.start")
    clock = ada.locator("#clock .countdown")
    expect(clock).to_contain_text("14:")

    ada.clock.set_system_time("2040-01-01T00:00:00")
    seats["Control"].advance()
    expect(ada).to_have_title("Buzzed")
    expect(clock).to_contain_text("14:")


@pytest.mark.parametrize("script", ["htmx.min.js", "live.js"])
def test_a_page_goes_live_whichever_script_is_slow(hall, seats, script):
    ada = hall.device()
    ada.clock.install(time="2001-01-01T00:00:00")
    ada.route(f"**/{script}", lambda route: (ada.wait_for_timeout(1000), route.continue_()))
    ada.goto(seats["Ada"].path)
    ada.clock.set_system_time("2040-01-01T00:00:00")
    seats["Control"].do("clock.start")
    expect(ada.locator("#clock .countdown")).to_contain_text("14:")


def test_a_reissued_seat_is_put_out_at_once(hall, seats):
    ada = hall.join(seats["Ada"])
    seats["Control"].do("seat.reissue", seat=seats["Ada"].id)
    expect(ada.get_by_text("This device doesn't hold that seat.")).to_be_visible()
