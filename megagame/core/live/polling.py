"""`/panels/`: what the socket would have sent, for a page that can't have one."""

import logging
import threading
from zlib import crc32

from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from megagame.core import realtime
from megagame.core.live import screens, wire
from megagame.core.live.renderer import Renderer
from megagame.core.live.screens import Screen
from megagame.core.models import Clock, Pass
from megagame.core.models.recording import topic
from megagame.core.vitals import vitals

logger = logging.getLogger(__name__)

ROLL_CALL_MS = 2000
# Pages ask every two seconds, and may only just have missed a roll call.
CONNECTED_FOR_MS = 8000
FORGET_AFTER_MS = 60_000


class Askers:
    """A game's askers share a renderer, as its sockets do, and one write says who is here."""

    def __init__(self, game_id: str) -> None:
        self._renderer = Renderer(game_id)
        self._lock = threading.Lock()
        self._came: set[str | None] = set()
        self._cannot_save = vitals.cannot_save
        self.called_at = 0

    def serve(self, screen: Screen) -> dict[str, str] | None:
        with self._lock:
            self._came.add(screen.pass_id)
            due = abs(realtime.now() - self.called_at) >= ROLL_CALL_MS
            if due:
                self.called_at, came, self._came = realtime.now(), self._came, set()
        # Outside the lock: waiting for a writer must hold up no other page.
        if due:
            _mark_connected(came - {None})
        with self._lock:
            changed = [topic(Pass)] if due else []
            if self._cannot_save != vitals.cannot_save:
                self._cannot_save = vitals.cannot_save
                changed.append(topic(Clock))
            return self._renderer.refresh([screen], changed).get(screen)


def _mark_connected(pass_ids: set[str | None]) -> None:
    try:
        Pass.objects.filter(pk__in=pass_ids).update(
            connected_until=realtime.now() + CONNECTED_FOR_MS
        )
    except DatabaseError as error:
        logger.warning("Who is connected couldn't be noted: %s", error)


_askers: dict[str, Askers] = {}


def _askers_of(game_id: str) -> Askers:
    for other, askers in list(_askers.items()):
        if 0 < askers.called_at < realtime.now() - FORGET_AFTER_MS:
            _askers.pop(other, None)
    return _askers.setdefault(game_id, Askers(game_id))


@require_safe
def panels(request: HttpRequest) -> JsonResponse:
    """The page sends back `have` from its last answer, so any process can tell what it lacks."""
    found = screens.asked_for(request)
    if found is None or (drawn := _askers_of(found[0]).serve(found[1])) is None:
        return JsonResponse({"detail": "This device doesn't hold that seat."}, status=403)
    had = request.GET.get("have", "").split(".")
    sums = {name: f"{crc32(f'{name} {html}'.encode()):x}" for name, html in drawn.items()}
    changed = {name: html for name, html in drawn.items() if sums[name] not in had}
    return JsonResponse(
        {"now": realtime.now(), "have": ".".join(sums.values()), "html": wire.whole(changed)}
    )
