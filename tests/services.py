"""PostgreSQL, Redis and a Celery worker, on loopback."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import redis

from tests.servers import ROOT, eventually, find_program, free_port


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


@contextmanager
def postgresql(logs):
    """Yields its URL."""
    # PostgreSQL won't run as root, and another user can't get into pytest's folders.
    options = {"user": "postgres", "cwd": "/"} if os.getuid() == 0 else {}
    with tempfile.TemporaryDirectory() as folder:
        if options:
            shutil.chown(folder, "postgres")
        data, port = Path(folder) / "data", free_port()
        setup = [find_program("initdb"), data, "--username=megagame", "--encoding=UTF8"]
        subprocess.run([*setup, "--no-sync"], check=True, capture_output=True, **options)
        serve = [find_program("postgres"), "-D", data, "-k", folder, "-h", "127.0.0.1", f"-p{port}"]
        with running(serve, logs / "postgres.log", **options):
            url = f"postgres://megagame@127.0.0.1:{port}/postgres"
            eventually(lambda: answers(lambda: psycopg.connect(url))).close()
            yield url


@contextmanager
def redis_server(folder, port):
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with running(command, folder / "redis.log", cwd=folder) as process:
        eventually(lambda: answers(redis.Redis("127.0.0.1", port).ping))
        yield process


@contextmanager
def celery(server):
    """A worker and beat, each one process. Yields the worker, which logs to worker.log."""
    program, options = [sys.executable, "-m", "celery", "-A", "megagame"], {"cwd": ROOT}
    log, work = server.folder / "worker.log", ["worker", "--pool=solo", "--loglevel=INFO"]
    with (
        running([*program, *work], log, env=server.env, **options) as worker,
        running([*program, "beat"], server.folder / "beat.log", env=server.env, **options) as beat,
    ):
        eventually(lambda: "succeeded" in log.read_text(), 90)
        yield worker
        # Without Redis, neither would stop when merely asked.
        worker.kill()
        beat.kill()
