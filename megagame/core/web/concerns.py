"""What Control should know of how devices reach the game."""

from collections.abc import Callable, Iterable

from megagame.core.scene import Scene
from megagame.core.system import Concern

CONCERNS: tuple[Callable[[Scene], Iterable[Concern]], ...] = ()
