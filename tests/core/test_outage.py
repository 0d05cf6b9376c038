"""A server that has been dead, asleep, kept waiting, short of disk or given another time."""

import sqlite3
from unittest.mock import patch

import pytest
from django.db import OperationalError, connection
from django.test import Client

from megagame.core.journal import engine
from megagame.core.server import health
from megagame.core.vitals import vitals


@pytest.fixture(autouse=True)
def in_a_web_process(fresh_vitals, time):
    vitals.watching = True
    vitals.tick()


def serve(game, seconds):
    for _ in range(seconds):
        game.wait(1)
        if vitals.tick():
            health.forget_the_future()
        health.keep_heartbeat()


def left(game):
    return game.ada.panel("clock")["remaining_ms"] // 1000


def failing_writes(message, code):
    def refuse(execute, sql, params, many, context):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            cause = sqlite3.OperationalError(message)
            cause.sqlite_errorcode = code
            raise OperationalError(message) from cause
        return execute(sql, params, many, context)

    return connection.execute_wrapper(refuse)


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


def test_waiting_for_the_lock_is_not_an_outage(game):
    game.until("setup")
    for _ in range(40):
        game.time.now += 1000
        vitals.tick()
    game.ceo.do("credits.pay", to=game.ada.purse, amount=1)
    serve(game, 1)
    assert (game.clock.status, left(game)) == ("running", 900 - 41)


def test_a_worker_leaves_a_silent_game_for_a_web_process_to_judge(game):
    game.until("setup")
    game.time.now += 1000_000
    with patch.multiple(vitals, watching=False, ticked=None):
        assert engine.catch_up(game.id) == []
        assert (game.clock.phase, game.clock.status) == ("setup", "running")
    serve(game, 1)
    assert (game.clock.status, left(game)) == ("paused", 900)


@pytest.mark.parametrize("seconds", [10, 600, 86_400])
def test_setting_the_clock_back_adds_no_time_and_stops_nothing(game, seconds):
    game.until("setup")
    serve(game, 100)
    game.time.now -= seconds * 1000
    assert left(game) == 800
    serve(game, 1)
    serve(game, 50)
    assert (game.clock.status, left(game)) == ("running", 750)
    serve(game, 750)
    assert game.clock.phase == "action"


def test_a_tap_that_follows_the_setting_back_finds_the_same_time(game):
    game.until("setup")
    serve(game, 100)
    game.time.now -= 3600_000
    game.control.do("clock.pause")
    assert left(game) == 800


def test_a_server_that_starts_with_its_clock_set_back_pauses_the_game(game):
    game.until("setup")
    serve(game, 100)
    game.time.now -= 3600_000
    vitals.ticked = None
    health.keep_heartbeat()
    assert (game.clock.status, left(game)) == ("paused", 800)


def test_wrong_codes_are_forgiven_a_minute_after_the_clock_is_set_back(game):
    phone = Client()
    phone.get("/")
    assert [phone.post("/", {"code": "22222222"}).status_code for _ in range(7)][-1] == 429
    game.time.now -= 3600_000
    serve(game, 62)
    assert phone.post("/", {"code": game.ada.pass_.code}).status_code == 302


def test_with_the_disk_full_the_clock_stops_and_control_is_told(game):
    def pay():
        return game.ceo.api().post(
            "/api/v1/commands/credits.pay/",
            {"to": game.ada.purse.pk, "amount": 1},
            "application/json",
            headers={"Idempotency-Key": "tap"},
        )

    game.until("setup")
    serve(game, 10)
    with failing_writes("database or disk is full", sqlite3.SQLITE_FULL):
        assert (pay().status_code, pay().json()) == (
            503,
            {"detail": "The server can't save just now."},
        )
        serve(game, 5)
        assert Client().get("/healthz").status_code == 503
        assert game.control.panel("alarms")["cannot_save"] == "database or disk is full"
        assert (game.ada.panel("clock")["running"], left(game)) == (False, 890)

    serve(game, 1)
    assert Client().get("/healthz").status_code == 200
    assert (game.clock.status, left(game)) == ("paused", 890)
    assert "couldn't save for 0:06" in str(game.ada.panel("latest"))
    assert pay().status_code == 200
    game.control.do("clock.resume")
    serve(game, 3)
    assert (game.clock.status, game.ceo["credits"]) == ("running", 29)


def test_a_database_that_is_only_busy_raises_no_alarm(game):
    game.until("setup")
    vitals.in_doubt = True
    with failing_writes("database is locked", sqlite3.SQLITE_BUSY):
        serve(game, 1)
    assert (vitals.cannot_save, game.clock.status) == ("", "running")


def test_control_is_warned_before_the_disk_fills(game):
    with patch("shutil.disk_usage") as usage:
        usage.return_value.free = 40 * 2**20
        assert "only 40 MB free" in str(game.control.panel("concerns"))
