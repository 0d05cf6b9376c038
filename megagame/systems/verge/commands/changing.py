"""Changing the network in play: by control, by permission, or as a conflict's effect."""

from typing import Any

from django.db.models import QuerySet

from megagame.core.kit import ledger
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Flag, Pick, Text, Whole, public
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count
from megagame.systems.verge import changes, network, rules, table
from megagame.systems.verge.conflicts import Fight
from megagame.systems.verge.models import Ask, Element
from megagame.systems.verge.table import in_play, move


def price() -> Whole:
    """The price that was shown. If it has changed, the move is refused."""
    return Whole(default=None)


@move(
    "create",
    when=[in_play],
    name=Text(80),
    edge=Text(80),
    node=Pick(network.nodes),
    outward=Flag(default=False),
    hostile=Flag(default=False),
)
def create(act: Act, node: Element, **terms: Any) -> str:
    """Bring in a new node, with an edge from it to an old one or, if `outward`, the other way."""
    return changes.propose(act, "create", None, node=node.pk, **terms)


@move(
    "link",
    when=[in_play],
    source=Pick(network.nodes),
    name=Text(80),
    target=Pick(network.nodes),
    hostile=Flag(default=False),
)
def link(act: Act, source: Element, target: Element, **terms: Any) -> str:
    """Draw an edge between two nodes."""
    return changes.propose(act, "link", None, source=source.pk, target=target.pk, **terms)


@move("strengthen", when=[in_play], element=Pick(network.live), by=Whole(1, 50), price=price())
def strengthen(act: Act, element: Element, by: int, price: int | None) -> str:
    """Add surges to a node or an edge."""
    return changes.propose(act, "strengthen", price, element=element.pk, by=by)


@move("weaken", when=[in_play], element=Pick(network.live), by=Whole(1, 50), price=price())
def weaken(act: Act, element: Element, by: int, price: int | None) -> str:
    """Add drains to a node or an edge."""
    return changes.propose(act, "weaken", price, element=element.pk, by=by)


@move("destroy", when=[in_play], node=Pick(network.nodes), price=price())
def destroy(act: Act, node: Element, price: int | None) -> str:
    """Cross out a node and the edges that leave it."""
    return changes.propose(act, "destroy", price, node=node.pk)


def _check_beaten(act: Act, loser: Seat) -> None:
    fight = Fight.now(act)
    if fight is None or (side := fight.winner_choosing(act.player)) is None:
        raise Refused("That is for a conflict's winner, when it is their go.")
    if loser not in fight.weaker_than(side):
        raise Refused(f"{loser} didn't have a weaker signal than yours.")


@move("drain", when=[in_play], node=Pick(network.nodes))
def drain(act: Act, node: Element) -> str:
    """As your effect, put one drain on a loser's node for free. The bank gives them a token."""
    _check_beaten(act, node.owner)
    ledger.adjust(act, table.purse(node.owner), table.TOKENS, 1, f"{node} was drained")
    said = f"{act.player} drains {node} to {network.mark(node, rules.DRAIN)}."
    said = table.tell(act, node.owner, f"{said} {node.owner} earns a token.", table.page_of(node))
    return said + changes.effect_taken(act, act.player)


@move(
    "bargain",
    when=[in_play],
    loser=Pick(table.seats),
    terms=Text(300),
    bribe=Whole(-999, 999, default=0),
)
def bargain(act: Act, loser: Seat, terms: str, bribe: int) -> str:
    """Offer a deal in place of your effect. You pay the bribe; if it is negative, they do."""
    _check_beaten(act, loser)
    payer = act.player if bribe > 0 else loser
    table.check_afford(act, payer, abs(bribe))
    text = terms.rstrip(".") + (f", and {payer} pays {count(abs(bribe), 'token')}" if bribe else "")
    changes.open_ask(act, Ask.BARGAIN, {"bribe": bribe, "loser": loser.pk}, text, [loser])
    return f"{act.player} offers {loser} a bargain: {text}."


@public
def asks(act: Act) -> QuerySet[Ask]:
    return Ask.objects.select_related("asker__purse")


@move("answer", when=[in_play], ask=Pick(asks), yes=Flag(default=True))
def answer(act: Act, ask: Ask, yes: bool) -> str:
    """Give or refuse permission, or answer a bargain. Whoever asked may take it back, with no."""
    seat, asker = act.player, ask.asker
    if seat.pk not in ask.waiting and (yes or seat != asker):
        raise Refused("That wasn't asked of you.")
    if yes and len(ask.waiting) > 1:
        ask.change(waiting=[pk for pk in ask.waiting if pk != seat.pk])
        return f"{seat} agrees."
    verb = "takes back" if seat == asker else "agrees to" if yes else "refuses"
    whose = "their" if seat == asker else f"{asker}’s"
    table.tell(act, table.parties_to(act, ask), f"{seat} {verb} {whose} {ask}.")
    ask.delete()
    if not yes:
        return f"{seat} takes it back." if seat == asker else f"{seat} refuses {asker}."
    if ask.kind != Ask.BARGAIN:
        return f"{seat} agrees. {changes.granted(act, ask)}"
    payer, payee = (asker, seat) if ask.terms["bribe"] > 0 else (seat, asker)
    table.pay(act, payer, abs(ask.terms["bribe"]), "A bargain", payee)
    return f"{seat} takes the bargain: {ask.text}.{changes.effect_taken(act, asker)}"
