import json
import socket
import sqlite3
import stat

import pytest

from tests import pack
from tests.servers import Server


@pytest.fixture
def empty(tmp_path):
    return Server(tmp_path).migrated()


def test_serving_an_empty_folder_makes_the_demo_and_says_how_to_get_in(empty):
    with empty:
        printed = empty.log.read_text()
        assert "Players join at   http://" in printed
        assert "█" in printed

        link = empty.organiser_path
        empty.http.get(link)
        form = {"csrfmiddlewaretoken": empty.http.cookies["megagame_csrf"]}
        assert "Start the game" in empty.http.post(link, data=form, follow_redirects=True).text
        assert "DEBUG" not in empty.http.get("/nowhere/").text

    key = empty.folder / "data" / "secret-key"
    assert len(key.read_text()) > 50
    assert stat.S_IMODE(key.stat().st_mode) == 0o600


def test_a_busy_port_gets_a_plain_message(empty):
    with socket.create_server(("127.0.0.1", empty.port)):
        failed = empty.run("serve", "--host", "127.0.0.1", "--port", empty.port)
    assert failed.returncode == 1
    assert f"Port {empty.port} is already in use." in failed.stderr
    assert "Traceback" not in failed.stderr


def test_only_postgresql_needs_its_driver(tmp_path):
    # Told to use a build that isn't installed, psycopg fails as it does where there is no wheel.
    assert Server(tmp_path, PSYCOPG_IMPL="c").run("check").returncode == 0
    hosted = Server(tmp_path, PSYCOPG_IMPL="c", DATABASE_URL="postgres://127.0.0.1:1/none")
    assert hosted.run("audit").stderr.startswith("DATABASE_URL is set, but this computer has no")


def test_a_bad_pack_gets_a_plain_message(empty, tmp_path):
    failed = empty.run("new_game", "--json", "--pack", pack.write(tmp_path / "pack", teams=None))
    assert (failed.returncode, failed.stdout) == (1, "")
    assert failed.stderr == "CommandError: Nothing was loaded.\nteams: A pack needs this sheet.\n"


def test_audit_finds_a_balance_that_was_changed_behind_the_ledger(empty, small_pack):
    ada = empty.new_game("--pack", small_pack)["Ada"]
    assert empty.run("audit").stdout == "All in order in 1 game.\n"

    with sqlite3.connect(empty.folder / "data" / "megagame.sqlite3") as database:
        change = "UPDATE core_balance SET value = 9 WHERE holder_id = ? AND tracker = 'credits'"
        database.execute(change, [ada.purse])
    failed = empty.run("audit")
    assert failed.returncode == 1
    assert "Ada has 9 credits, but its ledger adds up to 5." in failed.stderr


def test_the_deployment_checks_are_clean_behind_https(tmp_path):
    services = {"DATABASE_URL": "postgres://127.0.0.1/none", "REDIS_URL": "redis://127.0.0.1"}
    hosted = Server(tmp_path, MEGAGAME_URL="https://game.test", **services)
    checked = hosted.run("check", "--deploy", "--fail-level", "WARNING")
    assert checked.stdout == "System check identified no issues (0 silenced).\n", checked.stderr


def test_a_rehearsal_repeats_from_its_seed_reports_and_leaves_real_games_alone(empty):
    empty.new_game()
    database = sqlite3.connect(empty.folder / "data" / "megagame.sqlite3")
    before = list(database.iterdump())
    first, again = (
        json.loads(empty.run("rehearse", "--turns", 1, "--report", "balance.html", "--json").stdout)
        for _ in range(2)
    )
    assert first == again
    assert first["errors"] == 0
    assert all(first[name] for name in ("runs_won", "votes", "equations"))
    assert "Runs won, by facility" in (empty.folder / "balance.html").read_text()
    assert list(database.iterdump()) == before
