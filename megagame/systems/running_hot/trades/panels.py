from django.db.models import Q, QuerySet

from megagame.core import ledger
from megagame.core.audiences import EVERYONE, Per
from megagame.core.paging import paged
from megagame.core.panel import Data, Look, panel, shared
from megagame.systems.running_hot.models import Offer
from megagame.systems.running_hot.trades import goods
from megagame.systems.running_hot.trades.commands import State, partners
from megagame.world.models import Copy
from megagame.world.roles import RUNNERS
from megagame.world.trackers import POINTS
from research.technologies import COPIES
from runs.models import Member, Run, Status

# How many of a turn's closed offers stay on a seat's page.
MOST_CLOSED = 5


def _involving(seat_id: str | None) -> QuerySet[Offer]:
    theirs = Offer.objects.filter(Q(maker=seat_id) | Q(taker=seat_id))
    return theirs.select_related("maker", "taker")


@shared
def _latest(look: Look, seat_id: str | None) -> tuple[list[Offer], list[Offer]]:
    """The open ones, and one more of the closed than is ever shown."""
    look.follow(Offer, seat_id)
    theirs = _involving(seat_id)
    closed = theirs.exclude(state=State.OPEN)[: MOST_CLOSED + 1]
    return list(theirs.filter(state=State.OPEN)), list(closed)


def _shown(look: Look, offer: Offer) -> Data:
    mine = offer.maker_id == look.viewer.seat_id
    return {
        "id": offer.pk,
        "mine": mine,
        "other": (offer.taker if mine else offer.maker).name,
        "give": goods.in_words(look.scene, offer.gives if mine else offer.wants),
        "get": goods.in_words(look.scene, offer.wants if mine else offer.gives),
        "takes_things": not mine and bool(offer.wants["things"]),
        "note": offer.note,
        "state": offer.state,
    }


@panel("running_hot/offers", EVERYONE, Per.SEAT)
def offers(look: Look) -> Data:
    standing, closed = _latest(look, look.viewer.seat_id)
    recent = [each for each in closed[:MOST_CLOSED] if each.turn >= look.clock.turn]
    to_me_first = sorted(standing, key=lambda each: each.maker_id == look.viewer.seat_id)
    return {
        "offers": [_shown(look, each) for each in (*to_me_first, *recent)],
        "older": len(closed) > len(recent),
    }


@panel("running_hot/old_offers", EVERYONE, Per.SEAT)
def old_offers(look: Look) -> Data:
    closed, pages = paged(look, _involving(look.viewer.seat_id).exclude(state=State.OPEN))
    return {"offers": [_shown(look, each) for each in closed], "pages": pages}


def _thing(thing: goods.Thing) -> Data:
    return {"id": thing.pk, "name": goods.name_of(thing), "says": goods.says(thing)}


@panel("running_hot/accepting", EVERYONE, Per.SEAT)
def accepting(look: Look) -> Data:
    """Which of this seat's own things an offer would take."""
    asked = _involving(look.viewer.seat_id).filter(taker=look.viewer.seat_id)
    if (offer := asked.filter(pk=look.query.get("offer")).first()) is None:
        return {}
    choices = goods.choices(look.seat, offer.wants)
    going, lacking = goods.gather(look.seat, offer.wants, exact=False)
    open_to_choice = [thing for each in choices for thing in each.options]
    return {
        "offer": _shown(look, offer),
        "lacking": lacking,
        "going": [_thing(each) for each in going if each not in open_to_choice],
        "choices": [
            {"name": name, "number": number, "options": [_thing(each) for each in options]}
            for name, number, options in choices
        ],
        "just_one": sum(each.number for each in choices) == 1,
    }


@panel("running_hot/trading", EVERYONE, Per.SEAT)
def trading(look: Look) -> Data:
    """What this seat could offer, and ask for."""
    seat = look.seat
    have = ledger.values([seat.purse_id])[seat.purse_id or ""]
    others = partners(seat).select_related("team")
    return {
        "partners": [
            {"id": each.pk, "name": each.name, "role": each.role}
            | {"kind": each.team.name if each.team else ""}
            for each in others
        ],
        "mine": [
            _thing(each) | {"technology": isinstance(each, Copy) and each.form in COPIES}
            for each in goods.held_by(seat)
        ],
        "points": [{"label": each.label, "have": have[each.name]} for each in POINTS],
        "catalogue": [
            {"group": group, "things": [{"id": pk, "name": name} for pk, name in things.items()]}
            for group, things in goods.catalogue(look.scene).items()
        ],
    }


@panel("running_hot/take", RUNNERS, Per.SEAT)
def take(look: Look) -> Data:
    """The last run that this runner led, until they have shared out what it made."""
    look.follow(Run, look.seat.pk)
    run = Run.objects.filter(
        leader=look.seat, status=Status.OVER, won=True, split=False, turn=look.clock.turn
    ).first()
    if run is None:
        return {}
    crew = run.members.select_related("seat")
    share = run.haul // max(1, sum(each.state == Member.State.IN for each in crew))
    return {
        "run": run.pk,
        "haul": run.haul,
        "crew": [
            {"name": each.seat.name, "share": share if each.state == Member.State.IN else 0}
            for each in crew
            if each.seat != look.seat
        ],
    }
