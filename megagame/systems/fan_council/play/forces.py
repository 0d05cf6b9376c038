"""A unit's strength, and what becomes of it and of those who go with it."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from megagame.systems.fan_council.models import Faction, Unit
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import economy, formations
from megagame.systems.fan_council.rules.economy import QUALITIES
from megagame.systems.fan_council.rules.numbers import ZERO, in_quarters, plain, total

TURNS_REMEMBERED = 5


def lower(quality: str) -> str:
    return QUALITIES[max(QUALITIES.index(quality) - 1, 0)]


def full(world: World, unit: Unit, quality: str = "") -> Decimal:
    return in_quarters(unit.base * world.tables[quality or unit.quality])


def fp(world: World, unit: Unit) -> Decimal:
    return max(full(world, unit, lower(unit.quality) if unit.shaken else "") - unit.lost, ZERO)


def strength(world: World, units: Iterable[Unit]) -> Decimal:
    return total(fp(world, each) for each in units)


def makeup(world: World, unit: Unit) -> formations.Makeup:
    return world.tables.makeup(unit.parts)


def described(world: World, unit: Unit, detail: int = 3) -> str:
    """Its name; then its quality; then its FP."""
    facts = [unit.quality.capitalize(), f"{plain(fp(world, unit))} FP"][: detail - 1]
    return f"{unit} ({', '.join(facts)})" if facts else unit.name


def is_regiment(world: World, unit: Unit) -> bool:
    companies = makeup(world, unit).count(formations.GROUND) if unit.parts else unit.base
    return unit.arm == formations.GROUND and companies >= world.tables["regiment_companies"]


def nuke_room(world: World, unit: Unit) -> int:
    is_flotilla = unit.arm == formations.AERO and unit.movement in economy.JUMPING
    may_carry = is_flotilla or is_regiment(world, unit)
    return world.tables.whole("nukes_per_unit") - unit.nukes if may_carry else 0


def raise_unit(world: World, faction: Faction, base: Decimal, **fields: Any) -> Unit:
    unit = Unit(game=world.game, code=world.new_code(faction), faction_id=faction.pk, **fields)
    unit.name, unit.base = unit.name[:80], base
    return world.units.add(unit)


def record(world: World, unit: Unit, **orders: Any) -> None:
    """Note what it was told to do this turn, for spies and for the fighting."""
    recent = {at: it for at, it in unit.trail.items() if int(at) > world.turn - TURNS_REMEMBERED}
    unit.trail = recent | {str(world.turn): unit.did(world.turn) | orders}


def started_at(unit: Unit, turn: int) -> str:
    """Where it was as that turn began, as far as its trail says."""
    firsts = sorted((int(at), it["path"][0]) for at, it in unit.trail.items() if "path" in it)
    return next((code for at, code in firsts if at >= turn), unit.at)


def place(world: World, units: Iterable[Unit], code: str) -> None:
    for unit in units:
        world.units.set(unit, at=code)
        for character in world.characters.having("rides", unit.code):
            character.at = code


def disband(world: World, unit: Unit) -> None:
    """Those who went with it are left where it was."""
    for character in world.characters.having("rides", unit.code):
        world.characters.set(character, rides="")
    world.units.remove(unit)


def hand_over(world: World, unit: Unit, to: Faction) -> None:
    for character in world.characters.having("rides", unit.code):
        world.characters.set(character, rides="")
    world.units.set(unit, faction_id=to.pk, trail={})


def hull(world: World, unit: Unit) -> Decimal:
    """The FP of its WarShips alone."""
    return in_quarters(makeup(world, unit).fp(formations.WARSHIP) * world.tables[unit.quality])


def is_afloat(world: World, unit: Unit, percent: Decimal | int = 100) -> bool:
    """A wreck has to be restored that far, reckoned on its ship alone."""
    ship = hull(world, unit) or full(world, unit)
    return unit.state != Unit.State.WRECK or fp(world, unit) * 100 >= ship * percent
