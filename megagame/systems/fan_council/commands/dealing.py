"""Trades and pacts between factions."""

from typing import Any

from django.db.models import Q, QuerySet

from megagame.core.kit import notices
from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Choice, Pick, scoped
from megagame.core.kit.scene import Act
from megagame.systems.fan_council.commands.giving import faction_of, fields_for, terms_of
from megagame.systems.fan_council.commands.orders import is_player
from megagame.systems.fan_council.models import Faction, Pact
from megagame.systems.fan_council.month import planning
from megagame.systems.fan_council.orders import deals, kinds
from megagame.systems.fan_council.orders.catalogue import PACTS
from megagame.systems.fan_council.play import pacts
from megagame.systems.fan_council.play.world import audience_of
from megagame.systems.fan_council.terms import ORDERS, PLAYERS

LINK = "faction/panel-pacts"
MOST_OFFERS = 30
State = Pact.State


def new_code(act: Act, maker: Faction) -> str:
    made = Pact.objects.filter(maker=maker).count()
    return f"{maker.team.code[:24]}-P{act.clock.turn:03}-{made + 1:04}"


@command("campaign.offer", who=is_player, kind=Choice(lambda act: PACTS), **fields_for(PACTS))
def offer(act: Act, kind: kinds.Kind, **given: Any) -> str:
    """Offer another faction a trade or a pact. The `order` lookup lists each kind's fields."""
    faction, terms = faction_of(act), terms_of(kind, given)
    made = Pact.objects.filter(maker=faction)
    if made.filter(state=State.OFFERED).count() >= MOST_OFFERS:
        raise Refused(f"You have {MOST_OFFERS} offers open. Withdraw some first.")
    books = planning.books_of(act, faction.pk)
    if (taken := kinds.take(books, kind, terms)).why_not:
        raise Refused(taken.why_not)
    other = next(it for it in books.world.factions.values() if it.team.code == terms["faction"])
    text = deals.wording(books.world, kind.name, faction, other, terms)
    if made.filter(state=State.OFFERED, text=text).exists():
        raise Refused("You have already offered that.")
    fields = {"kind": kind.name, "maker": faction, "other": other, "terms": terms, "text": text}
    Pact.objects.create(game=act.game, code=new_code(act, faction), **fields)
    notices.notify(act, audience_of(other), said := f"{faction} offers this: {text}.", LINK)
    return said


@scoped
def own_pacts(act: Act) -> QuerySet[Pact]:
    team = act.viewer.team_id
    ours = Q() if act.overrules else Q(maker__team=team) | Q(other__team=team)
    live = Pact.objects.filter(ours).exclude(state=State.OVER)
    return live.exclude(kind=pacts.DUEL).order_by("code")


@command("campaign.accept", who=is_player, pact=Pick(own_pacts))
def accept(act: Act, pact: Pact) -> str:
    """Accept an offer. A trade is then binding."""
    if pact.state != State.OFFERED or pact.other != faction_of(act):
        raise Refused("That isn't waiting for your answer.")
    if kinds.take(planning.books_of(act, pact.maker_id), PACTS[pact.kind], pact.terms).why_not:
        raise Refused(f"{pact.maker} can no longer offer that.")
    for former in _replaced_by(pact):
        _end(act, former, f"Replaced by a new agreement: {former}.")
    pact.change(state=State.AGREED)
    # Any later in the turn, and there is more income to come before it is paid.
    if act.clock.phase == ORDERS and pact in planning.budget(act, pact.other_id, []).unpaid:
        raise Refused("You can't pay for that.")
    notices.notify(
        act, audience_of(pact.maker), said := f"{pact.other} has accepted: {pact}.", LINK
    )
    return said


def _replaced_by(pact: Pact) -> list[Pact]:
    """A faction has one provider, a command one employer, and two networks one peering."""
    alike = Pact.objects.filter(game=pact.game_id, kind=pact.kind, state=State.AGREED)
    if pact.kind in (pacts.SERVICE, pacts.CONTRACT):
        return list(alike.filter(other=pact.other_id))
    pair = (pact.maker_id, pact.other_id)
    return list(alike.filter(maker__in=pair, other__in=pair)) if pact.kind == pacts.PEERING else []


def _end(act: Act, pact: Pact, said: str) -> None:
    if pact.kind == pacts.SERVICE and pact.state == State.AGREED:
        pact.other.correct(blacked_out=0)
    pact.change(state=State.OVER)
    notices.notify(act, audience_of(pact.maker, pact.other), said, LINK)


@command("campaign.end_pact", who=PLAYERS, pact=Pick(own_pacts))
def end_pact(act: Act, pact: Pact) -> str:
    """Decline or withdraw an offer, or end a pact. Only a GM can call off an agreed trade."""
    if (pact.kind, pact.state) == (pacts.TRADE, State.AGREED) and not act.overrules:
        raise Refused("An agreed trade is binding. Ask the GMs.")
    who = "The GMs have" if act.overrules else f"{faction_of(act)} has"
    _end(
        act,
        pact,
        said := f"{who} {'ended' if pact.state == State.AGREED else 'called off'} this: {pact}.",
    )
    return said
