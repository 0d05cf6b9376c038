"""The same game on PostgreSQL, Redis and a real Celery worker with beat."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import pytest
import redis

from tests.servers import ROOT, Server, eventually, find_program, free_port, heard
from tests.serving.test_server import spend_the_last_credits_at_once


@contextmanager
def running(command, log, **options):
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, **options)
    try:
        yield process
    finally:
        process.terminate()
        process.wait()


def answers(ask):
    try:
        return ask()
    except (psycopg.OperationalError, redis.ConnectionError):
        return False


@pytest.fixture
def database_url(tmp_path):
    # PostgreSQL won't run as root, and another user can't get into pytest's folders.
    options = {"user": "postgres", "cwd": "/"} if os.getuid() == 0 else {}
    with tempfile.TemporaryDirectory() as folder:
        if options:
            shutil.chown(folder, "postgres")
        data, port = Path(folder) / "data", free_port()
        setup = [
            find_program("initdb"),
            data,
            "--username=megagame",
            "--encoding=UTF8",
            "--no-sync",
        ]
        subprocess.run(setup, check=True, capture_output=True, **options)
        serve = [find_program("postgres"), "-D", data, "-k", folder, "-h", "127.0.0.1", f"-p{port}"]
        with running(serve, tmp_path / "postgres.log", **options):
            url = f"postgres://megagame@127.0.0.1:{port}/postgres"
            eventually(lambda: answers(lambda: psycopg.connect(url))).close()
            yield url


@pytest.mark.needs("initdb", "postgres", "redis-server")
def test_a_turn_on_postgresql_redis_and_a_worker(tmp_path, small_pack, database_url):
    port, work = free_port(), tmp_path / "worker.log"
    server = Server(tmp_path, DATABASE_URL=database_url, REDIS_URL=f"redis://127.0.0.1:{port}/0")
    with ExitStack() as stack:
        broker = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        broker = stack.enter_context(running(broker, tmp_path / "redis.log", cwd=tmp_path))
        eventually(lambda: answers(redis.Redis("127.0.0.1", port).ping))
        seats = server.new_game("--pack", small_pack)
        control, ada = seats["Control"], seats["Ada"]

        worker = [sys.executable, "-m", "celery", "-A", "megagame", "worker", "--beat"]
        worker += ["--concurrency=1", "--loglevel=INFO"]
        worker = stack.enter_context(running(worker, work, env=server.env, cwd=ROOT))
        eventually(lambda: "succeeded" in work.read_text(), 90)

        # With no web process up, only the worker can ring the bell and prepare the sheet.
        with server, ada.socket() as socket:
            control.do("clock.start")
            assert spend_the_last_credits_at_once(seats) == [200] + [409] * 11
            control.do("journal.undo", entry=ada.do("credits.pay", to=seats["Ben"].purse, amount=1))
            ada.do("run.form")
            run = ada.state["panels"]["my_run"]["run"]["id"]
            ada.do("run.declare", run=run, facility=ada.choice("run.declare", "facility", "Lab"))
            control.advance()
            control.do("run.muster")
            heard(socket, "Credits card")
            ada.do("run.take_credits", run=run, step=ada.state["panels"]["my_run"]["run"]["tick"])
            control.do("clock.extend", seconds=8 - control.state["clock"]["remaining_ms"] // 1000)
            server.kill()
            eventually(lambda: "['clock.advance', 'upkeep.prepare']" in work.read_text())

            # And with no worker and no Redis, the web process carries on by itself.
            for process in (worker, broker):
                process.terminate()
                process.wait()
            server.start()
            with ada.socket() as socket:
                control.do("clock.extend", seconds=-300)
                heard(socket, 'data-phase="2 setup"')
            assert (seats["Ceo"].number("credits"), ada.number("credits")) == (9, 5 + 30 + 3)

        assert server.run("audit").returncode == 0
        assert not (tmp_path / "data" / "megagame.sqlite3").exists()
