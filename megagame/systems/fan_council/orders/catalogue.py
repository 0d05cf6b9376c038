"""Every kind of order and of pact, by name, in the order that pages list them."""

from types import ModuleType

from megagame.systems.fan_council.orders import (
    attacks,
    communications,
    deals,
    infrastructure,
    intelligence,
    intrigue,
    movement,
    production,
    recovery,
    science,
    special,
)
from megagame.systems.fan_council.orders.kinds import Kind


def _in(*modules: ModuleType) -> dict[str, Kind]:
    found = (thing for module in modules for thing in vars(module).values())
    return {it.name: it for it in found if isinstance(it, Kind)}


ORDERS = _in(
    *(movement, attacks, production, recovery, infrastructure, science),
    *(intelligence, intrigue, special, communications),
)
PACTS = _in(deals)
