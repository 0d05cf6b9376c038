"""A command's slow part, worked out before its game is locked, so that no tap waits for it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from megagame.core import realtime
from megagame.core.journal import changes, deadlines
from megagame.core.kit.command import Slow
from megagame.core.kit.registry import system_for
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Due
from megagame.core.models import Game, Pulse, Receipt, Seat
from megagame.core.models.recording import topic
from megagame.core.transactions import snapshot

# After this, whoever claimed the work is taken to have died.
CLAIM_MS = 20_000


class Worked(NamedTuple):
    # None for a tap's.
    due: Due | None
    slow: Slow
    # How many entries the game had.
    seen: int
    # None if it failed. It then fails again under the lock, where that becomes a stall.
    result: object

    def hand_to(self, act: Act) -> None:
        changed, undoing, _ = changes.since(act.game, self.seen)
        if not undoing and changed.isdisjoint(map(topic, self.slow.reads)):
            act.worked = self.result


def is_slow(game: Game, name: str) -> bool:
    command = system_for(game).commands.get(name)
    return bool(command and command.slow)


@contextmanager
def work(game: Game) -> Iterator[Worked | None]:
    """Several workers may be asked at once. All but one are given nothing to do."""
    now, claim = realtime.now(), Pulse.objects.filter(name=f"slow {game.pk}")
    if game.wake_at is None or game.wake_at > now + 1 or _first_slow(Scene(game)) is None:
        yield None
        return
    claim.filter(at__lt=now - CLAIM_MS).delete()
    if not Pulse.objects.get_or_create({"at": now}, name=f"slow {game.pk}")[1]:
        yield None
        return
    try:
        yield _work(game.pk)
    finally:
        claim.delete()


def _first_slow(scene: Scene) -> Due | None:
    overdue = (due for due, _ in deadlines.pending(scene) if due.at <= scene.now)
    return next((due for due in overdue if is_slow(scene.game, due.command)), None)


def _work(game_id: str) -> Worked | None:
    with snapshot():
        act = Act(Game.objects.get(pk=game_id), None)
        due = _first_slow(act)
        return _done(act, due.command, due.fields, due) if due else None


def for_a_tap(seat: Seat, name: str, data: Mapping[str, Any], key: str) -> Worked | None:
    if not is_slow(seat.game, name):
        return None
    with snapshot():
        act = Act(Game.objects.get(pk=seat.game_id), seat)
        is_new = not Receipt.objects.filter(seat=seat, key=key).exists()
        return _done(act, name, data) if is_new and act.system.commands[name].is_open(act) else None


def for_the_game(game_id: str, name: str, data: Mapping[str, Any]) -> Worked | None:
    with snapshot():
        game = Game.objects.get(pk=game_id)
        return _done(Act(game, None), name, data) if is_slow(game, name) else None


def _done(act: Act, name: str, data: Mapping[str, Any], due: Due | None = None) -> Worked:
    command, result = act.system.commands[name], None
    assert command.slow
    with suppress(Exception):
        result = command.slow.work(act, **command.clean(act, data))
    return Worked(due, command.slow, act.game.entries, result)
