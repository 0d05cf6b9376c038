"""One faction's budget, as its orders are taken in turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple, TypeVar

from megagame.systems.fan_council.models import Faction, Unit
from megagame.systems.fan_council.play import land
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import elements
from megagame.systems.fan_council.rules.dice import Dice
from megagame.systems.fan_council.rules.numbers import ZERO, in_cents, plain, total
from megagame.systems.fan_council.terms import MP, PERMANENT, RP

T = TypeVar("T")
CAPACITIES = ("factory", "shipyard", "captured factory", "captured shipyard")


class Illegal(Exception):
    """Its sentence says why, and nothing that the faction may not know."""


def need(thing: T | None, why: str) -> T:
    if not thing:
        raise Illegal(why)
    return thing


class Claim(NamedTuple):
    """On something of which there is only so much each turn."""

    key: str
    why: str
    limit: Decimal | int = 1
    amount: Decimal | int = 1


@dataclass
class Cost:
    rp: Decimal = ZERO
    mp: Decimal = ZERO
    claims: Sequence[Claim] = ()
    # What else the faction should know before it gives the order.
    remark: str = ""
    # By unit, where it is to end up.
    ends: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.rp, self.mp = in_cents(self.rp), in_cents(self.mp)

    def __str__(self) -> str:
        paid = [f"{plain(n)} {label}" for n, label in ((self.rp, "RP"), (self.mp, "MP")) if n]
        return " and ".join(paid) or "Free"


class Books:
    dice: Dice

    def __init__(self, world: World, faction: Faction) -> None:
        self.world, self.faction, self.tables, self.turn = world, faction, world.tables, world.turn
        self.ends: dict[str, str] = {}
        # Its operations take effect only if they came in time.
        self.may_fight = True

    def tell(self, text: str) -> None:
        self.world.tell(self.faction, text)

    def claim(
        self, what: str, why: str, limit: Decimal | int = 1, amount: Decimal | int = 1
    ) -> Claim:
        return Claim(f"{self.faction.pk} {what}", why, limit, amount)

    def used(self, what: str) -> Decimal:
        return self.world.claimed[f"{self.faction.pk} {what}"]

    def busy(self, *units: Unit, at: str = "") -> list[Claim]:
        return [self.claim(f"{at} {it.code}", f"{it} already has an order.") for it in units]

    def where(self, unit: Unit) -> str:
        return self.ends.get(unit.code, unit.at)

    @cached_property
    def capacity(self) -> dict[str, Decimal]:
        found = dict.fromkeys(CAPACITIES, ZERO)
        for each in land.working(self.world, self.faction, *elements.FACTORIES):
            captured = "captured " * land.is_foreign_made(self.world, each)
            pool = captured + ("factory" if each.kind == elements.MF else "shipyard")
            found[pool] += self.tables[f"{each.kind}_capacity"]
        return found

    def room(self, pools: Sequence[str]) -> Decimal:
        return total(self.capacity[it] - self.used(it) for it in pools)

    def draw(self, pools: Sequence[str], points: Decimal) -> list[Claim]:
        """Capacity from the first of these, and then from the next."""
        room = self.room(pools)
        need(points <= room, f"That takes {plain(points)} capacity, and {plain(room)} is left.")
        claims = []
        for pool in pools:
            points -= (taken := min(points, self.room([pool])))
            claims.append(self.claim(pool, "", self.capacity[pool], taken))
        return claims

    def pay(self, cost: Cost, why: str) -> None:
        """The cyclical pool is spent first."""
        world, faction = self.world, self.faction
        for claim in cost.claims:
            need(world.claimed[claim.key] + claim.amount <= claim.limit, claim.why)
        rp, mp = world.has(faction, RP), world.has(faction, MP) + world.has(faction, PERMANENT)
        need(cost.rp <= rp, f"That costs {plain(cost.rp)} RP, and {plain(rp)} are left.")
        need(cost.mp <= mp, f"That costs {plain(cost.mp)} MP, and {plain(mp)} are left.")
        for claim in cost.claims:
            world.claimed[claim.key] += claim.amount
        world.take(faction, RP, cost.rp, why)
        world.take(faction, PERMANENT, cost.mp - world.take(faction, MP, cost.mp, why), why)
        self.ends |= cost.ends
