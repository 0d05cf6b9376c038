"""What rules are handed: a game at one instant, and for a command, who gives it."""

from collections.abc import Hashable, Mapping
from typing import Any

from django.utils.functional import cached_property

from megagame.core import realtime
from megagame.core.ids import new_id
from megagame.core.kit.audiences import Viewer
from megagame.core.kit.registry import as_stored, system_for
from megagame.core.kit.system import Concern, Phase, Setting
from megagame.core.kit.watched import Watched
from megagame.core.models import Clock, Entry, Game, HouseRule, Seat
from megagame.core.vitals import vitals

# What panels have read for each other.
Shared = Watched[Hashable, Any]


class Scene:
    waives_cost = False

    def __init__(self, game: Game) -> None:
        self.game = game
        self.system = system_for(game)
        self.real_time = realtime.now()
        # Until the game is paused for it, an outage stops the clock all the same.
        self.halted = vitals.was_away(game)
        self.now = game.time_at(max(game.last_seen, 0 if self.halted else self.real_time))
        # So that a panel which never reads the clock needn't be built again when it changes.
        self.clock_reads = 0
        self.shared = Shared()
        # Where pages are kept up: what each `Sieve` last read.
        self.sifted: dict[Any, Mapping[str, Any]] | None = None

    @cached_property
    def _clock(self) -> Clock:
        return Clock.objects.get(game=self.game)

    @property
    def clock(self) -> Clock:
        self.clock_reads += 1
        return self._clock

    @property
    def running(self) -> bool:
        return self.clock.running and not self.halted

    @property
    def ticking(self) -> bool:
        """Whether game time should be passing."""
        return self.clock.running and (self.clock.ends_at is not None or self.phase.ticks)

    @property
    def phase(self) -> Phase:
        return self.system.phase(self.clock.phase, self.clock.turn)

    @property
    def moment(self) -> str:
        return self.system.moment(self.clock.turn, self.clock.phase)

    @cached_property
    def _house_rules(self) -> dict[str, int]:
        return dict(HouseRule.objects.filter(game=self.game).values_list("name", "value"))

    def setting(self, setting: Setting) -> int:
        return self._house_rules.get(setting.name, setting.default)

    def concerns(self) -> list[Concern]:
        """The rules' own, which they have only while the game is being played."""
        playing = self.clock.status in (Clock.Status.RUNNING, Clock.Status.PAUSED)
        return [each for check in self.system.concerns if playing for each in check(self)]

    def forget(self) -> None:
        """Read the clock and settings again, after a write that went round them."""
        for cached in ("_clock", "_house_rules"):
            self.__dict__.pop(cached, None)
        self.shared = Shared()


class Act(Scene):
    """A command being given. `seat` is None when a deadline gives it."""

    def __init__(self, game: Game, seat: Seat | None) -> None:
        super().__init__(game)
        self.seat = seat
        self.viewer = Viewer.at(seat)
        self.entry = Entry(
            game=game, number=game.entries + 1, seat=seat, at=self.real_time, time=self.now
        )
        self.waives_phase, self.remark = False, ""
        # The last entry that Control had seen, where a page says.
        self.seen: int | None = None
        # What the world outside is to be told, if it is listening.
        self.news: list[str] = []
        self.mail: list[tuple[Seat, str]] = []
        # What the command's slow part came to, if that was worked out ahead and still holds.
        self.worked: Any = None
        # In a reset: the id of each seat, by its code.
        self.former_seats: dict[str, str] = {}

    def seat_id(self, code: str) -> str:
        """For a new seat. One that a reset makes again keeps its id, and so its badge and page."""
        return self.former_seats.get(code) or new_id()

    @property
    def has_started(self) -> bool:
        return self.clock.status != Clock.Status.WAITING

    @property
    def any_time(self) -> bool:
        return self.overrules or self.waives_phase

    def reshape(self) -> None:
        """Take up the rules that the game's sheets now give, after a write to those."""
        self.game.shape, self.system = as_stored(self.game)
        self.forget()

    def set_time(self, time: int) -> None:
        self.now = self.game.elapsed = time
        self.game.running_since, self.entry.moved_time = None, True

    @property
    def player(self) -> Seat:
        """The seat, in a command that no deadline gives."""
        assert self.seat is not None
        return self.seat

    @property
    def overrules(self) -> bool:
        """Control and the clock may make any side's move."""
        return self.seat is None or self.seat.is_control

    def change_setting(self, setting: Setting, value: int) -> None:
        was = self.setting(setting)
        HouseRule.objects.update_or_create({"value": value}, game=self.game, name=setting.name)
        self.forget()
        if setting.changed and value != was:
            setting.changed(self)
