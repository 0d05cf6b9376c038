"""Hex elements: building, upgrading, retooling and moving them. And nuclear weapons."""

from decimal import Decimal

from megagame.systems.fan_council.models import Element, Hex, Unit
from megagame.systems.fan_council.orders import asks
from megagame.systems.fan_council.orders.books import Books, Claim, Cost, need
from megagame.systems.fan_council.orders.kinds import Group, Plan, Stage
from megagame.systems.fan_council.orders.movement import path_from
from megagame.systems.fan_council.play import forces, land, networks, pacts, works
from megagame.systems.fan_council.rules import elements, hexes
from megagame.systems.fan_council.rules.elements import IC, LABELS
from megagame.systems.fan_council.rules.numbers import ZERO

order = Group("Worlds and works", Stage.BUILDING)
BUILDABLE = (elements.MF, elements.SY, elements.RS, IC, elements.BOX_FACTORY)
UPGRADES = {elements.CONTROL: elements.MEMBER, elements.REGIONAL: elements.CONTROL}


def _check_site(books: Books, place: Hex, kind: str) -> list[Claim]:
    world, code = books.world, place.code
    need(pacts.may_build_in(world, books.faction, code), f"You have no leave to build at {place}.")
    need(not place.contested, f"{place} is contested.")
    need(land.found_in(world, code, *elements.DEVELOPED), f"{place} needs a control world first.")
    if kind != IC:
        return []
    chart = world.campaign.maps.get(hexes.map_of(code), {})
    need(not chart.get("homeworlds"), "There can be no IC in the Homeworlds.")
    has = len(land.found_in(world, code, IC))
    has += works.earlier(world, books.faction, works.ELEMENT, code, element=IC)
    return [books.claim(f"ic {code}", "A hex supports one IC.", 1 - has)]


@order(
    "Build an improvement",
    option=asks.one_of("What", {it: LABELS[it] for it in BUILDABLE}),
    hex=asks.place("Where"),
)
def improve(books: Books, option: str, hex: Hex) -> Plan:
    """In another faction's hex it is a guest: they have its income, and you have its output."""
    faction, turns = books.faction, books.tables.whole(f"{option}_turns")
    claims = _check_site(books, hex, option)
    if option == IC:
        need(faction.hpg in networks.PROVIDERS, "Only an HPG provider can build an IC.")
        turns *= books.tables.whole(f"{faction.hpg}_slowness")
    if option == elements.BOX_FACTORY:
        need(faction.boxes in networks.MAJORS, "That takes a primary or secondary box provider.")
    yield Cost(books.tables[f"{option}_cost"], claims=claims, remark=works.when(books.world, turns))
    works.begin(
        books.world, faction, works.ELEMENT, LABELS[option], hex.code, turns, element=option
    )


@order(
    "Upgrade a world",
    option=asks.one_of("To", {it: LABELS[it] for it in UPGRADES}),
    hex=asks.place("Where"),
)
def upgrade(books: Books, option: str, hex: Hex) -> Plan:
    """A member world becomes a control world, or a control world a regional capital."""
    world, was, turns = books.world, UPGRADES[option], books.tables.whole(f"{option}_turns")
    need(hex.owner_id == books.faction.pk and not hex.contested, f"You don't hold {hex}.")
    worlds = need(land.found_in(world, hex.code, was), f"{hex} has no {LABELS[was].lower()}.")
    soonest = min(it.locked_until for it in worlds)
    ready = need(
        sum(it.locked_until < books.turn for it in worlds),
        f"It must wait until turn {soonest + 1}.",
    )
    claim = books.claim(f"{was} {hex.code}", "That world is already being upgraded.", ready)
    yield Cost(books.tables[f"{option}_cost"], claims=[claim], remark=works.when(world, turns))
    change = {"from": was, "to": option}
    works.begin(world, books.faction, works.UPGRADE, LABELS[option], hex.code, turns, **change)


@order("Make a new national capital", hex=asks.site("Where", elements.REGIONAL, elements.CONTROL))
def capital(books: Books, hex: Hex) -> Plan:
    """It costs all of this turn's income. The old capital becomes a regional one."""
    claim = books.claim("capital", "You have already named a new capital.")
    yield Cost(max(books.faction.income, ZERO), claims=[claim])
    if old := land.capital_of(books.world, books.faction):
        old.kind = elements.REGIONAL
    worlds = land.found_in(books.world, hex.code, elements.REGIONAL, elements.CONTROL)
    max(worlds, key=lambda it: it.kind == elements.REGIONAL).kind = elements.NATIONAL


@order("Build a space station", hex=asks.place("Where"))
def station(books: Books, hex: Hex) -> Plan:
    """Only in an empty hex. A yardship there halves the time, and a distant hex adds to it."""
    world, faction, tables = books.world, books.faction, books.tables
    need(not world.elements.having("at", hex.code), f"{hex} isn't empty.")
    need(hex.owner_id in (None, faction.pk), f"{hex} is another faction's.")
    homes = (hexes.distance(hex.code, it.code) for it in world.hexes.having("owner_id", faction.pk))
    away = min(homes, default=hexes.FAR)
    need(away < hexes.FAR, "You have no hex on that map.")
    here = (it for it in world.units_of(faction) if it.at == hex.code)
    has_yardship = any(forces.makeup(world, it).sum("yard") for it in here)
    turns = tables.whole("station_yardship_turns" if has_yardship else "space_station_turns")
    turns += max(away - tables.whole("station_reach"), 0)
    begun = works.earlier(world, faction, works.ELEMENT, hex.code)
    claim = books.claim(f"station {hex.code}", "You are building one there already.", 1 - begun)
    yield Cost(tables["space_station_cost"], claims=[claim], remark=works.when(world, turns))
    kind = elements.STATION
    works.begin(world, faction, works.ELEMENT, LABELS[kind], hex.code, turns, element=kind)


