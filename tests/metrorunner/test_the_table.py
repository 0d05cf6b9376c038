"""Sitting down, and a host who sees no hand."""

import io

import pytest
from django.test import Client
from openpyxl import load_workbook

from megagame.core.kit.errors import Forbidden
from megagame.core.models import Seat
from megagame.core.packs import games
from tests.cast import refused


def take(game, player, name="", phone=None, key="k"):
    phone = phone or Client()
    form = {"seat": player.pk, "name": name, "key": key * 32}
    return phone, phone.post(f"/table/{game.id}/", form)


def names(game):
    return [each.name for each in Seat.objects.filter(game=game.id).exclude(role="control")]


def test_a_player_picks_a_colour_and_the_old_link_stops_working(game):
    old = game.red.pass_.path
    phone, answer = take(game, game.red, "  Ann  Lee ")
    assert "Ann Lee" in phone.get(answer.url).text
    assert Client().get(old).status_code == 404
    assert [each["taken"] for each in game.host.panel("lobby")["places"]] == [False] * 4 + [True]


def test_a_second_tap_gets_the_same_seat_and_another_phone_does_not(game):
    take(game, game.red, "Ann")
    assert take(game, game.red, "Ann")[1].url == game.red.url
    phone, answer = take(game, game.red, "Eve", key="e")
    assert "no longer free" in answer.text
    assert phone.get(game.red.url).url == f"/table/{game.id}/"


@pytest.mark.parametrize("name", ["ann", "Blue", "HOST", "x" * 21])
def test_a_name_that_would_confuse_takes_no_seat(game, name):
    take(game, game.black, "Ann")
    assert take(game, game.red, name)[1].status_code == 400
    assert (game.red.pass_.taken_by, names(game)[-1]) == ("", "Red")


def test_nobody_takes_the_hosts_seat_a_bots_or_one_that_is_played_by_its_link(game):
    game.host.do("table.bot", seat=game.blue)
    game.red.api().get("/api/v1/state/")
    assert [take(game, each)[1].status_code for each in (game.host, game.blue, game.red)] == [
        400
    ] * 3
    with refused("Red has that seat"):
        game.host.do("table.bot", seat=game.red)


def test_other_games_have_no_table(db):
    assert Client().get(f"/table/{games.create('verge').pk}/").status_code == 404


def test_the_game_starts_with_whoever_is_there_in_clockwise_order(game):
    with refused("Nobody has sat down"):
        game.host.do("table.start")
    take(game, game.black, "Ann")
    take(game, game.red, "Bob")
    game.black.do("table.bot", seat=game.orange)
    with refused("Nobody is playing blue"):
        game.black.do("table.start", first=game.blue)
    started = game.black.do("table.start", first=game.orange)
    assert names(game) == ["Orange", "Bob", "Ann"]
    with refused("The game has begun"):
        game.red.do("table.start")
    game.undo(started)
    assert names(game) == ["Ann", "Blue", "Orange", "Purple", "Bob"]


def test_leaving_frees_the_colour(game):
    phone, _ = take(game, game.red, "Ann")
    game.red.do("table.leave")
    assert phone.get(game.red.url).url == f"/table/{game.id}/"
    assert take(game, game.blue, "Ann", phone)[1].url == game.blue.url
    assert names(game)[-1] == "Red"


def test_a_lost_phones_seat_is_freed_and_taken_again_with_everyone_told(game):
    lost, _ = take(game, game.red, "Ann")
    game.start(game.blue)
    game.host.do("seat.reissue", seat=game.red)
    phone, answer = take(game, game.red, key="n")
    assert (lost.get(game.red.url).status_code, phone.get(answer.url).status_code) == (302, 200)
    assert game.blue.told == [
        "Someone has taken the red seat as Ann, and sees its secrets.",
        "Ann’s seat is free to take.",
    ]


def test_playing_again_keeps_everyones_seat_and_deals_afresh(game):
    phone, _ = take(game, game.red, "Ann")
    game.start(game.blue)
    deck = game.state.deck
    game.host.do("game.reset")
    assert names(game) == ["Black", "Blue", "Orange", "Purple", "Ann"]
    assert take(game, game.black, "Cat")[1].status_code == 302
    game.host.do("table.start")
    assert (phone.get(game.red.url).status_code, game.state.deck != deck) == (200, True)


def test_bots_fill_only_the_seats_that_nobody_has_taken(game):
    take(game, game.red)
    game.host.do("bots.fill")
    assert [each["bot"] for each in game.host.panel("lobby")["places"]] == [True] * 4 + [False]


def test_the_host_has_no_way_into_a_players_seat(game):
    game.start(game.red, game.blue)
    host, laptop = game.host, game.host.browser()
    with pytest.raises(Forbidden, match="can't act for another seat"):
        host.do("metro.move", to=2, _for=game.red)
    for name in ("seat.view", "seat.mail"):
        with pytest.raises(Forbidden, match="no such command"):
            host.do(name, seat=game.red)
    paths = [f"for/{game.red.pk}/", "backup/", "lookup/seat/", "lookup/letters/", "lookup/job/"]
    assert [laptop.get(host.url + each).status_code for each in paths] == [403, 403, 404, 404, 404]
    for each in ("badges/", f"badges/?seat={game.red.pk}", "mail-merge/"):
        answer = laptop.get(host.url + each)
        assert answer.status_code == 200
        assert game.red.pass_.token.encode() not in answer.content
    assert load_workbook(io.BytesIO(answer.content)).active.max_row == 1
    host.do("clock.finish")
    assert laptop.get(f"{host.url}backup/").status_code == 403


def test_the_table_is_told_of_whatever_could_show_the_host_a_secret(game):
    game.host.do("table.bot", seat=game.purple)
    game.start(game.red, game.blue)
    game.host.do("bots.seat", seat=game.purple, bot=False)
    take(game, game.purple)
    game.undo(game.red.ride(17))
    assert game.blue.told == [
        "Play has gone back to round 1, before this: Red rode to Acquire Jobs in Red Town.",
        "Someone has taken the purple seat as Purple, and sees its secrets.",
        "The host took Purple back from its bot.",
    ]


def test_a_start_that_is_undone_deals_afresh(game):
    started, deck = game.host.do("clock.start"), game.state.deck
    game.undo(started)
    game.host.do("clock.start")
    assert game.state.deck != deck


def test_playing_again_keeps_the_bots_that_sat_down(game):
    take(game, game.red, "Ann")
    game.host.do("table.bot", seat=game.blue)
    game.host.do("table.start")
    game.host.do("bots.seat", seat=game.red)
    game.host.do("game.reset")
    assert [it["name"] for it in game.host.panel("lobby")["places"] if it["bot"]] == ["Blue"]
