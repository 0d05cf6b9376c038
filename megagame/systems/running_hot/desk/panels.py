from collections.abc import Iterable

from django.db.models import Q

from megagame.core.audiences import EVERYONE, Per
from megagame.core.panel import Data, Look, panel, shared
from megagame.systems.running_hot.models import Desk, Request
from megagame.world import cards
from megagame.world.roles import RUNNING_ROLES
from megagame.world.trackers import CREDITS, SKILLS
from runs import equipment
from runs.commands.control import GIVABLE


def _shown(requests: Iterable[Request]) -> list[Data]:
    return [
        {
            "id": each.pk,
            "name": each.seat.name,
            "colour": each.seat.colour,
            "runs": each.seat.role in RUNNING_ROLES,
            "desk": Desk(each.desk).label,
            "messages": each.messages,
            "answered": each.messages[-1]["by"] != each.seat.name,
            "open": each.open,
            "claimed_by": each.claimed_by.name if each.claimed_by else None,
            "claimed_by_id": each.claimed_by_id,
            "roll": each.roll is not None,
            "asked_at": each.asked_at,
        }
        for each in requests
    ]


@shared
def _current(look: Look, turn: int) -> list[Request]:
    look.watch(Request)
    current = Request.objects.filter(Q(open=True) | Q(turn__gte=turn), game=look.game)
    return list(current.select_related("seat__team", "claimed_by"))


@panel("running_hot/requests", EVERYONE, Per.SEAT)
def requests(look: Look) -> Data:
    look.follow(Request, look.viewer.seat_id)
    current = _current(look.aside(), look.clock.turn)
    mine = [each for each in current if each.seat_id == look.viewer.seat_id]
    return {"requests": _shown(reversed(mine))}


@panel("running_hot/asking", EVERYONE)
def asking(look: Look) -> Data:
    return {"desks": [{"id": value, "name": label} for value, label in Desk.choices]}


@panel("running_hot/queue")
def queue(look: Look) -> Data:
    """Every desk's requests, the oldest first."""
    return {"requests": _shown(each for each in _current(look, look.clock.turn) if each.open)}


@panel("running_hot/request", per=Per.SEAT)
def request(look: Look) -> Data:
    asked = _shown(Request.objects.filter(game=look.game, pk=look.query.get("request")))
    return {
        "request": asked[0] if asked else None,
        "me": look.viewer.seat_id,
        "trackers": [
            {"id": t.name, "name": t.label} for t in look.scene.system.trackers if t != CREDITS
        ],
        "skills": [{"id": each.name, "name": each.label} for each in SKILLS],
        "cards": list(
            cards.catalogue(look.scene, *GIVABLE)
            .order_by("kind", "name")
            .values("id", "name", "kind")
        ),
        "categories": [
            {"id": each.value, "name": each.replace("_", " ").capitalize()}
            for each in equipment.Category
        ],
    }
