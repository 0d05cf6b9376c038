"""Game time passes only while the room could play, whatever befalls the server or its clock."""

from megagame.core import realtime
from megagame.core.journal import deadlines
from megagame.core.kit import audiences, notices
from megagame.core.kit.registry import all_systems
from megagame.core.kit.scene import Act
from megagame.core.models import Clock, Game, recording
from megagame.core.vitals import SKEW_MS, vitals


def was_set_back(game: Game) -> bool:
    return game.running_since is not None and game.last_seen > realtime.now() + SKEW_MS


def stop_time(game: Game, at: int) -> None:
    game.elapsed, game.running_since = game.time_at(at), None


def pause(act: Act, why: str) -> str:
    if act.ticking:
        act.clock.change(status=Clock.Status.PAUSED)
        why += " The game was paused."
    with notices.for_good():
        notices.announce(act, audiences.PUBLIC, "Everyone", why)
    return why


def come_back(act: Act, since: int) -> str:
    if act.phase.ticks and not vitals.cannot_save and not any(deadlines.pending(act)):
        return "The server was away. Nobody was against the clock, so play goes on."
    what = "couldn't save" if vitals.cannot_save else "was away"
    minutes, seconds = divmod((act.real_time - since) // 1000, 60)
    lasting = f" for {minutes}:{seconds:02}" if 0 <= minutes < 600 else ""
    return pause(act, f"The server {what}{lasting}. Nothing that it accepted is lost.")


def carry_on() -> str:
    # Every countdown is drawn as a real time, and those have all just moved.
    recording.current().topics.add(recording.topic(Clock))
    return "The computer's clock was set back. The game's carried on as it was."


def beat() -> list[str]:
    """Show that the server is alive. Returns the games whose time must first be put right."""
    # Dates fall due whether or not the server is up, so those games have no heartbeat.
    in_halls = [name for name, rules in all_systems().items() if not rules.time_zone]
    running = Game.objects.filter(system__in=in_halls).exclude(running_since=None)
    now = realtime.now()
    games = list(running)
    astray = [game.pk for game in games if vitals.was_away(game) or was_set_back(game)]
    if len(astray) < len(games):
        running.exclude(pk__in=astray).update(heartbeat=now)
    return astray
