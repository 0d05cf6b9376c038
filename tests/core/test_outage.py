"""A server that has been dead or asleep."""

import pytest

from megagame.core import engine, outage, wall


@pytest.fixture(autouse=True)
def in_a_web_process(monkeypatch):
    monkeypatch.setattr(wall, "watched", True)


def serve(game, seconds):
    for _ in range(seconds):
        game.wait(1)
        for game_id in outage.beat():
            engine.catch_up(game_id)


def test_after_hours_away_the_game_is_paused_where_it_stopped(game):
    game.until("setup")
    serve(game, 40)
    game.time.now += 3 * 3600_000
    serve(game, 3)

    clock = game.ada.panel("clock")
    assert (clock["phase"], clock["status"], clock["remaining_ms"]) == ("setup", "paused", 860_000)
    assert "The server was away for 180:01" in str(game.ada.panel("latest"))
    assert game.log.filter(command="game.outage").count() == 1


def test_a_tap_that_arrives_first_still_finds_it_paused(game):
    game.until("team_time")
    game.time.now += 600_000
    game.ceo.do("credits.pay", to=game.ada.purse, amount=1)
    assert (game.clock.turn, game.clock.status, game.ceo["credits"]) == (1, "paused", 29)

    game.control.do("clock.resume")
    serve(game, 301)
    assert (game.clock.turn, game.ceo["credits"]) == (2, 29 + 9)


def test_a_hiccup_and_a_long_pause_are_not_outages(game):
    game.until("setup")
    game.time.now += 13_000
    serve(game, 1)
    game.control.do("clock.pause")
    game.time.now += 3600_000
    game.control.do("clock.resume")
    serve(game, 2)
    assert game.clock.running
