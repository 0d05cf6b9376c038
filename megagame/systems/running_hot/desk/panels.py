from collections.abc import Iterable

from django.db.models import QuerySet

from megagame.core.audiences import EVERYONE, Per
from megagame.core.paging import paged
from megagame.core.panel import Data, Look, panel, shared
from megagame.systems.running_hot.desk import gifts
from megagame.systems.running_hot.models import Desk, Request
from megagame.world import cards
from megagame.world.roles import RUNNING_ROLES
from megagame.world.trackers import CREDITS, SKILLS
from runs import equipment
from runs.commands.control import GIVABLE

# How many of a turn's answered requests stay on a seat's page.
MOST_ANSWERED = 3


def _shown(requests: Iterable[Request]) -> list[Data]:
    return [
        {
            "id": each.pk,
            "name": each.seat.name,
            "colour": each.seat.colour,
            "runs": each.seat.role in RUNNING_ROLES,
            "desk": Desk(each.desk).label,
            "messages": each.messages,
            "answered": not each.open or each.with_player,
            "withdrawn": each.withdrawn,
            "rolled": each.rolled,
            "open": each.open,
            "claimed_by": each.claimed_by.name if each.claimed_by else None,
            "claimed_by_id": each.claimed_by_id,
            "roll": each.roll is not None,
            "asked_at": each.asked_at,
        }
        for each in requests
    ]


def _asked(look: Look, **lookups: object) -> QuerySet[Request]:
    asked = Request.objects.filter(game=look.game, **lookups)
    return asked.select_related("seat__team", "claimed_by")


@shared
def _latest(look: Look, seat_id: str | None) -> tuple[list[Request], list[Request]]:
    """The open ones, and one more of the answered than is ever shown."""
    look.follow(Request, seat_id)
    theirs = _asked(look, seat=seat_id).reverse()
    return list(theirs.filter(open=True)), list(theirs.filter(open=False)[: MOST_ANSWERED + 1])


@panel("running_hot/requests", EVERYONE, Per.SEAT)
def requests(look: Look) -> Data:
    waiting, answered = _latest(look, look.viewer.seat_id)
    recent = [each for each in answered[:MOST_ANSWERED] if each.turn >= look.clock.turn]
    return {"requests": _shown([*waiting, *recent]), "older": len(answered) > len(recent)}


@panel("running_hot/old_requests", EVERYONE, Per.SEAT)
def old_requests(look: Look) -> Data:
    answered, pages = paged(look, _asked(look, seat=look.viewer.seat_id, open=False).reverse())
    return {"requests": _shown(answered), "pages": pages}


@panel("running_hot/one_request", EVERYONE, Per.SEAT)
def one_request(look: Look) -> Data:
    """Where a notice leads, in any later turn."""
    return {
        "requests": _shown(_asked(look, seat=look.viewer.seat_id, pk=look.query.get("request")))
    }


@panel("running_hot/asking", EVERYONE)
def asking(look: Look) -> Data:
    return {"desks": [{"id": value, "name": label} for value, label in Desk.choices]}


@panel("running_hot/queue")
def queue(look: Look) -> Data:
    """Every desk's requests, the oldest first."""
    look.watch(Request)
    return {"requests": _shown(_asked(look, open=True))}


@panel("running_hot/request", per=Per.SEAT)
def request(look: Look) -> Data:
    if (asked := _asked(look, pk=look.query.get("request")).first()) is None:
        return {"request": None}
    numbers = gifts.numbers_of(asked.seat)
    return {
        "request": _shown([asked])[0],
        "credits": numbers[CREDITS.name].value,
        "purse": numbers[CREDITS.name].holder.name,
        "me": look.viewer.seat_id,
        "trackers": [
            {"id": t.name, "name": t.label, "kind": f"{number.holder} has {number.value}"}
            for t in look.scene.system.trackers
            if t != CREDITS and (number := numbers.get(t.name))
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
