import re

import pytest
from django.test import Client

from megagame.core.access import organisers
from megagame.core.models import Game


def type_code(code, browser=None):
    browser = browser or Client()
    browser.get("/")
    return browser.post("/", {"code": code})


def test_a_link_takes_the_seat_and_leaves_the_address_bar(game):
    answer = Client().get(game.ada.pass_.path, follow=True)
    assert answer.redirect_chain == [(game.ada.url, 302)]
    assert "Ada's secret aim" in answer.text


def test_a_preview_of_a_link_sees_nothing_and_uses_nothing_up(game):
    preview = Client(headers={"User-Agent": "Discordbot"}).get(game.ada.pass_.path, follow=True)
    assert "Ada" not in preview.text
    assert game.ada.browser().get(game.ada.url).status_code == 200


def test_a_seats_address_alone_opens_nothing(game):
    assert game.ben.browser().get(game.ada.url).status_code == 403
    assert game.ben.browser().get(f"/api/v1/state/?seat={game.ada.pk}").status_code == 401


def test_a_code_works_however_it_is_typed(game):
    printed = game.ada.pass_.printed_code
    for typed in (printed, printed.lower(), f" {printed.replace('-', ' ')} "):
        assert type_code(typed).url == game.ada.url


def test_control_has_several_seats_and_no_codes(game):
    assert (game.control.pass_.code, game.deputy.pass_.code) == (None, None)
    assert type_code("").status_code == 400


def test_wrong_codes_stop_one_device_for_a_minute_and_not_the_hall(game):
    guesser, code = Client(), game.ada.pass_.code
    answers = [type_code(f"{n}2222222", guesser).status_code for n in range(2, 10)]
    assert answers == [400] * 6 + [429] * 2
    assert type_code(code, guesser).status_code == 429
    assert type_code(code).status_code == 302

    game.time.now += 61_000
    assert type_code(code, guesser).status_code == 302


def test_clearing_cookies_gives_only_a_few_more_tries_at_any_one_code(game):
    start = game.ada.pass_.code[:2]
    answers = [type_code(f"{start}222222").status_code for _ in range(14)]
    assert answers == [400] * 12 + [429] * 2

    other = next(p for p in game.players if p.pass_.code and p.pass_.code[:2] != start)
    assert type_code(other.pass_.code).status_code == 302
    assert Client().get(game.ada.pass_.path).status_code == 302


def test_one_device_holds_two_seats(game):
    browser = game.ada.browser()
    browser.get(game.ceo.pass_.path)
    for player in (game.ada, game.ceo):
        assert browser.get(f"/api/v1/state/?seat={player.pk}").json()["seat"]["id"] == player.pk
    assert "Switch to Ceo" in browser.get(game.ada.url).text

    browser.post(f"{game.ada.url}leave/")
    assert [browser.get(each.url).status_code for each in (game.ada, game.ceo)] == [403, 200]


def test_reissuing_a_seat_ends_its_link_code_token_and_sessions(game):
    old, browser, script = game.ada.pass_, game.ada.browser(), game.ada.api()
    game.control.do("seat.reissue", seat=game.ada)

    assert Client().get(old.path).status_code == 404
    assert type_code(old.code).status_code == 400
    assert script.get("/api/v1/state/").status_code == 401
    assert browser.get(game.ada.url).status_code == 403
    assert game.ada.browser().get(game.ada.url).status_code == 200


def test_the_projector_is_the_same_in_controls_browser(game):
    game.control.do("announcement.send", to="public", text="Doors open")
    public, signed_in = (
        browser.get(f"/projector/{game.id}/").text for browser in (Client(), game.control.browser())
    )
    assert public == signed_in
    assert "Doors open" in public
    assert set(re.findall('scope="col">(.*?)<', public)) == {
        *("Stability", "Civil Unrest", "Income", "Political Will", "Notoriety")
    }


def test_the_organisers_link_survives_a_preview_and_works_once(game):
    link = organisers.invite(organisers.named(organisers.HOST))
    assert Client().get(link).status_code == 200
    assert Client().post(link).url == game.control.url
    assert Client().post(link).status_code == 404


@pytest.fixture
def ann(db):
    browser = Client()
    browser.post(organisers.invite(organisers.named("ann")))
    return browser


def test_organisers_sign_in_to_make_games_and_control_only_their_own(game, ann):
    form = {"name": "Saturday", "system": "running-hot"}
    assert Client().post("/organiser/", form).url.startswith("/organiser/sign-in/")
    assert "Start the game" in ann.post("/organiser/", form, follow=True).text

    assert [each.name for each in ann.get("/organiser/").context["games"]] == ["Saturday"]
    assert ann.post(f"/organiser/control/{game.id}/").status_code == 404
    assert Game.objects.count() == 2


def test_there_is_no_password_until_the_organiser_sets_one(ann):
    def signs_in(password):
        form = {"username": "ann", "password": password}
        return Client().post("/organiser/sign-in/", form).status_code == 302

    assert not any(map(signs_in, ("", "ann", "admin")))
    ann.post(
        "/organiser/password/", {"new_password1": "tin-kettle-9", "new_password2": "tin-kettle-9"}
    )
    assert signs_in("tin-kettle-9")
