"""Crowds, slow visitors and failed accepts."""

import asyncio
import re
import select
import socket
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests import pack
from tests.servers import MANAGE, ROOT, Server, eventually, heard
from tests.serving.organiser import Organiser, Page

GET = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
POST = b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n"


def started(folder, small_pack, program):
    server = Server(folder, program, PYTHONPATH=str(ROOT)).migrated()
    server.seats = server.new_game("--pack", small_pack)
    with server:
        yield server
        assert "Traceback" not in server.log.read_text()


def rigged(how):
    return sys.executable, "-m", "tests.serving.rigged", how


@pytest.fixture
def windows(tmp_path, small_pack):
    yield from started(tmp_path, small_pack, rigged("windows"))


@pytest.fixture(scope="module")
def impatient(tmp_path_factory, small_pack):
    yield from started(tmp_path_factory.mktemp("impatient"), small_pack, rigged("impatient"))


@pytest.fixture
def limited(tmp_path, small_pack, request):
    program = "sh", "-c", f'ulimit {request.param} && exec "$@"', "sh", *MANAGE
    yield from started(tmp_path, small_pack, program)


async def load_at_once(server, phones):
    """Each opens six connections, as a browser does, and holds them while the server lets it."""
    paths = ["/", "/healthz", "/static/js/page.js", "/static/css/base.css", "/static/icon.svg", "/"]

    async def fetch(path, reader, writer):
        writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        return int((await reader.readline()).split()[1])

    lines = [await asyncio.open_connection("127.0.0.1", server.port) for _ in paths * phones]
    try:
        asking = (fetch(path, *line) for path, line in zip(paths * phones, lines, strict=True))
        return Counter(await asyncio.wait_for(asyncio.gather(*asking), 60))
    finally:
        for _, writer in lines:
            writer.close()


@pytest.mark.parametrize("limited", ["-Sn 256"], indirect=True)
def test_a_mac_s_limit_on_open_files_is_raised(limited):
    assert asyncio.run(load_at_once(limited, 60)) == {200: 360}
    with ExitStack() as pages:
        for _ in range(270):
            page = pages.enter_context(limited.seats["Ada"].socket(close_timeout=0))
        assert "panel-briefing" in page.recv(30)
    assert "open files" not in limited.log.read_text()


@pytest.mark.parametrize("limited", ["-n 256"], indirect=True)
def test_under_a_limit_that_cannot_be_raised_a_crowd_waits_its_turn(limited):
    assert "Only 140 pages can be live" in " ".join(limited.log.read_text().split())
    ada, control = limited.seats["Ada"], limited.seats["Control"]
    with ExitStack() as pages:
        for _ in range(140):
            page = pages.enter_context(ada.socket(close_timeout=0))
        with pytest.raises(InvalidStatus, match="503"):
            ada.socket()
        assert asyncio.run(load_at_once(limited, 60)) == {200: 360}
        control.do("announcement.send", to="public", text="Doors open")
        assert heard(page, "Doors open")


def test_on_windows_a_failed_accept_does_not_close_the_door(windows):
    def visit(url):
        with suppress(httpx.TransportError):
            return httpx.get(f"{url}/healthz", verify=windows.trust, trust_env=False).status_code

    for url in (windows.url, windows.secure_url):
        assert [visit(url) for _ in range(4)] == [None, 200, None, 200]


def drip(port, opening, drop):
    """Send a drop every so often until the server hangs up. Returns the statuses that it sent."""
    said = b""
    with socket.create_connection(("127.0.0.1", port)) as line, suppress(ConnectionError):
        line.sendall(opening)
        for _ in range(150):
            if not select.select([line], [], [], 0.2)[0]:
                line.sendall(drop)
            elif more := line.recv(65536):
                said += more
            else:
                break
        else:
            return "never hung up"
    return [int(status) for status in re.findall(rb"HTTP/1.1 (\d+)", said)]


def test_whatever_drips_is_hung_up_on_but_a_quiet_page_is_not(impatient):
    plain, secure = impatient.port, impatient.https_port
    drips = {
        "silence": (plain, b"", b"", []),
        "blank lines": (plain, b"", b"\r\n", []),
        "request line": (plain, b"GET /", b"a", []),
        "headers": (plain, b"GET / HTTP/1.1\r\n", b"A: b\r\n", []),
        "endless headers": (plain, b"GET / HTTP/1.1\r\n", b"A: b\r\n" * 12_000, [431]),
        "second request": (plain, GET + b"GET /", b"a", [200]),
        "body": (plain, POST % 5000, b"a", [408]),
        "body that stops": (plain, POST % 64_000 + b"a" * 60_000, b"", [408]),
        "refused body": (plain, POST % 900_000 + b"a" * 70_000, b"a", [413]),
        "no handshake": (secure, b"", b"", []),
        "handshake": (secure, b"\x16\x03\x01\x02\x00", b"\x01", []),
    }
    with impatient.seats["Ada"].socket() as page, ThreadPoolExecutor(len(drips)) as pool:
        got = dict(zip(drips, pool.map(lambda each: drip(*each[:3]), drips.values()), strict=True))
        assert got == {name: each[3] for name, each in drips.items()}
        impatient.seats["Control"].do("announcement.send", to="public", text="Still here")
        assert heard(page, "Still here")


def test_a_slow_upload_takes_as_long_as_it_needs(impatient):
    desk = Organiser(impatient).open("/organiser/")
    form = desk.soup.select_one("form[action*='/upload/']")
    token = {"csrfmiddlewaretoken": form.select_one("[name=csrfmiddlewaretoken]")["value"]}
    cards = pack.SHEETS["agendas"] + "".join(
        f"\nX{n},Motion {n},{'Why? ' * 20},Yes,,No" for n in range(600)
    )
    upload = httpx.Request(
        "POST", desk.url.join(form["action"]), data=token, files={"files": ("agendas.csv", cards)}
    )
    body = upload.read()

    def slowly():
        for start in range(0, len(body), 2048):
            time.sleep(0.1)
            yield body[start : start + 2048]

    answer = desk.browser.post(upload.url, content=slowly(), headers=upload.headers)
    assert "Motion 0" in Page(desk.browser, answer).soup.text


@pytest.mark.skipif(sys.platform != "linux", reason="It finds the server's socket in /proc.")
def test_a_visitor_who_never_reads_is_hung_up_on(impatient):
    def is_connected():
        theirs = f":{impatient.port:04X} 0100007F:{line.getsockname()[1]:04X} 01 "
        return theirs in Path("/proc/net/tcp").read_text()

    large = ROOT / "static/vendor/leaflet.min.js"
    with socket.socket() as line:
        # Or loopback's buffers would swallow the whole file.
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        line.connect(("127.0.0.1", impatient.port))
        line.sendall(GET.replace(b"/healthz", b"/static/vendor/leaflet.min.js"))
        assert is_connected()
        eventually(lambda: not is_connected())
        with suppress(ConnectionError):
            assert len(line.makefile("rb").read()) < large.stat().st_size
