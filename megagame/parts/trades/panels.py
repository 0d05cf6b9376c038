from django.db.models import Q, QuerySet

from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.paging import paged
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.core.models import GameRow
from megagame.parts.roster.purses import to_spend
from megagame.parts.trades import bundles
from megagame.parts.trades.commands import State, partners
from megagame.parts.trades.models import Offer
from megagame.parts.trades.terms import Terms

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
        "give": bundles.in_words(look.scene, offer.gives if mine else offer.wants),
        "get": bundles.in_words(look.scene, offer.wants if mine else offer.gives),
        "takes_things": not mine and bool(offer.wants["things"]),
        "note": offer.note,
        "state": offer.state,
    }


@panel("parts/trades/offers", EVERYONE, Per.SEAT)
def offers(look: Look) -> Data:
    standing, closed = _latest(look, look.viewer.seat_id)
    recent = [each for each in closed[:MOST_CLOSED] if each.turn >= look.clock.turn]
    to_me_first = sorted(standing, key=lambda each: each.maker_id == look.viewer.seat_id)
    return {
        "offers": [_shown(look, each) for each in (*to_me_first, *recent)],
        "older": len(closed) > len(recent),
    }


@panel("parts/trades/old_offers", EVERYONE, Per.SEAT)
def old_offers(look: Look) -> Data:
    closed, pages = paged(look, _involving(look.viewer.seat_id).exclude(state=State.OPEN))
    return {"offers": [_shown(look, each) for each in closed], "pages": pages}


def _thing(look: Look, thing: GameRow) -> Data:
    goods = Terms.of(look).goods
    return {"id": thing.pk, "name": goods.name_of(thing), "says": goods.says(thing)}


@panel("parts/trades/accepting", EVERYONE, Per.SEAT)
def accepting(look: Look) -> Data:
    """Which of this seat's own things an offer would take."""
    asked = _involving(look.viewer.seat_id).filter(taker=look.viewer.seat_id)
    if (offer := asked.filter(pk=look.query.get("offer")).first()) is None:
        return {}
    choices = bundles.choices(look.scene, look.seat, offer.wants)
    going, lacking = bundles.gather(look.scene, look.seat, offer.wants, exact=False)
    open_to_choice = [thing for each in choices for thing in each.options]
    return {
        "offer": _shown(look, offer),
        "lacking": lacking,
        "going": [_thing(look, each) for each in going if each not in open_to_choice],
        "choices": [
            {"name": name, "number": number, "options": [_thing(look, each) for each in options]}
            for name, number, options in choices
        ],
        "just_one": sum(each.number for each in choices) == 1,
    }


@panel("parts/trades/trading", EVERYONE, Per.SEAT)
def trading(look: Look) -> Data:
    """What this seat could offer, and ask for."""
    seat, terms = look.seat, Terms.of(look)
    have = to_spend(look.scene, seat)
    others = partners(seat).select_related("team")
    return {
        "partners": [
            {"id": each.pk, "name": each.name, "role": each.role}
            | {"kind": each.team.name if each.team else ""}
            for each in others
        ],
        "mine": [
            _thing(look, each) | terms.goods.facts(each) for each in terms.goods.held_by(seat)
        ],
        "points": [
            {
                "label": each.label,
                "have": each.shown(max(0, have.get(each.name, 0))),
                "decimals": each.decimals,
            }
            for each in terms.points
        ],
        "points_label": terms.points_label,
        "money": terms.currency and {"name": terms.currency.name, "label": terms.currency.label},
        "condition": {"name": terms.condition_field, "label": terms.condition},
        "catalogue": [
            {"group": group, "things": [{"id": pk, "name": name} for pk, name in things.items()]}
            for group, things in terms.goods.catalogue(look.scene).items()
        ],
    }
