"""PostgreSQL, Redis, a Celery worker, Caddy and a mock of Discord, on loopback."""

import json
import os
import shutil
import signal
import ssl
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import httpx
import psycopg
import redis

from tests.servers import ROOT, eventually, find_program, free_port


@contextmanager
def running(command, log, stop=signal.SIGTERM, **options):
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, **options)
    try:
        yield process
    finally:
        process.send_signal(stop)
        process.wait()


def answers(ask):
    try:
        return ask()
    except (httpx.TransportError, psycopg.OperationalError, redis.ConnectionError):
        return False


@contextmanager
def postgresql(logs):
    """Yields its URL."""
    with stoppable_postgresql(logs) as database:
        yield database.url


@contextmanager
def stoppable_postgresql(logs):
    # PostgreSQL won't run as root, and another user can't get into pytest's folders.
    options = {"user": "postgres", "cwd": "/"} if os.getuid() == 0 else {}
    with tempfile.TemporaryDirectory() as folder, ExitStack() as up:
        if options:
            shutil.chown(folder, "postgres")
        data, port = Path(folder) / "data", free_port()
        setup = [find_program("initdb"), data, "--username=megagame", "--encoding=UTF8"]
        subprocess.run([*setup, "--no-sync"], check=True, capture_output=True, **options)
        serve = [find_program("postgres"), "-D", data, "-k", folder, "-h", "127.0.0.1", f"-p{port}"]
        url = f"postgres://megagame@127.0.0.1:{port}/postgres"

        def start():
            # With SIGTERM it would wait for its clients to leave.
            up.enter_context(running(serve, logs / "postgres.log", signal.SIGINT, **options))
            eventually(lambda: answers(lambda: psycopg.connect(url))).close()

        start()
        yield SimpleNamespace(url=url, start=start, stop=up.close)


@contextmanager
def redis_server(folder, port):
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with running(command, folder / "redis.log", cwd=folder) as process:
        eventually(lambda: answers(redis.Redis("127.0.0.1", port).ping))
        yield process


@contextmanager
def celery(server, pool="--pool=solo", level="INFO"):
    """A worker and beat. Yields the worker, which logs to worker.log."""
    program = [sys.executable, "-m", "celery", "-A", "megagame"]
    # Without Redis, neither would stop when merely asked.
    options = {"cwd": ROOT, "env": server.env, "stop": signal.SIGKILL, "start_new_session": True}
    log, work = server.folder / "worker.log", ["worker", pool, f"--loglevel={level}"]
    with (
        running([*program, *work], log, **options) as worker,
        running([*program, "beat"], server.folder / "beat.log", **options),
    ):
        try:
            eventually(lambda: "succeeded" in log.read_text(), 90)
            yield worker
        finally:
            with suppress(ProcessLookupError):
                os.killpg(worker.pid, signal.SIGKILL)


@contextmanager
def caddy(folder, url, servers):
    """The Caddyfile that compose.yaml uses, in front of these. Yields trust in its certificate."""
    own = "admin off\ndefault_bind 127.0.0.1\nauto_https disable_redirects\nskip_install_trust"
    (config := folder / "Caddyfile").write_text(f'{{\n{own}\n}}\nimport "{ROOT}/Caddyfile"\n')
    web = " ".join(f"127.0.0.1:{each.port}" for each in servers)
    env, log = {"DOMAIN": url, "WEB": web, "HOME": str(folder)}, folder / "caddy.log"
    with running([find_program("caddy"), "run", "--config", config], log, signal.SIGKILL, env=env):
        (root,) = eventually(lambda: list(folder.glob(".local/**/root.crt")))
        eventually(lambda: "certificate obtained" in log.read_text())
        trust = ssl.create_default_context(cafile=root)
        eventually(lambda: answers(lambda: httpx.get(url, verify=trust, trust_env=False)))
        yield trust


@contextmanager
def mock_discord():
    """It gives the `answers` that it is handed, and then accepts everything."""
    mock = SimpleNamespace(paths=[], posts=[], answers=[])

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            mock.paths.append(self.path)
            mock.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            status, headers, body = mock.answers.pop(0) if mock.answers else (200, {}, {})
            self.send_response_only(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        mock.url = f"http://127.0.0.1:{server.server_port}"
        try:
            yield mock
        finally:
            server.shutdown()
