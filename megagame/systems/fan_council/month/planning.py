"""The running budget: a faction's orders tried on what it knows, in the order of processing."""

from collections.abc import Iterable
from typing import NamedTuple

from megagame.core.kit.scene import Scene
from megagame.systems.fan_council import terms
from megagame.systems.fan_council.models import Faction, Month, Order, Pact
from megagame.systems.fan_council.orders import kinds, science, settling
from megagame.systems.fan_council.orders.books import Books
from megagame.systems.fan_council.orders.catalogue import ORDERS
from megagame.systems.fan_council.play.world import World


class Budget(NamedTuple):
    # With everything paid for.
    books: Books
    # By the order's id.
    taken: dict[str, kinds.Taken]
    # What it has agreed to and can't pay.
    unpaid: list[Pact]


def books_of(scene: Scene, faction_id: str) -> Books:
    world = World(scene, known_to=faction_id)
    # In one query, rather than one for each unit that an order names.
    world.units.all()
    books = Books(world, world.factions[faction_id])
    books.may_fight = scene.clock.phase != terms.RESOLVING
    return books


def drafts(faction: Faction | str, month: Month) -> list[Order]:
    return list(Order.objects.filter(faction=faction, month=month, drafted=True))


def in_sequence(orders: Iterable[Order]) -> list[Order]:
    return sorted(orders, key=lambda it: (ORDERS[it.kind].stage, it.place))


def budget(scene: Scene, faction_id: str, orders: list[Order], is_late: bool = False) -> Budget:
    """Trades and upkeep have been paid by the time that late orders are written."""
    books, unpaid = books_of(scene, faction_id), []
    if not is_late:
        unpaid = settling.trade(books.world)
        withholds = any(it.kind == science.withhold.name for it in orders)
        settling.upkeep(books.world, books.faction, withholds)
    taken = {it.pk: kinds.take(books, ORDERS[it.kind], it.terms) for it in in_sequence(orders)}
    return Budget(books, taken, unpaid)


def why_not(scene: Scene, month: Month, order: Order, others: list[Order]) -> tuple[Budget, str]:
    """An order may not be added if it is illegal, or would make another so."""
    is_late = month.stage == Month.Stage.PROCESSED
    after = budget(scene, order.faction_id, [*others, order], is_late)
    if why := after.taken[order.pk].why_not:
        return after, why
    if failing := [it for it in others if after.taken[it.pk].why_not]:
        before = budget(scene, order.faction_id, others, is_late)
        for each in (after.taken[it.pk] for it in failing if not before.taken[it.pk].why_not):
            return after, f"It would spoil another order. {each}. {each.why_not}"
    return after, ""
