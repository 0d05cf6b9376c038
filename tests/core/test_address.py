"""The address on the badges and the projector."""

import io

import pytest

from megagame.core.journal import backups
from tests.wifi import LAPTOP, Phone, laptop  # noqa: F401

HALL = f"http://{LAPTOP}:8000"


@pytest.fixture
def desk(game, laptop):  # noqa: F811
    return Desk(game, laptop)


class Desk:
    def __init__(self, game, computer):
        self.game, self.laptop, self.browser = game, computer, game.control.browser()

    @property
    def hall(self):
        return self.game.control.panel("seats")["hall"]

    @property
    def concerns(self):
        return " ".join(each["text"] for each in self.game.control.panel("concerns")["concerns"])

    def choose(self, **form):
        return self.browser.post(f"{self.game.control.url}address/", form)

    def links(self, **query):
        sheet = self.browser.get(f"{self.game.control.url}badges/", query)
        return [badge["link"] for badge in sheet.context["badges"]]


def test_players_badges_are_plain_and_controls_secure_and_only_control_sees_them(game, desk):
    players = [each for each in game.players if not each.seat.is_control]
    assert desk.links() == [HALL + each.pass_.path for each in players]
    assert desk.links(seat=game.deputy.pk) == [f"https://{LAPTOP}:8443{game.deputy.pass_.path}"]
    for page in ("badges/", "address/"):
        assert game.ceo.browser().get(game.ceo.url + page).status_code == 403
        assert game.ceo.browser().post(game.ceo.url + page).status_code == 403


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("utun4", "10.8.0.2/24"),
        ("ppp0", "10.8.0.2/24"),
        ("ztabcdef", "10.147.17.2/24"),
        ("work", "10.8.0.2/32"),
        ("mesh", "100.101.5.2/10"),
        ("TAP-Windows Adapter V9", "10.8.0.2/24"),
        ("Cisco AnyConnect Secure Mobility Client", "10.8.0.2/24"),
        ("Hyper-V Virtual Ethernet Adapter", "172.20.0.1/20"),
        ("bridge100", "192.168.0.1/24"),
        ("eth0", "169.254.3.4/16"),
    ],
)
def test_a_vpns_address_is_never_assumed_but_can_be_chosen(desk, name, address):
    desk.laptop.has({name: address, "enp3s0": f"{LAPTOP}/24"})
    assert desk.hall["url"] == HALL

    desk.laptop.has({name: address})
    assert desk.hall["only_here"]
    assert "on no network" in desk.concerns
    desk.choose(address=address.split("/")[0])
    assert desk.hall["url"] == f"http://{address.split('/')[0]}:8000"


def test_only_addresses_where_the_server_listens_are_used(desk):
    desk.laptop.has({"wlan0": f"{LAPTOP}/24", "eth0": "10.0.0.2/24"})
    desk.laptop.serves("10.0.0.2")
    assert desk.hall["url"] == "http://10.0.0.2:8000"
    assert desk.choose(address=LAPTOP).status_code == 400

    desk.laptop.serves("127.0.0.1")
    assert desk.links()[0].startswith("http://localhost:8000/")
    assert desk.hall["only_here"]


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("Laptop.local", "http://laptop.local:8000"),
        ("laptop:80", "http://laptop"),
        ("https://game.example.org/", "https://game.example.org"),
        ("[fd00::2]", "http://[fd00::2]:8000"),
        *((controls, HALL) for controls in ("laptop:8443", "https://laptop:8443")),
        *((bad, HALL) for bad in ("localhost", "a b", "x:99999", "ftp://x", "x/y", "[", "<b>")),
    ],
)
def test_an_address_can_be_typed(desk, typed, url):
    assert desk.choose(typed=typed).status_code == (400 if url == HALL else 302)
    assert desk.hall["url"] == url


def test_control_sees_when_a_phone_has_got_through_and_the_laptop_doesnt_count(game, desk):
    Phone(LAPTOP).get(f"/projector/{game.id}/")
    Phone().get("/", secure=True)
    assert not desk.hall["reached"]
    Phone().get("/")
    assert desk.hall["reached"]
    desk.choose(typed="laptop.local")
    assert not desk.hall["reached"]


def test_when_the_laptop_moves_the_projector_follows_and_badges_are_stale(game, desk):
    def projected(have=""):
        game.time.now += 2000
        return Phone().get("/panels/", {"projector": game.id, "have": have}).json()

    desk.choose(address=LAPTOP)
    printed, shown = len(desk.links()), projected()
    assert HALL in shown["html"]
    assert projected(shown["have"])["html"] == ""
    assert "badge" not in desk.concerns

    desk.laptop.has({"wlan0": "10.0.0.2/24"})
    assert "http://10.0.0.2:8000" in projected(shown["have"])["html"]
    assert f"no longer has {LAPTOP}" in desk.concerns
    desk.links()  # Looking at them prints nothing.
    assert f"{printed} badges printed for {HALL}" in desk.concerns

    printing = {"address": "http://10.0.0.2:8000"}
    desk.browser.post(f"{game.control.url}badges/?seat={game.ada.pk}", printing)
    assert desk.hall["stale"] == printed - 1
    desk.browser.post(f"{game.control.url}badges/", printing)
    assert desk.hall["stale"] == 0


def test_a_restore_keeps_this_computers_address_and_knows_the_badges(game, desk):
    desk.links()
    backups.write(file := io.BytesIO(), [game.scene.game])
    desk.choose(typed="spare.local")
    backups.restore(file, replace=True)
    assert desk.hall["url"] == "http://spare.local:8000"
    assert desk.hall["stale"]
