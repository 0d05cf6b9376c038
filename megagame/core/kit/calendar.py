"""Deadlines that are dates, in the time zone of a game that is played over months."""

from datetime import date, datetime, time, tzinfo

from megagame.core.kit.scene import Scene

DAY_MS = 24 * 3600 * 1000
LAST_MINUTE = time(23, 59)


def zone(scene: Scene) -> tzinfo:
    assert scene.system.time_zone, "Only a game on the calendar has dates."
    return scene.system.time_zone(scene)


def local(scene: Scene, real_time: int) -> datetime:
    return datetime.fromtimestamp(real_time / 1000, zone(scene))


def today(scene: Scene) -> date:
    return local(scene, scene.real_time).date()


def end_of(scene: Scene, day: date) -> datetime:
    return datetime.combine(day, LAST_MINUTE, zone(scene))


def game_time(scene: Scene, moment: datetime) -> int:
    return scene.now + round(moment.timestamp() * 1000) - scene.real_time


def deadline(scene: Scene) -> datetime | None:
    """This phase's. While the clock is paused, that moves back."""
    ends_at = scene.clock.ends_at
    return None if ends_at is None else local(scene, scene.real_time + ends_at - scene.now)


def said(moment: datetime) -> str:
    return f"{moment:%a} {moment.day} {moment:%b, %H:%M %Z}"
