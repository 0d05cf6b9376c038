"""A seat and Control are told when another device joins it."""

import pytest

from megagame.core.models import Device
from tests.screens import Sockets
from tests.wifi import ANDROID, Phone, laptop  # noqa: F401

pytestmark = pytest.mark.usefixtures("laptop")


def told(game):
    """What Ada is told, which must be what Control is."""
    seen = game.ada.panel("latest")["newcomer"]
    by_control = game.control.panel("attendance")["newcomers"]
    assert [each["id"] for each in by_control] == ([seen["id"]] if seen else [])
    assert game.ben.panel("latest")["newcomer"] is None
    return seen and seen["kind"]


@pytest.fixture
def phone(game):
    return Phone().sits(game.ada)


def test_by_its_link_and_reissuing_ends_it(game, phone):
    sockets = Sockets(game, [game.ada, game.control])
    assert told(game) is None
    Phone("192.168.1.66", ANDROID).sits(game.ada)
    assert told(game) == "an Android device"
    sockets.push()
    assert "Another device has joined your seat" in sockets.showing["Ada"]["latest"]
    assert "seat.reissue" in sockets.showing["Control"]["attendance"]

    game.control.do("seat.reissue", seat=game.ada)
    phone.sits(game.ada)
    assert told(game) is None


def test_by_its_code(game, phone):
    Phone("192.168.1.66").post("/", {"code": game.ada.pass_.code}, follow=True)
    assert told(game) == "an iPhone"


@pytest.mark.parametrize("path", ["/api/v1/state/", "/panels/"])
def test_by_a_copy_of_its_cookie(game, phone, path):
    twin = Phone("192.168.1.66")
    twin.cookies = phone.cookies
    assert twin.get(path).status_code == 200
    assert told(game) == "an iPhone"


def test_by_its_token(game, phone):
    headers = {"Authorization": f"Bearer {game.ada.pass_.token}"}
    Phone("192.168.1.66", "curl/8").get("/api/v1/state/", headers=headers)
    assert told(game) == "a script"


def test_not_for_the_same_phone_a_preview_or_control_standing_in(game, phone):
    phone.post(f"{game.ada.url}leave/")
    phone.sits(game.ada).sits(game.ada, secure=True)
    Phone().sits(game.ada)  # Its camera opens links in a browser of its own.
    for agent in ("Discordbot/2.0", "WhatsApp/2", "facebookexternalhit/1.1 Twitterbot/1.0"):
        Phone("192.168.1.66", agent).get(game.ada.pass_.path, follow=True)
    game.control.do("seat.view", seat=game.ada)
    game.control.browser().get(f"{game.control.url}for/{game.ada.pk}/")
    assert told(game) is None


def test_a_phone_that_is_taken_for_a_preview_can_still_sit_down(game):
    phone = Phone(agent=ANDROID.replace("K)", "CUBOT P80)"))
    assert "Take the seat" in phone.get(game.ada.pass_.path).text
    assert phone.get(f"{game.ada.pass_.path}?anyway=").url == game.ada.url


def test_not_when_the_whole_hall_moves_to_another_network(game, phone, laptop):  # noqa: F811
    laptop.has({"wlan0": "10.0.0.2/24"})
    Phone("10.0.0.7", laptop="10.0.0.2").sits(game.ada)
    assert told(game) is None
    Phone("10.0.0.8", laptop="10.0.0.2").sits(game.ada)
    assert told(game) == "an iPhone"


def test_on_the_internet_an_address_says_nothing(game, settings):
    settings.SESSION_COOKIE_SECURE = True
    phone = Phone("81.2.69.142").sits(game.ada, secure=True)
    phone.get(game.ada.url, secure=True, REMOTE_ADDR="81.2.69.160")
    assert told(game) is None
    Phone("81.2.69.142").sits(game.ada, secure=True)
    assert told(game) == "an iPhone"


def test_only_a_seats_latest_devices_are_kept(game):
    for number in range(100, 125):
        Phone(f"192.168.1.{number}").sits(game.ada)
    assert Device.objects.count() == 20
