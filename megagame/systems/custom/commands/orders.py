"""Players give orders and play cards, and Control rules on them."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import Q, QuerySet

from megagame.core.kit.command import clock_running, command, players, unfinished
from megagame.core.kit.errors import Malformed, Refused
from megagame.core.kit.fields import Choice, Field, Flag, Pick, Shown, Text, Whole, one_of, scoped
from megagame.core.kit.scene import Act
from megagame.parts.cards.models import Copy
from megagame.systems.custom.commands import known, me, readable
from megagame.systems.custom.design.orders import PICKS, Action
from megagame.systems.custom.formulas.board import Thing
from megagame.systems.custom.formulas.lexicon import PLACE, SEAT, TEAM, WORLD
from megagame.systems.custom.models import Order
from megagame.systems.custom.play import hands, limits, orders
from megagame.systems.custom.play.boards import design_of
from megagame.systems.custom.play.decks import IN_PLAY
from megagame.systems.custom.play.orders import Ruling, State
from megagame.systems.custom.play.table import Table

MOST_TEXT, MOST_IN_A_TURN = 1000, 100


def _roles(act: Act) -> set[str]:
    design = design_of(act)
    return hands.hidden_roles(design, hands.of(act.player)) if design.cards else set()


def _mine(act: Act) -> dict[str, Action]:
    seat, roles = me(act), _roles(act)
    return {code: it for code, it in design_of(act).orders.items() if it.who.has(seat, roles)}


def _anything(act: Act) -> dict[str, Thing]:
    return known(act, TEAM, SEAT, PLACE, WORLD)


def _for_my_orders(pick: str) -> Callable[[Act], dict[str, Thing]]:
    def offer(act: Act) -> dict[str, Thing]:
        sorts = {sort for each in _mine(act).values() for sort in each.picks.get(pick, ())}
        return {pk: thing for pk, thing in _anything(act).items() if thing.sort in sorts}

    return offer


def _inputs(
    offer: Callable[[str], Callable[[Act], object]] = lambda pick: _anything,
) -> dict[str, Any]:
    picks: dict[str, Field] = {each: Choice(offer(each), optional=True) for each in PICKS}
    amount = Whole(-999_999, 999_999, default=None, allow_null=True)
    return picks | {"amount": amount, "text": Text(MOST_TEXT, optional=True)}


def _fill_in(
    order: Order, action: Action, amount: int | None, text: str, **picked: Thing | None
) -> None:
    problems = {}
    for pick, thing in picked.items():
        if (thing.sort not in action.picks.get(pick, ())) if thing else pick in action.picks:
            problems[pick] = (
                "Choose one of those that it offers." if pick in action.picks else "It takes none."
            )
        setattr(order, f"{pick}_id", thing and thing.id)
    if (span := action.amount) and amount not in span:
        problems["amount"] = f"It goes from {span[0]} to {span[-1]}."
    for name, is_stray in (("amount", amount and not span), ("text", text and not action.asks)):
        problems |= {name: "It takes none."} if is_stray else {}
    if problems:
        said = " ".join(f"{name.capitalize()}: {why}" for name, why in problems.items())
        raise Malformed(f"{action.label}. {said}", problems)
    order.amount, order.text = amount if span else None, text


def _check_moment(act: Act, action: Action) -> None:
    if not act.any_time and (why := limits.why_not_now(act, action)):
        raise Refused(why)


def _new(act: Act, action: Action, copy: Copy | None = None, **inputs: Any) -> Order:
    when = {"turn": act.clock.turn, "order": act.entry.number}
    order = Order(
        game=act.game,
        seat=act.player,
        code=action.code,
        name=action.label,
        card=copy.card if copy else None,
        **when,
    )
    _fill_in(order, action, **inputs)
    _check_moment(act, action)
    theirs = Order.objects.filter(seat__in=limits.sharers(act.player, action))
    if not act.any_time and limits.left(action, copy is not None, theirs, act.clock.turn) == 0:
        raise Refused(limits.used_up(action))
    if Order.objects.filter(seat=act.player, turn=act.clock.turn).count() >= MOST_IN_A_TURN:
        raise Refused(f"A seat may give or withdraw {MOST_IN_A_TURN} orders in a turn.")
    return order


def _give(table: Table, order: Order, action: Action, did: str) -> str:
    outcome = orders.place(table, order, action)
    table.commit()
    return " ".join(filter(None, [f"{order.seat} {did} {order}.", order.text, outcome]))


def _any_now(act: Act) -> bool:
    return any(act.any_time or not limits.why_not_now(act, each) for each in _mine(act).values())


@command(
    "order.give",
    who=players,
    when=[clock_running],
    offered=_any_now,
    order=Choice(_mine),
    **_inputs(_for_my_orders),
)
def give(act: Act, order: Action, **inputs: Any) -> str:
    """Give an order, with whichever of the other fields it takes. Its cost is paid now."""
    return _give(Table(act), _new(act, order, **inputs), order, "gave")


@scoped
def in_hand(act: Act) -> QuerySet[Copy]:
    return hands.of(act.player)


@command(
    "card.play",
    who=players,
    when=[clock_running],
    offered=lambda act: in_hand(act).exists(),
    card=Pick(in_hand),
    **_inputs(),
)
def play(act: Act, card: Copy, **inputs: Any) -> str:
    """Play a card from your hand or your team's, as you would give an order."""
    kind = design_of(act).cards[card.card.code]
    if why := limits.why_unplayable(design_of(act), kind, me(act), _roles(act)):
        raise Refused(why)
    order, table = _new(act, kind.action, card, **inputs), Table(act)
    if not kind.keep:
        order.copy, order.hand_id = card, card.holder_id
        table.take(card, IN_PLAY)
    return _give(table, order, kind.action, "played")


