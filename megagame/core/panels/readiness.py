"""What needs Control's attention now."""

from collections.abc import Iterator

from django.conf import settings

from megagame.core import vitals
from megagame.core.access import hall, listening, passes
from megagame.core.kit.panel import Data, Look, panel
from megagame.core.kit.panel import seats as all_seats
from megagame.core.kit.scene import Scene
from megagame.core.kit.system import Concern
from megagame.core.kit.words import count
from megagame.core.models import Guild, Pass, Pulse, Webhook
from megagame.core.panels.devices import presence

SILENT_AFTER_MS = 60_000
LATE_MS = 10_000
LOW_DISK_MB = 100
PARTS = {
    "redis": "Redis isn't answering. Play goes on, and pages may be a moment slower.",
    "worker": "The Celery worker isn't running. The web server is keeping the clock itself.",
}


def _server(scene: Scene) -> Iterator[Concern]:
    pulses = dict(Pulse.objects.values_list("name", "at"))
    for name, text in PARTS.items() if settings.REDIS_URL else ():
        if pulses.get(name, 0) < scene.real_time - LATE_MS:
            yield Concern(name, text, grave=True)
    if (free := vitals.free_space() // 2**20) < LOW_DISK_MB:
        text = f"The server's disk has only {free} MB free. Play stops if it fills."
        yield Concern("disk", text, grave=True)
    if Pulse.BACKUP_FAILED in pulses:
        yield Concern(
            "backup", "A backup couldn't be written. Check the disk, and download one.", grave=True
        )
    if webhook := Webhook.objects.filter(game=scene.game).exclude(trouble="").first():
        yield Concern("discord", webhook.trouble)
    built = Guild.objects.filter(game=scene.game).exclude(aim=Guild.Aim.PREVIEW)
    for report in built.values_list("report", flat=True):
        if troubles := [*report.get("stops", ()), *report.get("troubles", ())]:
            yield Concern("guild", f"Discord: {troubles[0]}")


def _silent(look: Look) -> Iterator[Concern]:
    scene = look.scene
    # In a campaign nobody is expected to be there, and at a table a phone may be shared.
    if scene.clock.status == "finished" or scene.system.time_zone or scene.system.host_plays:
        return
    since = scene.real_time - SILENT_AFTER_MS
    cast = all_seats(look)
    away = (cast[pk] for pk, each in presence(look).items() if (each.connected_until or 0) < since)
    seats = [each for each in away if not (each.is_control or each.bot)]
    if seats:
        yield Concern("silent", f"{count(len(seats), 'seat')} not connected", seats)


def _address(scene: Scene) -> Iterator[Concern]:
    place, server = hall.place(scene.game.pk), listening.current()
    if place.only_here:
        if server and not place.fixed and not hall.is_loopback(server.host):
            text = "This computer is on no network that phones can use. Join the hall’s Wi-Fi."
            yield Concern("address", text, grave=True)
        return
    if place.lost:
        text = f"This computer no longer has {place.lost}, so players are sent to {place.url}."
        yield Concern("address", f"{text} Check it under Game.", grave=True)
    if stale := passes.printed_for_another(scene.game.pk, place.url):
        text = (
            f"{count(len(stale), 'badge')} printed for {stale[0].printed_for} won’t scan. "
            f"Print again, or have players type their codes at {place.url}."
        )
        yield Concern("badges", text, [each.seat for each in stale], grave=True)


@panel("core/concerns")
def concerns(look: Look) -> Data:
    # Much of it depends on the time, so it is built at each roll call of who is connected.
    look.watch(Pass)
    scene = look.scene
    return {
        "concerns": [
            {
                "key": each.key,
                "text": each.text,
                "names": [seat.name for seat in each.seats],
                "nudge": each.nudge,
                "grave": each.grave,
            }
            for each in (*_server(scene), *_address(scene), *scene.concerns(), *_silent(look))
        ]
    }
