"""Real processes on loopback, for the tests that need them."""

import atexit
import itertools
import json
import os
import random
import re
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path

import httpx
from websockets.sync.client import connect

ROOT = Path(__file__).parent.parent
MANAGE = (sys.executable, str(ROOT / "manage.py"))


def find_program(name):
    """Debian keeps PostgreSQL's programs off the PATH."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    return shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))


@cache
def _own_ports():
    """Below those that the system gives to connections, and shared out among the test workers.

    So nothing takes one before its server has started, or while that is down.
    """
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    ports = range(20_000 + worker, 32_000, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")))
    # Shuffled, so that two runs on one machine don't keep step.
    return itertools.cycle(random.SystemRandom().sample(ports, len(ports)))


def free_port():
    for port in itertools.islice(_own_ports(), 100):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("No port is free.")


def eventually(check, seconds=30):
    """Wait for something that another process does. The limit only stops a hang."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return result


@cache
def _empty_database():
    """Migrating takes seconds, so it is done once."""
    atexit.register(shutil.rmtree, folder := Path(tempfile.mkdtemp()), ignore_errors=True)
    env = {"PATH": os.environ["PATH"], "MEGAGAME_DATA": str(folder)}
    subprocess.run([*MANAGE, "migrate"], env=env, check=True, capture_output=True)
    return folder / "megagame.sqlite3"


class Server:
    def __init__(self, folder, program=MANAGE, **env):
        self.folder, self.program, self.port = folder, program, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.https_port = free_port()
        self.secure_url = f"https://127.0.0.1:{self.https_port}"
        self.env = os.environ | {"MEGAGAME_DATA": str(folder / "data")} | env
        self.env.pop("DJANGO_SETTINGS_MODULE", None)
        self.process = None
        self.log = folder / "server.log"
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False)

    def migrated(self):
        (data := self.folder / "data").mkdir(mode=0o700, parents=True)
        shutil.copy(_empty_database(), data)
        return self

    def run(self, *args):
        command = [*self.program, *map(str, args)]
        return subprocess.run(
            command, env=self.env, cwd=self.folder, capture_output=True, text=True
        )

    @property
    def trust(self):
        """For `verify=` or `ssl=`: trusts the certificate that the server made."""
        return ssl.create_default_context(cafile=self.folder / "data" / "certificate.pem")

    def ports(self):
        return ("--port", self.port, "--https-port", self.https_port)

    def start(self, *options):
        arguments = ("serve", "--host", "127.0.0.1", *self.ports(), *options)
        command = [*self.program, *map(str, arguments)]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, env=self.env, cwd=self.folder, stdout=log, stderr=log
            )
        eventually(self._healthy, 90)
        return self

    def _healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return self.http.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self if self.process and self.process.poll() is None else self.start()

    def __exit__(self, *error):
        self.kill()
        self.http.close()

    @property
    def organiser_path(self):
        return re.search(r"/organiser/link/\w+/", self.log.read_text())[0]

    def new_game(self, *args):
        game = json.loads(self._make(*map(str, args)))
        return {seat["name"]: Remote(self, game["game"], seat) for seat in game["seats"]}

    def _make(self, *args):
        made = self.run("new_game", "--json", *args)
        assert made.returncode == 0, made.stderr
        return made.stdout


class Shared(Server):
    """Many games are made for it, so one process stays up to make them all."""

    MAKER = """
import json, sys, django
from django.core.management import call_command
django.setup()
for line in sys.stdin:
    call_command("new_game", "--json", *json.loads(line))
    sys.stdout.flush()
"""
    maker = None

    def _make(self, *args):
        if not self.maker or self.maker.poll() is not None:
            env = self.env | {"DJANGO_SETTINGS_MODULE": "megagame.settings"}
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            command = [sys.executable, "-c", self.MAKER]
            self.maker = subprocess.Popen(command, env=env, cwd=ROOT, **pipes)
        print(json.dumps(args), file=self.maker.stdin, flush=True)
        return self.maker.stdout.readline()

    def __exit__(self, *error):
        if self.maker:
            self.maker.communicate()
        super().__exit__(*error)


class Remote:
    """A seat, over the REST API."""

    def __init__(self, server, game, seat):
        self.server, self.game = server, game
        self.__dict__.update(seat)
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def post(self, command, key=None, **fields):
        headers = self.headers | {"Idempotency-Key": key or uuid.uuid4().hex}
        return self.server.http.post(f"/api/v1/commands/{command}/", json=fields, headers=headers)

    def do(self, command, **fields):
        answer = self.post(command, **fields)
        assert answer.status_code == 200, answer.text
        return answer.json()["entry"]

    def get(self, what):
        return (
            self.server.http.get(f"/api/v1/{what}", headers=self.headers).raise_for_status().json()
        )

    @property
    def state(self):
        return self.get("state/")

    def number(self, tracker, holder=None):
        wanted = (holder or self.purse, tracker)
        return next(
            n["value"] for n in self.state["trackers"] if (n["holder"], n["tracker"]) == wanted
        )

    def choices(self, command, field):
        offered = (each for each in self.get("commands/") if each["name"] == command)
        return next(
            (f["choices"] for each in offered for f in each["fields"] if f["name"] == field), []
        )

    def choice(self, command, field, label):
        return next(
            each["value"] for each in self.choices(command, field) if each["label"] == label
        )

    def advance(self):
        clock = self.state["clock"]
        return self.do("clock.advance", turn=clock["turn"], phase=clock["phase"])

    def socket(self, query="", **options):
        url = f"ws://127.0.0.1:{self.server.port}/ws/{query}"
        return connect(url, additional_headers=self.headers, proxy=None, max_size=None, **options)


def heard(socket, text):
    """Read until a message holds this text."""
    while text not in (message := socket.recv(30)):
        pass
    return message
