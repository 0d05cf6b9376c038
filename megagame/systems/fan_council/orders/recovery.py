"""Repairs in the field, and what can be done with wrecks."""

from decimal import Decimal

from megagame.systems.fan_council.models import Unit
from megagame.systems.fan_council.orders import asks
from megagame.systems.fan_council.orders.books import Books, Cost, need
from megagame.systems.fan_council.orders.kinds import Plan, Stage
from megagame.systems.fan_council.orders.production import is_line, order
from megagame.systems.fan_council.play import forces, land, pacts
from megagame.systems.fan_council.rules import economy, elements, formations
from megagame.systems.fan_council.rules.numbers import (
    QUARTER,
    in_cents,
    in_quarters,
    percent_of,
    plain,
)


@order("Repair a unit with salvage", unit=asks.unit(wanted=lambda it: it.lost and is_line(it)))
def patch_up(books: Books, unit: Unit) -> Plan:
    """One that fought last turn regains up to 30% of its FP from that turn's salvage, safely."""
    tables, salvage = books.tables, books.faction.salvage
    need(books.turn - 1 in unit.fought, f"{unit} didn't fight last turn.")
    each = economy.build_cost(unit.movement, Decimal(1), tables)
    most = percent_of(forces.full(books.world, unit), tables["salvage_repair_percent"])
    affordable = int((salvage - books.used("salvage")) / each * 4) * QUARTER if each else most
    fp = need(min(unit.lost, most, affordable), "Not enough of last turn's salvage is left.")
    claims = [books.claim("salvage", "", salvage, fp * each), *books.busy(unit, at="works")]
    yield Cost(fp * each, claims=claims, remark=f"It regains {plain(fp)} FP.")
    unit.lost -= fp


@order(
    "Restore a wreck",
    unit=asks.unit("Wreck", lambda it: it.state == Unit.State.WRECK),
    amount=asks.amount("FP", blank="All of it"),
)
def restore(books: Books, unit: Unit, amount: Decimal | None) -> Plan:
    """It takes a shipyard or yardship of yours in its hex. It can move once half restored."""
    world, faction = books.world, books.faction
    yards = [it.at for it in land.working(world, faction, *elements.YARDS)]
    ships = (it for it in world.units_of(faction) if asks.is_ready(it))
    yards += [it.at for it in ships if forces.makeup(world, it).sum("yard")]
    need(unit.at in yards, f"You have no working shipyard at {unit.at}.")
    is_safe = pacts.may_build_in(world, faction, unit.at) and not world.hex(unit.at).contested
    need(is_safe, f"You must hold {unit.at}, or be a guest there, and it can't be contested.")
    fp = need(min(in_quarters(amount or unit.lost), unit.lost), "Restore 0.25 FP at least.")
    yield Cost(in_cents(fp * books.tables["wreck_repair"]), claims=books.busy(unit, at="works"))
    unit.lost -= fp
    if not unit.lost:
        unit.state = Unit.State.READY
        books.tell(f"{unit} is back in service.")


@order(
    "Scuttle a wreck",
    Stage.STRIKING,
    unit=asks.unit("With", lambda it: it.arm == formations.AERO and asks.is_ready(it)),
)
def scuttle_wrecks(books: Books, unit: Unit) -> Plan:
    """Each wreck in the hex where it ends its move is destroyed for good on 9 or more."""
    yield Cost(claims=[books.claim(f"scuttling {books.where(unit)}", "That is tried once a turn.")])
    wrecks = [it for it in books.world.units.having("at", unit.at) if it.state == Unit.State.WRECK]
    if not wrecks:
        books.tell(f"There is no wreck at {unit.at}.")
    for wreck in wrecks:
        is_gone = (roll := books.dice.roll()) >= books.tables["scuttle_target"]
        books.tell(f"On a roll of {roll}, {wreck} is {'destroyed' if is_gone else 'still there'}.")
        if is_gone:
            books.world.tell(books.world.factions[wreck.faction_id], f"{wreck} has been scuttled.")
            forces.disband(books.world, wreck)
