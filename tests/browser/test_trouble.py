"""What the hall sees when the server's disk fills, and when two Controls mend the same thing."""

import resource

import pytest
from playwright.sync_api import expect

from tests.browser.hall import LAPTOP, Hall, button, chromium, tab, tap
from tests.servers import Server, eventually

pytestmark = pytest.mark.needs("chromium")


def room_on_disk(server, size):
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@pytest.mark.needs("prlimit")
def test_a_full_disk_stops_play_in_sight_of_all_and_loses_nothing(tmp_path, small_pack):
    server = Server(tmp_path).migrated()
    seats = server.new_game("--pack", small_pack)
    with server, chromium() as browser:
        hall = Hall(browser, server)
        control, phone = hall.join(seats["Control"], LAPTOP), hall.join(seats["Ada"])
        tap(control, "Start the game")
        tab(control, "Log")
        seats["Ceo"].do("credits.pay", to=seats["Ada"].purse, amount=2)

        room_on_disk(server, 1)
        assert seats["Ceo"].post("credits.pay", to=seats["Ada"].purse, amount=9).status_code == 503
        expect(control.get_by_role("alert")).to_contain_text("can’t save, so play has stopped")
        expect(phone.locator("#clock")).to_contain_text("Paused")
        assert server.http.get("/healthz").status_code == 503

        room_on_disk(server, resource.RLIM_INFINITY)
        eventually(lambda: server.http.get("/healthz").status_code == 200)
        expect(control.get_by_role("alert")).to_have_count(0)
        expect(phone.locator("#panel-latest")).to_contain_text("The server couldn't save")
        tap(control, "Resume")
        assert seats["Ada"].number("credits") == 5 + 2


def test_an_undo_is_previewed_once_and_two_controls_step_back_one_phase(hall, seats):
    seats["Control"].do("clock.start")
    seats["Control"].advance()
    seats["Control"].advance()
    first, second = (hall.join(seats[name], LAPTOP) for name in ("Control", "Deputy"))
    previews = []
    second.on("request", lambda request: "undoing" in request.url and previews.append(request))
    for page in (first, second):
        button(tab(page, "Game"), "Step back a phase").click()
        expect(page.locator("#lookup")).to_contain_text("It is Action of turn 1 again")

    tap(first.locator("#lookup"), "Step back")
    expect(second.locator("#clock")).to_contain_text("Action")
    assert len(previews) == 1
    button(second.locator("#lookup"), "Step back").click()
    expect(second.locator("#tray")).to_contain_text("The game is now in Action of turn 1")
    expect(second.locator("#lookup")).to_contain_text("That has already been undone")
    assert seats["Ada"].state["clock"]["phase"] == "action"
