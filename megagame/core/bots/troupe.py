"""Takes a game's bots through their habits, one tap at a time, in game time."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from megagame.core.ids import new_id
from megagame.core.journal import changes, engine
from megagame.core.kit.bots import Bot, Habit, Steps, Tap
from megagame.core.kit.errors import Malformed, Refused
from megagame.core.kit.panel import ALWAYS_WATCHED
from megagame.core.kit.scene import Scene
from megagame.core.models import Clock, Game, Seat
from megagame.core.models.recording import topic

logger = logging.getLogger(__name__)

Give = Callable[[Seat, str, dict[str, object], str], object]
# A habit that is refused this often in a phase has misread the game, and gives up.
MOST_REFUSALS = 5
# No habit waits on these, and each would wake them all.
IGNORED = ALWAYS_WATCHED | {topic(Clock)}


@dataclass
class Thread:
    seat: Seat
    habit: Habit
    bot: Bot
    steps: Steps
    # The game time of its next step, or None while it watches.
    due: int | None
    refusals: int = 0


class Troupe:
    def __init__(self, game_id: str, give: Give = engine.give, last_turn: int = 0) -> None:
        self.game_id, self.give, self.last_turn = game_id, give, last_turn
        self.seats: list[Seat] = []
        self.errors = 0
        self._threads: list[Thread] = []
        self._moment: tuple[int, str] | None = None
        self.scene = Scene(Game.objects.get(pk=game_id))
        self._seen = self.scene.game.entries
        # The game time of the latest step.
        self.time = self.scene.now

    def cast(self, seats: Iterable[Seat]) -> None:
        wanted = list(seats)
        self._threads = [each for each in self._threads if each.seat in wanted]
        if self._moment:
            self._begin([seat for seat in wanted if seat not in self.seats], afresh=True)
        self.seats = wanted

    def look_up(self) -> None:
        """Learn what has happened, as a phone would be pushed it."""
        kept, scene = self.scene.shared, Scene(Game.objects.get(pk=self.game_id))
        self.scene, scene.shared = scene, kept
        if scene.game.entries == self._seen and self._moment:
            return
        changed, undoing, _ = changes.since(scene.game, self._seen)
        self._seen = scene.game.entries
        moment = scene.clock.turn, scene.clock.phase
        afresh = self._moment is None or undoing
        if afresh or moment != self._moment:
            self._moment = moment
            self.time = scene.now if afresh else self.time
            self._threads = [] if afresh else [t for t in self._threads if not t.habit.phases]
            self._begin(self.seats, afresh)
        kept.forget(changed)
        changed -= IGNORED
        for each in self._threads:
            if each.due is None and not changed.isdisjoint(each.bot.watching):
                each.due = self._soon(each.bot)

    def _begin(self, seats: list[Seat], afresh: bool) -> None:
        scene = self.scene
        assert scene.system.bots
        for seat in seats:
            for habit in scene.system.bots.habits:
                if seat.role in habit.roles and (
                    scene.clock.phase in habit.phases or (afresh and not habit.phases)
                ):
                    seed = f"{scene.game.seed}/{seat.code}/{habit.steps.__name__}/{self._moment}"
                    bot = Bot(seat, lambda: self.scene, seed, self.last_turn)
                    self._threads.append(
                        Thread(seat, habit, bot, habit.steps(bot), self._soon(bot))
                    )

    def _soon(self, bot: Bot) -> int:
        assert self.scene.system.bots
        return max(self.time, self.scene.now) + bot.rng.randint(*self.scene.system.bots.pace)

    @property
    def next_due(self) -> int | None:
        return min((each.due for each in self._threads if each.due is not None), default=None)

    def step(self, now: int) -> bool:
        """Go on until a bot has tapped, or none is due by this game time. True if one tapped."""
        self.time = now
        while due := [t for t in self._threads if t.due is not None and t.due <= now]:
            thread = min(due, key=lambda each: each.due or 0)
            try:
                if self._step(thread, now):
                    return True
            except StopIteration:
                self._threads.remove(thread)
            except Exception:
                logger.exception("%s's bot failed in %s", thread.seat, thread.habit.steps.__name__)
                self.errors += 1
                self._threads.remove(thread)
        return False

    def _step(self, thread: Thread, now: int) -> bool:
        thread.bot.watching.clear()
        step = next(thread.steps)
        if not isinstance(step, Tap):
            thread.due = None if step is None else now + max(1, round(step * 1000))
            return False
        thread.due = self._soon(thread.bot)
        try:
            self.give(thread.seat, step.command, step.fields, new_id())
        except (Refused, Malformed) as refusal:
            # One that has just looked can't have chosen something that has gone meanwhile.
            if isinstance(refusal, Malformed) and thread.bot.watching:
                raise
            logger.info("%s was refused %s: %s", thread.seat, step.command, refusal)
            thread.refusals += 1
            if thread.habit.phases and thread.refusals >= MOST_REFUSALS:
                self._threads.remove(thread)
        return True
