"""Control and organisers work only on the laptop itself, or over HTTPS."""

import pytest
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore as ReleasedSession
from django.test import Client

from megagame.core.access import organisers
from tests.wifi import LAPTOP, Phone, laptop  # noqa: F401

pytestmark = pytest.mark.usefixtures("laptop")
SECURE = f"https://{LAPTOP}:8443"


def bearer(player):
    return {"Authorization": f"Bearer {player.pass_.token}"}


def exposed(game):
    return [each["name"] for each in game.deputy.panel("attendance")["exposed"]]


def released_session(*players, organiser=None):
    session = ReleasedSession()
    session["passes"] = [each.pass_.pk for each in players]
    if organiser:
        session[auth.SESSION_KEY] = str(organiser.pk)
        session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
        session[auth.HASH_SESSION_KEY] = organiser.get_session_auth_hash()
    session.create()
    return session.session_key


def holding(key, browser):
    browser.cookies.load({"megagame_session": key, "__Host-megagame_session": key})
    return browser


def powers(game, browser, secure=True):
    paths = (game.control.url, "/organiser/", f"/panels/?seat={game.control.pk}")
    return [path for path in paths if browser.get(path, secure=secure).status_code == 200]


def test_on_the_wifi_their_pages_lead_to_https_and_explain_the_warning(game):
    for path in ("/organiser/", "/organiser/sign-in/", game.control.url + "backup/"):
        answer = Phone().get(path)
        assert answer.status_code == 403
        assert f'href="{SECURE}{path}"' in answer.text
        assert "warn you once" in answer.text
    assert exposed(game) == []


def test_controls_link_works_over_https_and_in_the_clear_must_be_reissued(game):
    Phone().sits(game.control, secure=True)
    assert exposed(game) == []

    phone = Phone()
    assert "reissue its seat" in phone.get(game.control.pass_.path).text
    assert powers(game, phone) == []
    assert exposed(game) == ["Control"]
    game.deputy.do("seat.reissue", seat=game.control)
    assert exposed(game) == []


def test_controls_token_works_on_the_laptop_and_over_https_and_a_players_anywhere(game):
    assert game.control.api().get("/api/v1/state/").status_code == 200
    for player, secure in ((game.control, True), (game.ada, False)):
        answer = Phone().get("/api/v1/state/", headers=bearer(player), secure=secure)
        assert answer.status_code == 200
    assert exposed(game) == []

    answer = Phone().post("/api/v1/commands/clock.start/", headers=bearer(game.control))
    assert answer.status_code == 403
    assert SECURE in answer.json()["detail"]
    assert exposed(game) == ["Control"]


@pytest.mark.parametrize(
    "how",
    [
        {"REMOTE_ADDR": "192.168.1.50", "HTTP_HOST": "localhost:8000"},
        {"REMOTE_ADDR": "192.168.1.50", "HTTP_X_FORWARDED_FOR": "127.0.0.1"},
        {"REMOTE_ADDR": "192.168.1.50", "HTTP_X_FORWARDED_PROTO": "https"},
        {"HTTP_X_FORWARDED_FOR": "192.168.1.50"},
        {"HTTP_FORWARDED": "for=192.168.1.50"},
        {"HTTP_X_REAL_IP": "192.168.1.50"},
    ],
)
def test_neither_a_header_nor_a_proxy_makes_a_device_the_laptop(game, how):
    assert game.control.api().get("/api/v1/state/", **how).status_code == 403


def test_the_laptop_at_its_own_wifi_address_is_shown_the_way_to_localhost(game):
    path = game.control.pass_.path
    assert f'href="http://localhost:8000{path}"' in Phone(LAPTOP).get(path).text
    assert exposed(game) == []


def test_an_organisers_link_that_crosses_the_wifi_in_the_clear_is_cancelled(game):
    link = organisers.invite(organisers.named(organisers.HOST))
    assert "cancelled" in Phone().get(link).text
    assert Phone().post(link, secure=True).status_code == 404


def test_a_browser_that_is_control_and_a_player_gives_the_wifi_only_the_player(game):
    phone = Phone().sits(game.ada)
    phone.get("/")
    phone.post(organisers.invite(organisers.named(organisers.HOST)), secure=True)
    assert len(powers(game, phone)) == 3
    for path in (f"/projector/{game.id}/", game.ada.url, game.ben.pass_.path):
        assert phone.get(path).status_code in (200, 302)
    assert len(powers(game, phone)) == 3

    kept = {each.value for name, each in phone.cookies.items() if name.startswith("__Host-")}
    assert len(kept) == 2
    assert kept.isdisjoint(phone.overheard.values())
    assert powers(game, holding(phone.overheard["megagame_session"], Phone())) == []


def test_a_tap_over_https_needs_the_csrf_token_that_came_over_https(game):
    phone = Phone(enforce_csrf_checks=True).sits(game.ada).sits(game.control, secure=True)

    def tap(cookie):
        headers = {"X-CSRFToken": phone.cookies[cookie].value, "Origin": SECURE}
        return phone.post(
            f"/api/v1/commands/clock.start/?seat={game.control.pk}",
            content_type="application/json",
            headers=headers | {"Idempotency-Key": cookie},
            secure=True,
        )

    assert tap("megagame_csrf").status_code == 403
    assert tap("__Host-megagame_csrf").status_code == 200


def test_a_key_that_was_overheard_gains_nothing_when_its_browser_becomes_control(game):
    key = Phone().sits(game.ada).overheard["megagame_session"]
    holding(key, Phone()).sits(game.control, secure=True)
    assert powers(game, holding(key, Phone())) == []


def test_controls_key_loses_its_power_for_good_once_it_is_sent_in_the_clear(game):
    browser = game.control.browser()
    holding(browser.cookies["megagame_session"].value, Phone()).get("/healthz")
    assert powers(game, browser, secure=False) == []


def test_a_session_from_before_the_upgrade_keeps_only_its_players_seats(game):
    for browser, secure in ((Phone(), False), (Phone(), True), (Client(), False)):
        key = released_session(game.control, game.ada, organiser=organisers.named("ann"))
        holding(key, browser).get(game.ben.pass_.path, secure=secure)
        assert browser.get(game.ada.url, secure=secure).status_code == 200
        assert powers(game, browser, secure) == []


def test_a_hosted_server_keeps_its_sessions_and_its_cookies_names(game, settings):
    settings.SESSION_COOKIE_SECURE = True
    phone = Phone()
    key = released_session(game.control, organiser=organisers.named("ann"))
    phone.cookies.load({"megagame_session": key})
    phone.sits(game.ada, secure=True)
    assert len(powers(game, phone)) == 3
    assert sorted(phone.cookies) == ["megagame_csrf", "megagame_session"]


def test_with_a_real_certificate_players_go_to_https_and_keep_their_seats(game, laptop):  # noqa: F811
    phone = Phone().sits(game.ada)
    laptop.serves(whole_hall=SECURE)
    assert phone.get(game.ada.url).url == SECURE + game.ada.url
    assert phone.get(game.ada.url, secure=True).status_code == 200

    sheet = game.control.browser().get(f"{game.control.url}badges/")
    assert all(each["link"].startswith(SECURE) for each in sheet.context["badges"])
    assert "warn you" not in Phone().get(game.control.pass_.path).text
    assert exposed(game) == ["Control"]
