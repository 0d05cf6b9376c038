"""The moves that runs, work and recovery wait for."""

from collections.abc import Callable, Iterable

from megagame.core.panel import Look
from megagame.core.system import Wait

WAITS: tuple[Callable[[Look], Iterable[Wait]], ...] = ()
