"""Renaming, archiving and deleting games, and telling them apart."""

from unittest.mock import patch

import pytest
from django.apps import apps
from django.test import Client

from megagame.core.access import organisers
from megagame.core.journal.backups import folder
from megagame.core.models import Game
from megagame.core.packs import games
from tests.organiser import said, signed_in


@pytest.fixture
def host(db):
    return signed_in()


def test_a_game_is_renamed(host, game):
    answer = host.post(f"/organiser/rename/{game.id}/", {"name": "Leeds, May"})
    assert "Renamed the game from Running Hot to Leeds, May." in said(host, answer)
    assert "Leeds, May" in game.ada.browser().get(game.ada.url).text
    assert host.post(f"/organiser/rename/{game.id}/", {"name": " "}).status_code == 409


def test_an_archived_game_is_folded_away_and_its_links_still_work(host, game):
    def listed():
        return [len(host.get("/organiser/").context[each]) for each in ("games", "archived")]

    host.post(f"/organiser/archive/{game.id}/")
    assert (listed(), game.ada.browser().get(game.ada.url).status_code) == ([0, 1], 200)
    host.post(f"/organiser/archive/{game.id}/", {"back": ""})
    assert listed() == [1, 0]


@pytest.mark.parametrize("what", ["archive", "delete"])
def test_a_game_whose_clock_is_running_is_left_alone(host, game, what):
    game.until("setup")
    assert "Pause or finish the game first" in host.post(f"/organiser/{what}/{game.id}/").text
    assert not Game.objects.get().archived


@pytest.mark.both_databases
def test_a_deleted_game_leaves_only_its_backup_and_can_be_brought_back(host, new_game):
    game, other = new_game(), new_game(seed=2)
    game.until("action")
    game.control.do("clock.pause")
    before, ada, others = game.ceo["credits"], game.ada.browser(), other.snapshot()
    assert host.get(f"/organiser/delete/{game.id}/").status_code == 200

    first, second = (host.post(f"/organiser/delete/{game.id}/") for _ in range(2))
    assert (first.url, "You deleted <b>Running Hot" in said(host, second)) == (second.url, True)
    linked = (each for each in apps.get_models() if hasattr(each, "game_id"))
    assert [each for each in linked if each.objects.filter(game=game.id).exists()] == []
    assert (ada.get(game.ada.url).status_code, other.snapshot()) == (403, others)
    assert len([*folder.of(game.id).glob("*.zip")]) == 1

    for _ in range(2):
        host.post(f"/organiser/bring-back/{game.id}/")
    assert (game.ceo["credits"], ada.get(game.ada.url).status_code) == (before, 200)
    assert "You deleted" not in host.get("/organiser/").text


def test_with_no_room_for_a_backup_nothing_is_deleted(host, game):
    with patch.object(folder, "save", side_effect=OSError(28, "No space left on device")):
        assert "nothing was deleted" in host.post(f"/organiser/delete/{game.id}/").text
    assert Game.objects.exists()


@pytest.mark.parametrize("what", ["rename", "archive", "delete"])
def test_only_its_organiser_may(game, what):
    ann = Client()
    ann.post(organisers.invite(organisers.named("ann")))
    path = f"/organiser/{what}/{game.id}/"
    assert ann.post(path, {"name": "Mine"}).status_code == 404
    assert "sign-in" in game.control.browser().post(path, {"name": "Mine"}).url


def test_lists_and_the_seat_menu_tell_games_apart(host, new_game):
    game, other = new_game(), new_game(seed=2)
    Game.objects.filter(pk=other.id).update(name="Trial", created="2026-03-04T09:30Z")
    browser = other.ada.browser()
    browser.get(game.ada.pass_.path)
    for page in (host.get("/organiser/"), browser.get("/"), browser.get(game.ada.url)):
        assert "Running Hot, made 4 Mar 2026, 09:30 UTC" in page.text
        assert "Trial" in page.text


@pytest.mark.parametrize("demo", games.demos())
def test_the_first_screen_starts_any_demo_in_one_tap(db, demo):
    browser, (system, title) = Client(), games.demos()[demo]
    link = organisers.invite(organisers.named(organisers.HOST))
    assert f'name="system" value="{demo}"' in browser.get(link).text
    page = browser.post(link, {"system": demo}, follow=True)
    game = Game.objects.get()
    assert (game.system, game.name, page.status_code) == (system, title, 200)
    assert Client().post(link, {"system": demo}).status_code == 404
