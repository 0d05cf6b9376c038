"""The same game on PostgreSQL, Redis and a real Celery worker with beat, and each one dying."""

import os
import re
import signal
import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import psycopg
import pytest
import redis
from websockets.sync.client import connect

from megagame.celery import MOST_WAITING
from tests.servers import Server, eventually, free_port, heard
from tests.services import (
    caddy,
    celery,
    mock_discord,
    postgresql,
    redis_server,
    stoppable_postgresql,
)
from tests.serving.test_server import killed_while_paying, spend_the_last_credits_at_once

pytestmark = pytest.mark.needs("initdb", "postgres", "redis-server")


@pytest.fixture
def database_url(tmp_path):
    with postgresql(tmp_path) as url:
        yield url


def begin_a_run(seats):
    control, ada = seats["Control"], seats["Ada"]
    ada.do("run.form")
    run = ada.state["panels"]["my_run"]["run"]["id"]
    ada.do("run.declare", run=run, facility=ada.choice("run.declare", "facility", "Lab"))
    control.advance()
    control.do("run.muster")


def take_the_credits(ada):
    run = ada.state["panels"]["my_run"]["run"]
    ada.do("run.take_credits", run=run["id"], step=run["tick"])


def test_a_turn_outlives_the_web_process_the_worker_and_redis(tmp_path, small_pack, database_url):
    port = free_port()
    server = Server(tmp_path, DATABASE_URL=database_url, REDIS_URL=f"redis://127.0.0.1:{port}/0")
    seats = server.new_game("--pack", small_pack)
    control, ada = seats["Control"], seats["Ada"]

    def ring_in(seconds):
        control.do("clock.extend", seconds=seconds - control.state["clock"]["remaining_ms"] // 1000)

    with redis_server(tmp_path, port) as broker, celery(server) as worker, server:
        with ada.socket() as socket:
            control.do("clock.start")
            assert spend_the_last_credits_at_once(seats) == [200] + [409] * 11
            control.do("journal.undo", entry=ada.do("credits.pay", to=seats["Ben"].purse, amount=1))
            begin_a_run(seats)
            heard(socket, "Credits card")
        take_the_credits(ada)

        # With no web process up, only the worker can ring the bell and prepare the sheet.
        ring_in(4)
        server.kill()
        log = tmp_path / "worker.log"
        eventually(lambda: "['clock.advance', 'upkeep.prepare']" in log.read_text())
        server.start()

        with ada.socket() as socket:
            if control.state["clock"]["status"] == "paused":
                control.do("clock.resume")
            for process, phase in ((worker, "2 setup"), (broker, "2 action")):
                killed_while_paying(process, control, seats["Ben"])
                ring_in(1)
                heard(socket, f'data-phase="{phase}"')
                assert server.run("audit").returncode == 0
        eventually(lambda: "Redis isn't answering" in str(control.state["panels"]["concerns"]))
        assert "worker isn't running" in str(control.state["panels"]["concerns"])
        assert (seats["Ceo"].number("credits"), ada.number("credits")) == (9, 5 + 30 + 3)
    assert not (tmp_path / "data" / "megagame.sqlite3").exists()


def test_a_backup_goes_from_sqlite_to_postgresql_and_back_in_mid_run(
    tmp_path, small_pack, database_url
):
    for name in "abc":
        (tmp_path / name).mkdir()
    laptop, hosted = Server(tmp_path / "a"), Server(tmp_path / "b", DATABASE_URL=database_url)
    another = Server(tmp_path / "c")
    seats = laptop.migrated().new_game("--pack", small_pack)
    with laptop:
        seats["Control"].do("clock.start")
        begin_a_run(seats)
        hand = seats["Research"].state["panels"]["research_table"]["hand"]
        assert eventually(lambda: [*laptop.folder.glob("data/backups/*/*-action.zip")])
        assert laptop.run("backup", tmp_path / "1.zip").returncode == 0

    assert hosted.run("restore", tmp_path / "1.zip").returncode == 0
    assert hosted.run("restore", tmp_path / "1.zip", "--replace").returncode == 0
    assert hosted.run("backup", tmp_path / "2.zip").returncode == 0
    assert another.run("restore", tmp_path / "2.zip").returncode == 0
    for server in (hosted, another):
        for seat in seats.values():
            seat.server = server
        with server:
            seats["Control"].do("clock.resume")
            take_the_credits(seats["Ada"])
            assert seats["Ada"].number("credits") == 5 + 3
            assert seats["Research"].state["panels"]["research_table"]["hand"] == hand


def pay(control, payee):
    return control.post(
        "tracker.adjust", holder=payee.purse, tracker="credits", delta=1, reason="So"
    ).status_code


def test_the_worker_outlives_redis_and_postgresql_and_is_covered_for(tmp_path, small_pack):
    port, log = free_port(), tmp_path / "worker.log"
    broker = redis.Redis("127.0.0.1", port)

    def do_tasks(count):
        done = log.read_text().count("succeeded")
        eventually(lambda: log.read_text().count("succeeded") >= done + count)

    def connections():
        with psycopg.connect(database.url) as ours:
            others = "backend_type = 'client backend' AND pid != pg_backend_pid()"
            return ours.execute(f"SELECT pid FROM pg_stat_activity WHERE {others}").fetchall()

    with stoppable_postgresql(tmp_path) as database, mock_discord() as discord:
        server = Server(
            tmp_path,
            DATABASE_URL=database.url,
            REDIS_URL=f"redis://127.0.0.1:{port}/0",
            MEGAGAME_DISCORD_API=discord.url,
        )
        seats = server.new_game("--pack", small_pack)
        control = seats["Control"]
        with ExitStack() as stack:
            first = stack.enter_context(redis_server(tmp_path, port))
            worker = stack.enter_context(celery(server, "--concurrency=1", "DEBUG"))
            kept = connections()
            do_tasks(2)
            assert len(kept) == 1
            assert connections() == kept

            # Redis dies while the worker is busy and has tasks in hand.
            with psycopg.connect(database.url) as ours:
                ours.execute("LOCK TABLE core_game")
                eventually(lambda: broker.hlen("unacked"))
                first.kill()
                eventually(lambda: "Cannot connect" in log.read_text() or worker.poll())
            assert worker.poll() is None
            stack.enter_context(redis_server(tmp_path, port))
            stack.enter_context(server)
            control.do("game.set_webhook", address="https://discord.com/api/webhooks/1/s3cret")
            eventually(lambda: re.search(r"post_to_discord\S+ succeeded", log.read_text()))

            database.stop()
            assert pay(control, seats["Ben"]) >= 500
            database.start()
            assert [pay(control, seats["Ben"]) for _ in range(8)] == [200] * 8
            do_tasks(2)

            os.killpg(worker.pid, signal.SIGKILL)
            broker.lpush("celery", *["an hour of tasks"] * 4800)
            control.do("clock.start")
            eventually(lambda: any("has begun" in post["content"] for post in discord.posts))
            eventually(lambda: broker.llen("celery") <= MOST_WAITING)
    assert len(discord.posts) == 2
    assert "s3cret" not in log.read_text() + server.log.read_text()


@pytest.mark.needs("caddy")
def test_caddy_fails_no_request_with_one_web_process_frozen_or_dead(tmp_path, small_pack):
    url = f"https://127.0.0.1:{free_port()}"
    one, two = (Server(tmp_path, MEGAGAME_URL=url) for _ in range(2))
    two.log = tmp_path / "two.log"
    seats = one.migrated().new_game("--pack", small_pack)
    control, ben, log = seats["Control"], seats["Ben"], tmp_path / "caddy.log"
    with (
        one,
        two,
        caddy(tmp_path, url, [one, two]) as trust,
        httpx.Client(base_url=url, verify=trust, timeout=30, trust_env=False) as proxy,
    ):
        control.server = ben.server = SimpleNamespace(http=proxy)
        live = {"additional_headers": ben.headers, "ssl": trust, "proxy": None}

        def play():
            assert [pay(control, ben) for _ in range(12)] == [200] * 12
            with connect(f"{url.replace('https', 'wss')}/ws/", **live) as socket:
                assert socket.recv(30)

        before = ben.number("credits")
        one.process.send_signal(signal.SIGSTOP)
        eventually(lambda: "HTTP request failed" in log.read_text())
        play()
        one.process.send_signal(signal.SIGCONT)
        eventually(lambda: "host is up" in log.read_text().partition("HTTP request failed")[2])
        two.kill()
        if subprocess.check_output(["caddy", "version"], text=True).startswith("2.6"):
            # Debian's, unlike the image's, loses a body that it sends again. It can retry a GET.
            assert [proxy.get("/healthz").status_code for _ in range(12)] == [200] * 12
            eventually(lambda: "connection refused" in log.read_text())
        play()
        assert ben.number("credits") == before + 24
