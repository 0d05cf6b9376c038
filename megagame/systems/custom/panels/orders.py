"""A seat's orders and cards: those that it can give, and those that it has."""

from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.paging import paged
from megagame.core.kit.panel import Data, Look, panel, seats, shared
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.systems.custom.design.orders import AT_ONCE, BY_CONTROL, Action
from megagame.systems.custom.models import Order
from megagame.systems.custom.panels import me
from megagame.systems.custom.play import hands, limits, motions
from megagame.systems.custom.play.boards import CARD, design_of
from megagame.systems.custom.play.orders import State, action_of, given, is_secret

MOST_RESOLVED, MOST_IN_THE_FOLD = 4, 20


@shared
def orders_of(look: Look, seat_id: str) -> list[Order]:
    look.follow(Order, seat_id)
    return list(given(look.scene).filter(seat=seat_id))


@shared
def _held_in(look: Look, holder_id: str) -> list[Copy]:
    cards.follow(look, holder_id, CARD)
    return list(cards.held(holder_id, CARD))


def held(look: Look) -> list[Copy]:
    if not design_of(look).cards:
        return []
    seat = me(look)
    return [copy for each in (seat, seat.side) if each for copy in _held_in(look, each.id)]


def when_it_resolves(look: Look, action: Action) -> str:
    if action.resolve in (AT_ONCE, BY_CONTROL):
        return "At once" if action.resolve == AT_ONCE else "Control rules on it"
    return (
        f"At the end of {look.scene.system.phase(action.due).label if action.due else 'the phase'}"
    )


def offered(look: Look, action: Action, is_card: bool = False) -> Data:
    seat, left = look.seat, None
    if action.limit:
        mates = seats(look).values() if limits.is_shared(seat, action) else [seat]
        theirs = (
            it for each in mates if each.team_id == seat.team_id for it in orders_of(look, each.pk)
        )
        left = limits.left(action, is_card, theirs, look.clock.turn)
    plain = all(each.amount.uses <= {"amount"} for each in action.cost)
    prices = (
        f"{each.amount.source.replace('*', '×')} {each.measure.tracker.label}"
        for each in action.cost
    )
    return {
        "code": action.code,
        "name": action.label,
        "description": action.description,
        "cost": ", ".join(prices) if plain else "Its cost varies",
        "resolves": when_it_resolves(look, action),
        "left": left,
        "out_of_time": (not_now := limits.why_not_now(look.scene, action)) != "",
        "why_not": not_now or (limits.used_up(action) if left == 0 else ""),
    }


def mine(look: Look) -> list[Action]:
    design = design_of(look)
    seat, roles = me(look), hands.hidden_roles(design, held(look))
    return [each for each in design.orders.values() if each.who.has(seat, roles)]


@panel("custom/orders", EVERYONE, Per.SEAT)
def orders(look: Look) -> Data:
    """It reads no number, so that one seat's spending doesn't rebuild everybody's."""
    if look.clock.status == "finished" or not design_of(look).orders:
        return {}
    seat, listed = me(look), []
    for each in mine(look):
        listed.append(offered(look, each) | {"secret": not each.who.has(seat)})
    now = [each for each in listed if not each["out_of_time"]]
    return {
        "now": [each for each in now if not each["secret"]],
        "later": [each for each in listed if each["out_of_time"] and not each["secret"]],
    }


def shown(look: Look, order: Order) -> Data:
    """A ruling that is held looks as the order did before it."""
    is_open, action = order.state in Order.OPEN, action_of(design_of(look), order)
    return {
        "id": order.pk,
        "name": order.name,
        "details": order.details,
        "text": order.text,
        "turn": order.turn,
        "open": is_open,
        "resolves": when_it_resolves(look, action) if is_open else "",
        "revisable": is_open
        and bool(action.picks or action.amount or action.asks)
        and not limits.why_not_now(look.scene, action),
        "succeeded": order.succeeded,
        "result": order.result,
    }


def _standing(look: Look, secret: bool = False) -> list[Order]:
    design, seat = design_of(look), me(look)
    return [
        each
        for each in orders_of(look, look.seat.pk)[::-1]
        if each.state != State.WITHDRAWN and is_secret(design, each, seat) == secret
    ]


def _waiting(look: Look, every: list[Order]) -> list[Data]:
    return [shown(look, each) for each in every if each.state in Order.OPEN]


def _resolved(every: list[Order]) -> list[Order]:
    return [each for each in every if each.state not in Order.OPEN]


@panel("custom/given", EVERYONE, Per.SEAT)
def given_orders(look: Look) -> Data:
    every = _standing(look) if design_of(look).orders or design_of(look).cards else []
    resolved = _resolved(every)
    recent = [each for each in resolved[:MOST_RESOLVED] if each.turn >= look.clock.turn - 1]
    return {
        "waiting": _waiting(look, every),
        "resolved": [shown(look, each) for each in recent],
        "older": len(resolved) > len(recent),
    }


@panel("custom/old_orders", EVERYONE, Per.SEAT)
def old_orders(look: Look) -> Data:
    rows, pages = paged(look, _resolved(_standing(look)))
    return {"resolved": [shown(look, each) for each in rows], "pages": pages}


def _fold(look: Look) -> Data:
    every = _standing(look, secret=True)
    resolved = [shown(look, each) for each in _resolved(every)[:MOST_IN_THE_FOLD]]
    return {"waiting": _waiting(look, every), "resolved": resolved}


@panel("custom/hand", EVERYONE, Per.SEAT)
def hand(look: Look) -> Data:
    """A hidden role is folded away with its orders. Everybody has the fold, or it would tell."""
    design, copies = design_of(look), held(look)
    has_fold = any(each.hidden_role for each in design.lexicon.groups.values())
    if not (copies or has_fold):
        return {}
    seat, found = me(look), dict[tuple[str, str], Data]()
    roles = hands.hidden_roles(design, copies)
    for copy in copies:
        kind = design.cards[copy.card.code]
        body = design.body_with(kind.face.deck)
        own = (each for each in design.orders.values() if kind.face.role in each.who.hidden_roles)
        found.setdefault(
            (copy.holder_id, copy.card_id),
            {
                "id": copy.pk,
                "card": kind.printed,
                "count": 0,
                "shared": copy.holder_id != seat.id,
                "keep": kind.keep,
                "play": None
                if limits.why_unplayable(design, kind, seat, roles)
                else offered(look, kind.action, is_card=True),
                "body": body
                and {
                    "code": body.code,
                    "name": body.label,
                    "sitting": motions.is_sitting(look.scene, body),
                },
                "orders": [offered(look, each) for each in own],
            },
        )["count"] += 1
    every = [*found.values()]
    return {
        "cards": [each for each in every if not each["card"]["role"]],
        "roles": [each for each in every if each["card"]["role"]],
        "fold": has_fold and _fold(look),
    }
