from collections.abc import Callable
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.text import Truncator

from megagame.core.kit.clock import ends_the_turn
from megagame.core.kit.command import command
from megagame.core.kit.errors import Malformed, Refused
from megagame.core.kit.fields import (
    Amount,
    Field,
    Flag,
    Ids,
    Pick,
    Text,
    Whole,
    Wholes,
    public,
    scoped,
)
from megagame.core.kit.notices import notify
from megagame.core.kit.paging import Current
from megagame.core.kit.scene import Act
from megagame.core.kit.words import listed
from megagame.core.models import GameRow, Seat
from megagame.parts.roster.purses import has_purse
from megagame.parts.trades import bundles
from megagame.parts.trades.models import Offer
from megagame.parts.trades.terms import Terms

State = Offer.State
MOST_OPEN, MOST_THINGS = 10, 20


def partners(seat: Seat) -> QuerySet[Seat]:
    return Seat.objects.filter(game=seat.game_id).exclude(Q(purse=None) | Q(purse=seat.purse_id))


def _held(act: Act) -> dict[str, str]:
    goods = Terms.of(act).goods
    return {each.pk: goods.name_of(each) for each in goods.held_by(act.player)}


def _askable(act: Act) -> dict[str, str]:
    groups = Terms.of(act).goods.catalogue(act).values()
    return {pk: name for group in groups for pk, name in group.items()}


def offer_fields(terms: Terms) -> dict[str, Field]:
    labels, fields = [each.label for each in terms.points], dict[str, Field]()
    for side, among in (("give", _held), ("want", _askable)):
        if terms.currency:
            fields[f"{side}_{terms.currency.name}"] = Whole(default=0)
        if labels:
            fields[f"{side}_points"] = Wholes(
                len(labels), lambda act: labels, optional=True, child=Amount()
            )
        fields[side] = Ids(MOST_THINGS, among, optional=True)
    if terms.condition:
        fields[terms.condition_field] = Flag(default=False)
    return fields | {"note": Text(optional=True)}


def _bundle(act: Act, side: str, fields: dict[str, Any], known: dict[str, str]) -> bundles.Bundle:
    terms, things = Terms.of(act), fields[side]
    if not set(things) <= known.keys():
        raise Malformed("One of those things isn't among your choices.")
    amounts = [*zip(terms.points, fields.get(f"{side}_points", ()), strict=False)]
    if terms.currency:
        amounts.insert(0, (terms.currency, fields[f"{side}_{terms.currency.name}"]))
    return bundles.Bundle(
        amounts={tracker.name: tracker.units(n) for tracker, n in amounts if n},
        things=things,
        names=[known[pk] for pk in things],
        strong=bool(side == "want" and things and fields.get(terms.condition_field)),
    )


@command("trade.offer", who=has_purse, to=Pick(public(lambda act: partners(act.player))))
def offer(act: Act, to: Seat, note: str, **fields: Any) -> str:
    """Offer a swap. The `trading` lookup lists the things' ids, and the points in their order."""
    gives = _bundle(act, "give", fields, _held(act))
    wants = _bundle(act, "want", fields, _askable(act))
    if not any(each["amounts"] or each["things"] for each in (gives, wants)):
        raise Refused("Offer something, or ask for something.")
    if lacking := bundles.gather(act, act.player, gives, exact=True)[1]:
        raise Refused(f"You don't have {listed(lacking)}.")
    if Offer.objects.filter(maker=act.player, state=State.OPEN).count() >= MOST_OPEN:
        raise Refused(f"You have {MOST_OPEN} offers out. Withdraw one first.")
    when = {"turn": act.clock.turn, "order": act.entry.number}
    made = Offer.objects.create(
        game=act.game, maker=act.player, taker=to, gives=gives, wants=wants, note=note, **when
    )
    link = f"{Terms.of(act).tab}/offer-{made.pk}"
    notify(act, to, f"{act.player} offers {_in_brief(act, made)}.", link)
    return f"{act.player} offered {to} {_terms(act, made)}."


def _terms(act: Act, offer: Offer) -> str:
    return f"{bundles.in_words(act, offer.gives)} for {bundles.in_words(act, offer.wants)}"


def _in_brief(act: Act, offer: Offer) -> str:
    """Each side is cut short by itself, so that a long one can't hide the price."""
    sides = (bundles.in_words(act, each) for each in (offer.gives, offer.wants))
    return " for ".join(Truncator(each).chars(80) for each in sides)