def _once(books: Books, element: Element) -> Claim:
    return books.claim(f"{element.at}/{element.order}", f"The {element} already has an order.")


@order(
    "Retool a captured factory",
    element=asks.element("Which", lambda books, it: land.is_foreign_made(books.world, it)),
)
def retool(books: Books, element: Element) -> Plan:
    """To your own technology, for a third of the cost of a new one."""
    price = books.tables[f"{element.kind}_cost"] / books.tables["retool_divisor"]
    yield Cost(price, claims=[_once(books, element)])
    works.begin(
        books.world,
        books.faction,
        works.RETOOLING,
        f"Retooling: {element}",
        element.at,
        order=element.order,
    )


@order(
    "Pack an improvement",
    Stage.BUYING,
    planned=True,
    element=asks.element(
        "Which", lambda books, it: it.kind in elements.IMPROVEMENTS and not it.fixed
    ),
)
def pack(books: Books, element: Element) -> Plan:
    """It is offline this turn. From next turn it is a transported unit, with its cost as its FP."""
    need(not books.world.hex(element.at).contested, f"{element.at} is contested.")
    yield Cost(claims=[_once(books, element)])
    element.offline_until = max(element.offline_until, books.turn)
    works.begin(
        books.world,
        books.faction,
        works.PACKING,
        f"Packing: {element}",
        element.at,
        order=element.order,
    )


@order("Unpack an improvement", unit=asks.unit("Transport or yardship", asks.is_ready))
def unpack(books: Books, unit: Unit) -> Plan:
    """It takes the turn, in your own hex or as a guest. A yardship can do so anywhere."""
    world, place = books.world, books.world.hex(unit.at)
    yard, claims = forces.makeup(world, unit).sum("yard"), books.busy(unit)
    need(unit.cargo or yard, f"{unit} has nothing to unpack.")
    if unit.cargo:
        need(not unit.lost, f"{unit} is damaged. Mend it first.")
        claims += _check_site(books, place, unit.cargo)
    yield Cost(claims=claims, remark=works.when(world, 1))
    fields: dict[str, object]
    if unit.cargo:
        kind, fields = unit.cargo, {"clan": unit.clan_cargo}
        forces.disband(world, unit)
    else:
        kind = elements.SY if yard >= books.tables["sy_cost"] else elements.HALF_SY
        unit.state, fields = Unit.State.UNPACKED, {"ship": unit.code}
    works.begin(
        world, books.faction, works.ELEMENT, LABELS[kind], unit.at, element=kind, fields=fields
    )


@order("Mend a packed improvement", unit=asks.unit("Transport", lambda it: it.cargo and it.lost))
def mend(books: Books, unit: Unit) -> Plan:
    """Half the cost of a new one, however slight the damage."""
    price = books.tables[f"{unit.cargo}_cost"] * books.tables["infrastructure_repair_percent"] / 100
    yield Cost(price, claims=books.busy(unit, at="works"))
    unit.lost = ZERO


@order("Build a nuclear weapon", hex=asks.site("Where", *elements.CAPITALS, elements.PF))
def build_nuke(books: Books, hex: Hex) -> Plan:
    """One a turn for each prestigious facility, or one if you have none. It is stockpiled there."""
    most = max(len(land.working(books.world, books.faction, elements.PF)), 1)
    need(hex.owner_id == books.faction.pk, f"You don't hold {hex}.")
    claim = books.claim("nukes", f"You can build {most} a turn.", most)
    yield Cost(books.tables["nuke_cost"], claims=[claim], remark=works.when(books.world, 1))
    works.begin(books.world, books.faction, works.NUKE, "Nuclear weapon", hex.code)


def _stores(books: Books) -> asks.Options:
    world, faction = books.world, books.faction
    codes = (it.at for it in land.working(world, faction, *elements.STOCKPILES))
    places = (it for it in world.hexes.having("code", *codes) if it.owner_id == faction.pk)
    units = (it for it in world.units_of(faction) if it.nukes or forces.nuke_room(world, it))
    stores: list[Hex | Unit] = [*places, *units]
    return {it.code: (f"{it} ({it.nukes} held)", it) for it in stores}


@order(
    "Move nuclear weapons",
    planned=True,
    origin=asks.menu("From", _stores),
    to=asks.menu("To", _stores),
    amount=asks.amount("Tokens", places=0),
)
def move_nukes(books: Books, origin: Hex | Unit, to: Hex | Unit, amount: int) -> Plan:
    """Between stockpiles, regiments, mobile flotillas and WarShips, before any of those moves."""
    world, most = books.world, books.tables.whole("transported_range")
    need(origin != to, "They are there already.")
    start, end = (it.at if isinstance(it, Unit) else it.code for it in (origin, to))
    steps = land.length(world, path_from(books, start, [end], most))
    need(steps <= most, f"They go {most} hexes a turn.")
    need(amount <= origin.nukes, f"{origin} has {origin.nukes}.")
    need(isinstance(to, Hex) or amount <= forces.nuke_room(world, to), f"{to} can't carry so many.")
    again = books.claim(
        f"nukes {origin.code}", f"Weapons have already been sent to {origin}.", 0, 0
    )
    yield Cost(mp=Decimal(amount * steps) * books.tables["nuke_mp"], claims=[again])
    world.claimed[books.claim(f"nukes {to.code}", "").key] += 1
    origin.nukes -= amount
    to.nukes += amount
