"""Where the server listens, for its own pages and for other programs on its data folder."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass

from django.conf import settings
from filelock import FileLock, Timeout


@dataclass(frozen=True)
class Listening:
    host: str
    port: int
    # Behind a proxy there is no HTTPS here: the port is None and the fingerprint empty.
    https_port: int | None
    fingerprint: str
    # With a real certificate, the https address that everyone uses. Otherwise empty.
    whole_hall: str


_here: Listening | None = None


def current() -> Listening | None:
    """This process's server, or else one that is running on the same data folder."""
    if _here:
        return _here
    try:
        with _lock().acquire(blocking=False):
            return None
    except Timeout:
        with suppress(OSError, ValueError):
            return Listening(**json.loads((settings.DATA / "listening.json").read_text()))
        return None


@contextmanager
def announced(listening: Listening) -> Iterator[None]:
    global _here
    with ExitStack() as held:
        # Of several servers, the first speaks for the folder. A full disk stops none of them.
        with suppress(Timeout, OSError):
            held.enter_context(_lock().acquire(timeout=0.2))
            (settings.DATA / "listening.json").write_text(json.dumps(asdict(listening)))
        _here = listening
        try:
            yield
        finally:
            _here = None


def _lock() -> FileLock:
    """The system lets go of it when a server is killed, so a file left behind misleads nobody."""
    return FileLock(settings.DATA / "listening.lock")
