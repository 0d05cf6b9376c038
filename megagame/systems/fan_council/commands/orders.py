"""A faction's orders: drafted by any of its players, and submitted together."""

from typing import Any

from django.db.models import QuerySet

from megagame.core.kit import notices
from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Choice, Pick, Text, scoped
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.sheets import fingerprint
from megagame.core.kit.words import count
from megagame.systems.fan_council import terms
from megagame.systems.fan_council.commands.giving import begun, faction_of, fields_for, terms_of
from megagame.systems.fan_council.models import Month, Order, Submission
from megagame.systems.fan_council.month import planning
from megagame.systems.fan_council.orders.catalogue import ORDERS
from megagame.systems.fan_council.orders.kinds import Kind
from megagame.systems.fan_council.terms import PLAYER

MOST_ORDERS = 400
Timing = Submission.Timing
TIMINGS = {
    terms.ORDERS: Timing.ON_TIME,
    terms.POSTING: Timing.LATE,
    terms.RESOLVING: Timing.TOO_LATE,
}


def is_player(seat: Seat) -> bool:
    return seat.role == PLAYER


def is_sealed(scene: Scene, sent: Submission | None) -> bool:
    """Its moment has come, and so it can't be changed."""
    return sent is not None and (sent.processed or sent.timing != TIMINGS[scene.clock.phase])


def unsealed(act: Act) -> None:
    begun(act)
    ours = Submission.objects.filter(faction__team=act.player.team_id, month__turn=act.clock.turn)
    if is_sealed(act, ours.first()):
        raise Refused("Your orders for this turn are in. The next turn’s open when it begins.")


def _month(act: Act) -> Month:
    return Month.objects.get(game=act.game, turn=act.clock.turn)


def mark(orders: list[Order]) -> str:
    """Differs for any other list of orders."""
    return fingerprint([[it.kind, it.terms] for it in orders])


@scoped
def own_drafts(act: Act) -> QuerySet[Order]:
    return Order.objects.filter(
        faction__team=act.viewer.team_id, month__turn=act.clock.turn, drafted=True
    )


@command(
    "campaign.order",
    who=is_player,
    when=[unsealed],
    kind=Choice(lambda act: ORDERS),
    order=Pick(own_drafts, optional=True),
    **fields_for(ORDERS),
)
def draft(act: Act, kind: Kind, order: Order | None, **given: Any) -> str:
    """Draft an order, perhaps in place of another. The `order` lookup lists each kind's fields."""
    faction, month = faction_of(act), _month(act)
    others = [it for it in planning.drafts(faction, month) if it != order]
    if len(others) >= MOST_ORDERS:
        raise Refused(f"A faction gives {MOST_ORDERS} orders a turn at most.")
    new = Order(
        game=act.game, month=month, faction=faction, kind=kind.name, terms=terms_of(kind, given)
    )
    new.place = order.place if order else max((it.place for it in others), default=0) + 1
    budget, why_not = planning.why_not(act, month, new, others)
    if why_not:
        raise Refused(why_not)
    if order:
        _drop(order)
    new.save()
    return f"{faction} drafted {budget.taken[new.pk]}."


def _drop(order: Order) -> None:
    """One that has been submitted stands until the list is submitted again."""
    if order.submitted:
        order.change(drafted=False)
    else:
        order.delete()


@command("campaign.withdraw", who=is_player, when=[unsealed], order=Pick(own_drafts))
def withdraw(act: Act, order: Order) -> str:
    """Take an order out of the draft."""
    said = f"{order.faction} took out an order: {ORDERS[order.kind].label}."
    _drop(order)
    return said


@command("campaign.submit", who=is_player, when=[unsealed], seen=Text(20, optional=True))
def submit(act: Act, seen: str) -> str:
    """Submit the draft, in place of any earlier one. `seen` is its mark, as the page had it."""
    faction, month = faction_of(act), _month(act)
    drafts = planning.drafts(faction, month)
    if seen and seen != mark(drafts):
        raise Refused("The draft has just been changed. Read it again, and then submit it.")
    ours = Order.objects.filter(faction=faction, month=month)
    ours.filter(drafted=False).delete()
    ours.filter(submitted=False).update(submitted=True)
    timing = TIMINGS[act.clock.phase]
    sent, _ = Submission.objects.get_or_create(
        {"timing": timing}, game=act.game, month=month, faction=faction
    )
    sent.change(times=sent.times + 1)
    said = f"{count(len(drafts), 'order')}{'' if timing == Timing.ON_TIME else ', late'}"
    notices.notify(
        act, Seat.objects.filter(team=faction.team_id), f"{act.player} submitted {said}.", "orders"
    )
    return f"{faction} submitted {said}."