@scoped
def received(act: Act) -> QuerySet[Offer]:
    return Offer.objects.filter(taker=act.seat, turn__gte=act.clock.turn - 1)


@scoped
def ours(act: Act) -> QuerySet[Offer]:
    return received(act) | Offer.objects.filter(maker=act.seat, turn__gte=act.clock.turn - 1)


def _any_open(offers: Callable[[Act], QuerySet[Offer]]) -> Callable[[Act], bool]:
    return lambda act: offers(act).filter(state=State.OPEN).exists()


def _check_open(offer: Offer) -> None:
    if offer.state == State.LAPSED:
        raise Refused("That offer has lapsed.")
    if offer.state != State.OPEN:
        raise Refused(f"That offer has been {offer.state}.")


def _close(act: Act, offer: Offer, state: str) -> None:
    offer.change(state=state, turn=act.clock.turn, order=act.entry.number)
    fate = state if state == State.LAPSED else f"was {state}"
    text = f"{offer} {fate}: {_in_brief(act, offer)}."
    notify(act, [offer.maker, offer.taker], text, "lookup/old_offers/")


def _alternatives(act: Act, offer: Offer) -> dict[str, str]:
    goods, choices = Terms.of(act).goods, bundles.choices(act, offer.taker, offer.wants)
    things = (each for choice in choices for each in choice.options)
    return {each.pk: f"{goods.name_of(each)} {goods.says(each)}".strip() for each in things}


def _kept_back(act: Act, offer: Offer, chosen: list[str]) -> list[GameRow]:
    """Where several things would do, their owner says which goes."""
    kept = []
    for name, number, options in bundles.choices(act, offer.taker, offer.wants):
        left = [each for each in options if each.pk not in chosen]
        if len(options) - len(left) != number:
            raise Refused(f"They ask for {name}. Choose {number} of your {len(options)} to give.")
        kept += left
    return kept


@command(
    "trade.accept",
    who=has_purse,
    offered=_any_open(received),
    offer=Current(received, state=State.OPEN),
    give=Ids(MOST_THINGS, _alternatives, of="offer", optional=True),
)
def accept(act: Act, offer: Offer, give: list[str]) -> str:
    """Make the swap: all of it, or none. The `accepting` lookup lists the choices for `give`."""
    _check_open(offer)
    kept = _kept_back(act, offer, give)
    wanted, lacking = bundles.gather(act, offer.taker, offer.wants, exact=False, kept=kept)
    if lacking:
        raise Refused(f"You don't have {listed(lacking)} to hand.")
    if not set(give) <= {each.pk for each in wanted}:
        raise Refused("What you chose to give is no longer to hand, or wasn't asked for.")
    given, lacking = bundles.gather(act, offer.maker, offer.gives, exact=True)
    why_not, things = Terms.of(act).goods.why_not, [*given, *wanted]
    # One answer for both, since the reason may be the maker's secret.
    if lacking or why_not(offer.maker, things):
        raise Refused(f"{offer.maker} can't make good on that offer now.")
    if reason := why_not(offer.taker, things):
        raise Refused(reason)
    bundles.hand_over(act, offer.gives["amounts"], given, offer.maker, offer.taker)
    bundles.hand_over(act, offer.wants["amounts"], wanted, offer.taker, offer.maker)
    _close(act, offer, State.ACCEPTED)
    return f"{offer.taker} accepted {offer.maker}’s {_terms(act, offer)}."


@command(
    "trade.cancel", who=has_purse, offered=_any_open(ours), offer=Current(ours, state=State.OPEN)
)
def cancel(act: Act, offer: Offer) -> str:
    """Turn an offer down, or withdraw your own."""
    _check_open(offer)
    _close(act, offer, State.WITHDRAWN if offer.maker == act.seat else State.DECLINED)
    return f"{offer} was {offer.state}."


def lapse(act: Act) -> None:
    """Offers to trade that were made before this turn lapse."""
    if not (Terms.of(act).lapses or ends_the_turn(act)):
        return
    stale = Offer.objects.filter(game=act.game, state=State.OPEN, turn__lt=act.clock.turn)
    for each in stale.select_related("maker", "taker"):
        _close(act, each, State.LAPSED)
