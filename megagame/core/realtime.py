import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass
class Simulated:
    now: int


_simulated: list[Simulated] = []


def now() -> int:
    """Real time in milliseconds. Rules use game time instead, which stops with a pause."""
    return _simulated[-1].now if _simulated else time.time_ns() // 1_000_000


@contextmanager
def simulated() -> Iterator[Simulated]:
    """Time stands still, for the whole process, but for how the caller moves it."""
    _simulated.append(Simulated(now()))
    try:
        yield _simulated[-1]
    finally:
        _simulated.pop()
