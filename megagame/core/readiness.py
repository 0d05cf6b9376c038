"""What needs Control's attention now."""

from collections.abc import Iterator

from django.conf import settings

from megagame.core import health, passes, wall
from megagame.core.models import Pulse, Webhook
from megagame.core.scene import Scene
from megagame.core.system import Concern
from megagame.core.web.concerns import CONCERNS
from megagame.core.words import count

SILENT_AFTER_MS = 60_000
LATE_MS = 10_000
LOW_DISK_MB = 100
PARTS = {
    "redis": "Redis isn't answering. Play goes on, and pages may be a moment slower.",
    "worker": "The Celery worker isn't running. The web server is keeping the clock itself.",
}
BACKUP_FAILED = "backup failed"


def beat(name: str) -> None:
    if not Pulse.objects.filter(name=name).update(at=wall.now()):
        Pulse.objects.get_or_create({"at": wall.now()}, name=name)


def _server(scene: Scene) -> Iterator[Concern]:
    pulses = dict(Pulse.objects.values_list("name", "at"))
    for name, text in PARTS.items() if settings.REDIS_URL else ():
        if pulses.get(name, 0) < scene.real_time - LATE_MS:
            yield Concern(name, text, grave=True)
    if (free := health.free_space() // 2**20) < LOW_DISK_MB:
        text = f"The server's disk has only {free} MB free. Play stops if it fills."
        yield Concern("disk", text, grave=True)
    if BACKUP_FAILED in pulses:
        yield Concern(
            "backup", "A backup couldn't be written. Check the disk, and download one.", grave=True
        )
    if webhook := Webhook.objects.filter(game=scene.game).exclude(trouble="").first():
        yield Concern("discord", webhook.trouble)


def _silent(scene: Scene) -> Iterator[Concern]:
    since = scene.real_time - SILENT_AFTER_MS
    seats = [
        each.seat
        for each in passes.of_game(scene.game.pk)
        if (each.connected_until or 0) < since and not (each.seat.is_control or each.seat.bot)
    ]
    if seats:
        yield Concern("silent", f"{count(len(seats), 'seat')} not connected", seats)


def concerns(scene: Scene) -> list[Concern]:
    playing = scene.clock.status in ("running", "paused")
    checks = [
        _server,
        *CONCERNS,
        *(scene.system.concerns if playing else ()),
        *([_silent] if scene.clock.status != "finished" else []),
    ]
    return [each for check in checks for each in check(scene)]
