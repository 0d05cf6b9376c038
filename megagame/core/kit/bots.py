"""What a rule system writes its bots with."""

import random
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from megagame.core.kit.audiences import Viewer
from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Scene
from megagame.core.kit.system import System
from megagame.core.models import GameRow, Pass, Seat
from megagame.core.models.recording import topic

T = TypeVar("T")


class Tap(NamedTuple):
    command: str
    fields: dict[str, Any]


def tap(command: str, /, **fields: Any) -> Tap:
    return Tap(command, fields)


# A habit yields a tap, some seconds to think, or this: wait until what it has seen changes.
WATCH = None
Steps = Iterator[Tap | float | None]


class Bot:
    """All that a habit is given. It sees its seat's own page, and nothing else."""

    def __init__(self, seat: Seat, scene: Callable[[], Scene], seed: str, last_turn: int) -> None:
        self._viewer, self._scene = Viewer.at(seat), scene
        self.id, self.name, self.team, self.purse = seat.pk, seat.name, seat.team_id, seat.purse_id
        self.rng, self.last_turn = random.Random(seed), last_turn
        self.watching: set[str] = set()

    @property
    def system(self) -> System:
        """The rules, which are no secret."""
        return self._scene().system

    @property
    def turn(self) -> int:
        return self._scene().clock.turn

    @property
    def phase(self) -> str:
        return self._scene().clock.phase

    @property
    def has_company(self) -> bool:
        """Whether a person has one of its team's pages open."""
        open_ = Pass.objects.filter(connected_until__gt=self._scene().real_time)
        return bool(self.team) and open_.filter(seat__team=self.team).exists()

    def see(self, name: str, /, **query: str) -> Data:
        scene, viewer = self._scene(), self._viewer
        page = scene.system.page_for(viewer.role or "")
        panel = page.lookup(viewer, name) or {p.name: p for p in page.panels(viewer)}[name]
        look = panel.look(scene, viewer, query)
        data = look.through(panel.build)
        self.watching |= look.topics
        return data

    def watch_mine(self, model: type[GameRow]) -> None:
        """Of all that it has just seen, watch only its own seat's rows in this table."""
        self.watching &= {topic(model, self.id)}

    def until_next_turn(self) -> Steps:
        turn = self.turn
        while self.turn == turn:
            yield 20

    def chance(self, likelihood: float) -> bool:
        return self.rng.random() < likelihood

    def some(self, things: Collection[T], most: int = 1) -> list[T]:
        return self.rng.sample(list(things), min(most, len(things)))


@dataclass(frozen=True)
class Habit:
    steps: Callable[[Bot], Steps]
    roles: Collection[str]
    # It starts afresh in each of these. With none, it lasts the whole game.
    phases: Collection[str]


def habit(roles: Collection[str], *phases: str) -> Callable[[Callable[[Bot], Steps]], Habit]:
    return lambda steps: Habit(steps, roles, phases)


def habits_in(*modules: ModuleType) -> list[Habit]:
    return [each for module in modules for each in vars(module).values() if isinstance(each, Habit)]


@dataclass(frozen=True)
class Bots:
    habits: Sequence[Habit]
    # What is worth knowing about the turn that is ending.
    tally: Callable[[Scene], Data]
    # Each of these takes every game's tallies, by turn.
    totals: Callable[[list[list[Data]]], Mapping[str, int | list[str]]]
    report: Callable[[list[list[Data]]], str]
    # Whether even one game's report is worth reading.
    charts: bool = False
    # Whether a turn is tallied once it has ended, rather than just before.
    after_the_bell: bool = False
    # How the names begin of the commands that this game has no use for.
    needless: tuple[str, ...] = ()
    # The least and most milliseconds of game time that one takes over a tap.
    pace: tuple[int, int] = (2000, 6000)
    # What a rehearsal has, unless it is told: its turns and, where the host plays, its players.
    turns: int = 8
    players: int = 0