@scoped
def own(act: Act) -> QuerySet[Order]:
    return orders.given(act).filter(seat=act.player)


class Waiting(Pick):
    """Lists those that are still open. One that is alone of its kind also goes by that."""

    def __init__(self) -> None:
        super().__init__(own)

    def options(self, act: Act) -> Iterable[tuple[str, str]]:
        rows = list(own(act).filter(state__in=Order.OPEN))
        alike = Counter(each.name for each in rows)
        return [(each.pk, each.name if alike[each.name] == 1 else str(each)) for each in rows]

    def find(self, act: Act, key: str) -> object:
        alike = list(own(act).filter(state__in=Order.OPEN, code=key))
        return alike[0] if len(alike) == 1 else super().find(act, key)


def _check_open(order: Order) -> None:
    if order.state not in Order.OPEN:
        fate = "has been withdrawn" if order.state == State.WITHDRAWN else "has already resolved"
        raise Refused(f"{order.name} {fate}.")


def _any_open(act: Act) -> bool:
    return own(act).filter(state__in=Order.OPEN).exists()


@command(
    "order.revise",
    who=players,
    when=[clock_running],
    offered=_any_open,
    order=Waiting(),
    **_inputs(),
)
def revise(act: Act, order: Order, **inputs: Any) -> str:
    """Change an order that hasn't resolved. It is priced and checked afresh."""
    _check_open(order)
    action, table = orders.action_of(design_of(act), order), Table(act)
    _check_moment(act, action)
    _fill_in(order, action, **inputs)
    order.revision += 1
    orders.refund(table, order)
    return _give(table, order, action, "revised")


@command("order.withdraw", who=players, offered=_any_open, order=Waiting())
def withdraw(act: Act, order: Order) -> str:
    """Take back an order or a card that hasn't resolved. Its cost is refunded."""
    _check_open(order)
    table = Table(act)
    orders.spare(table, orders.action_of(table.design, order), me(act))
    orders.close(table, order, State.WITHDRAWN)
    table.commit()
    return f"{act.player} withdrew {order}."


@command(
    "order.rule",
    when=[unfinished],
    offered=lambda act: orders.given(act).filter(state__in=Order.OPEN).exists(),
    order=Pick(
        lambda act: orders.given(act).filter(Q(state__in=Order.OPEN) | Q(turn=act.clock.turn))
    ),
    verdict=one_of(*orders.VERDICTS),
    note=Text(500, optional=True),
    effects=Text(500, optional=True),
    hold=Flag(default=False),
    revision=Shown(default=None),
)
def rule(act: Act, order: Order, hold: bool, revision: int | None, **said: str) -> str:
    """Rule on any open order, now or, with `hold`, as the phase ends. To refuse it refunds it."""
    _check_open(order)
    if revision not in (None, order.revision):
        raise Refused(f"{order.seat} has changed that order. Read it again.")
    ruling, design = Ruling(**said), design_of(act)
    if ruling.effects and ruling.verdict == orders.REFUSE:
        raise Refused("An order that is turned down has no effects. Make it fail instead.")
    if ruling.effects:
        with readable():
            orders.extra_effects(design, orders.action_of(design, order), ruling.effects)
    if hold:
        order.change(state=State.HELD, due=act.clock.phase, ruling=list(ruling))
        return f"Held {ruling.verdict} for {order.seat}’s {order}. {ruling.note}".strip()
    outcome = orders.resolve(table := Table(act), order, ruling)
    table.commit()
    return f"Ruled on {order.seat}’s {order}. {outcome} {ruling.note}".strip()
