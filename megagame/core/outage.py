"""A game whose server has been dead or asleep comes back paused, as it was when it stopped."""

from megagame.core import audiences, notices, wall
from megagame.core.models import Clock, Game
from megagame.core.scene import Act

AFTER_MS = 15_000


def struck(game: Game) -> bool:
    beat = game.heartbeat
    return game.running_since is not None and beat is not None and beat < wall.now() - AFTER_MS


def stop_time(game: Game, at: int) -> None:
    game.elapsed, game.running_since = game.time_at(at), None


def pause(act: Act, why: str) -> str:
    if act.clock.ticking:
        act.clock.change(status=Clock.Status.PAUSED)
        why += " The game is paused."
    with notices.for_good():
        notices.announce(act, audiences.PUBLIC, "Everyone", why)
    return why


def beat() -> list[str]:
    """Show that the server is alive. Returns the games for which it wasn't."""
    running, now = Game.objects.exclude(running_since=None), wall.now()
    running.exclude(heartbeat__lt=now - AFTER_MS).update(heartbeat=now)
    return list(running.filter(heartbeat__lt=now - AFTER_MS).values_list("pk", flat=True))
