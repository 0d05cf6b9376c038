"""Devices other than the laptop: HTTPS for Control, files that land, and seats that are shared."""

import csv

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.browser.hall import LAPTOP, accept_the_warning, button, fits, tab, tap
from tests.servers import Server, eventually

pytestmark = pytest.mark.needs("chromium")


def landed(page, folder, pattern):
    """Playwright does its work only while it is being waited on."""
    return eventually(lambda: page.wait_for_timeout(50) or sorted(folder.glob(pattern)))[-1]


def test_a_second_control_device_goes_to_https_and_its_files_land(hall, seats, tmp_path):
    disk, control = tmp_path / "downloads", seats["Control"]
    page = hall.device_with_a_disk(disk)
    page.goto("/")
    page.goto("/organiser/")
    page.get_by_role("link", name="Continue over HTTPS").click()
    accept_the_warning(page)
    expect(page.get_by_role("heading", name="Organisers")).to_be_visible()
    page.goto(hall.secure_url + control.path)
    tap(page, "Start the game")

    tab(page, "Game").get_by_label("Keep downloading backups").check()
    landed(page, disk, "*turn-1-setup.zip")
    page.route("**/backup/", lambda route: route.abort())
    control.advance()
    expect(page.locator("#backup-failed")).to_contain_text("the server didn’t answer")
    expect(page.locator("#backup-saved")).to_contain_text("turn-1-setup.zip")

    page.unroute("**/backup/")
    seats["Ceo"].do("credits.pay", to=seats["Ada"].purse, amount=4)
    control.advance()
    backup = landed(page, disk, "*turn-1-team_time.zip")
    expect(page.locator("#backup-saved")).to_contain_text(backup.name)
    expect(page.locator("#backup-failed")).to_be_hidden()
    spare = Server(tmp_path)
    assert spare.run("restore", backup).returncode == 0
    assert spare.run("audit").returncode == 0

    page.get_by_role("link", name="Export the ledger").click()
    assert load_workbook(landed(page, disk, "*-ledger.xlsx")).active.max_row > 1
    page.goto(hall.secure_url + hall.server.run("organiser").stdout.split(str(hall.server.port))[1])
    button(page, "Sign in as Control").click()
    page.wait_for_url(lambda url: "/link/" not in url)
    page.goto(f"{hall.secure_url}/organiser/game/{control.game}/")
    page.get_by_role("link", name="Export the pack").click()
    eventually(lambda: page.wait_for_timeout(50) or len(list(disk.glob("*.xlsx"))) == 2)


def test_a_players_ledger_lands_over_plain_http_with_no_formulas(hall, seats, tmp_path):
    control, ada = seats["Control"], seats["Ada"]
    control.do("clock.start")
    control.do("tracker.adjust", holder=ada.purse, tracker="credits", delta=-1, reason="=1+£1")
    control.do("clock.finish")
    control.do("game.open_books")

    page = hall.device_with_a_disk(disk := tmp_path / "downloads")
    page.goto(ada.path)
    page.get_by_role("link", name="The debrief").click()
    page.get_by_role("link", name="The ledger").click()
    rows = csv.DictReader(landed(page, disk, "*-ledger.csv").read_text("utf-8-sig").splitlines())
    assert ("Ada", "-1", "'=1+£1") in [
        (row["holder"], row["change"], row["reason"]) for row in rows
    ]


def test_a_seat_and_control_are_told_of_another_device_and_control_reissues(hall, seats):
    control, ada = hall.join(seats["Control"]), hall.join(seats["Ada"])
    other = hall.join(seats["Ada"])
    expect(ada.get_by_text("Another device has joined your seat")).to_be_visible()
    expect(control.get_by_text("Another device joined Ada’s seat")).to_be_visible()
    assert fits(ada) == fits(control) == []

    tap(control.locator("#panel-attendance"), "Reissue", confirm=True)
    expect(other.get_by_text("This device doesn't hold that seat.")).to_be_visible()
    expect(control.get_by_text("Another device joined")).to_have_count(0)


def test_control_changes_the_address_and_the_projector_and_badges_follow(hall, seats):
    control, projector = hall.join(seats["Control"], LAPTOP), hall.device(LAPTOP)
    projector.goto(f"/projector/{seats['Control'].game}/")
    with control.expect_popup() as opened:
        tab(control, "Game").get_by_role("link", name="Test or change the address").click()
    page = opened.value

    def choose(name):
        page.get_by_label("Or type one").fill(name)
        button(page, "Use it").click()
        expect(projector.locator("footer")).to_contain_text(f"http://{name}:{hall.server.port}")

    choose("first.test")
    expect(page.get_by_text("No phone has reached it yet")).to_be_visible()
    phone = {"Host": f"first.test:{hall.server.port}", "X-Forwarded-For": "192.168.1.50"}
    hall.server.http.get("/", headers=phone)
    for each in (page, control):
        expect(each.get_by_text("A phone has reached it")).to_be_visible()

    badges = page.context.new_page()
    badges.goto(f"/seat/{seats['Control'].id}/badges/")
    choose("second.test")
    stale = tab(control, "Board").get_by_text("badges printed for http://first.test")
    expect(stale).to_be_visible()
    badges.reload()
    badges.pdf()
    expect(stale).to_have_count(0)
