"""Who is at a table whose host may play too, and where to sit down."""

from django.urls import reverse

from megagame.core.access import hall, passes
from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.core.models import Clock, Pass


@shared
def places(look: Look) -> list[Data]:
    look.watch(Pass)
    return [
        {
            "id": seat.pk,
            "code": seat.code,
            "name": seat.name,
            "team": seat.team and seat.team.name,
            "colour": seat.colour,
            "bot": seat.bot,
            "taken": bool(each.taken_by),
        }
        for each in passes.of_game(look.game.pk)
        if not (seat := each.seat).is_control
    ]


def _table(look: Look) -> Data:
    path, place = reverse("table", args=[look.game.pk]), hall.place(look.game.pk)
    return {
        "game": look.game.pk,
        "places": places(look),
        "path": path,
        "url": place.url + path,
        "only_here": place.only_here,
    }


@panel("core/lobby", EVERYONE, Per.SEAT)
def lobby(look: Look) -> Data:
    if look.clock.status != Clock.Status.WAITING:
        return {}
    return _table(look) | {
        "me": look.viewer.seat_id,
        "is_host": look.viewer.is_control,
        "playing": [each for each in places(look) if each["taken"] or each["bot"]],
    }


@panel("core/table_seats")
def table_seats(look: Look) -> Data:
    return _table(look) | {"status": look.clock.status}
