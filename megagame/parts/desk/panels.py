from collections.abc import Iterable

from django.db.models import QuerySet

from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.fields import has_decimals
from megagame.core.kit.paging import paged
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.parts import cards
from megagame.parts.desk.models import Request
from megagame.parts.desk.terms import Terms
from megagame.parts.roster.purses import numbers_of

# How many of a turn's answered requests stay on a seat's page.
MOST_ANSWERED = 3


def _shown(look: Look, requests: Iterable[Request]) -> list[Data]:
    terms = Terms.of(look)
    return [
        {
            "id": each.pk,
            "name": each.seat.name,
            "colour": each.seat.colour,
            "skilled": terms.has_skills(each.seat),
            "desk": terms.all_desks[each.desk],
            "messages": each.messages,
            "dice_template": terms.rolling and terms.rolling.template,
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


def _label(category: str) -> str:
    return category.replace("_", " ").capitalize()


def _asked(look: Look, **lookups: object) -> QuerySet[Request]:
    asked = Request.objects.filter(game=look.game, **lookups)
    return asked.select_related("seat__team", "claimed_by")


@shared
def _latest(look: Look, seat_id: str | None) -> tuple[list[Request], list[Request]]:
    """The open ones, and one more of the answered than is ever shown."""
    look.follow(Request, seat_id)
    theirs = _asked(look, seat=seat_id).reverse()
    return list(theirs.filter(open=True)), list(theirs.filter(open=False)[: MOST_ANSWERED + 1])


@panel("parts/desk/requests", EVERYONE, Per.SEAT)
def requests(look: Look) -> Data:
    waiting, answered = _latest(look, look.viewer.seat_id)
    recent = [each for each in answered[:MOST_ANSWERED] if each.turn >= look.clock.turn]
    return {"requests": _shown(look, [*waiting, *recent]), "older": len(answered) > len(recent)}


@panel("parts/desk/old_requests", EVERYONE, Per.SEAT)
def old_requests(look: Look) -> Data:
    answered, pages = paged(look, _asked(look, seat=look.viewer.seat_id, open=False).reverse())
    return {"requests": _shown(look, answered), "pages": pages}


@panel("parts/desk/one_request", EVERYONE, Per.SEAT)
def one_request(look: Look) -> Data:
    """Where a notice leads, in any later turn."""
    return {
        "requests": _shown(
            look, _asked(look, seat=look.viewer.seat_id, pk=look.query.get("request"))
        )
    }


@panel("parts/desk/asking", EVERYONE)
def asking(look: Look) -> Data:
    return {
        "desks": [{"id": value, "name": label} for value, label in Terms.of(look).all_desks.items()]
    }


@panel("parts/desk/queue")
def queue(look: Look) -> Data:
    """Every desk's requests, the oldest first."""
    look.watch(Request)
    return {"requests": _shown(look, _asked(look, open=True))}


@panel("parts/desk/request", per=Per.SEAT)
def request(look: Look) -> Data:
    if (asked := _asked(look, pk=look.query.get("request")).first()) is None:
        return {"request": None}
    terms, numbers = Terms.of(look), numbers_of(asked.seat, world=True)
    money, paying = terms.currency, {}
    if money:
        held = numbers[money.name]
        paying = {
            "money": {"name": money.name, "label": money.label, "held": money.counted(held.value)},
            "purse": held.holder.name,
        }
    return {
        "request": _shown(look, [asked])[0],
        **paying,
        "decimals": has_decimals(look.scene),
        "sides": terms.rolling and terms.rolling.sides,
        "me": look.viewer.seat_id,
        "trackers": [
            {"id": t.name, "name": t.label, "kind": f"{number.holder} has {t.said(number.value)}"}
            for t in look.scene.system.trackers
            if t != money and (number := numbers.get(t.name))
        ],
        "skills": [{"id": each.name, "name": each.label} for each in terms.skills],
        "cards": list(
            cards.catalogue(look.scene, *terms.gives)
            .order_by("kind", "name")
            .values("id", "name", "kind")
        ),
        "usual_category": terms.inventing and _label(terms.inventing.usual),
        "categories": [{"id": each, "name": _label(each)} for each in terms.categories],
    }
