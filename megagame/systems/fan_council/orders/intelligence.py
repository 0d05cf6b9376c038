"""The intelligence operations that find things out.

A false report is a true report of something else, under the name that was asked about. So it is
worded by the same code, and is as likely as the truth.
"""

from collections.abc import Sequence
from copy import copy

from megagame.core.kit.words import listed
from megagame.systems.fan_council.models import Faction, Hex, Unit
from megagame.systems.fan_council.orders import asks, movement, spying
from megagame.systems.fan_council.orders.attacks import can_fight
from megagame.systems.fan_council.orders.books import Books, Cost, need
from megagame.systems.fan_council.orders.kinds import Group, Plan, Stage
from megagame.systems.fan_council.orders.spying import NOTHING, Roll
from megagame.systems.fan_council.play import forces, land
from megagame.systems.fan_council.rules import formations, hexes

order = Group("Intelligence", Stage.SPYING)
BONUS, LAST_TURN = asks.bonus(), asks.flag("Last turn, instead")


def _level(books: Books, chart: str, roll: Roll) -> int:
    return int(books.tables.number(chart, roll.total))


def _elsewhere(books: Books, faction: Faction | None, code: str) -> str:
    """Another hex that might be taken for this one."""
    world = books.world
    held = {it.at for it in world.units_of(faction) if not it.is_team} if faction else set()
    near = {it for it in hexes.within(code, 2) if it in world.owners}
    return books.dice.pick(sorted(held - {code}) or sorted(near - {code}) or [code])


def _in_hex(books: Books, code: str, turn: int) -> tuple[list[Unit], list[Unit], list[Unit]]:
    """Other factions' units: there as that turn began, and those ordered in and out."""
    known = books.world.units.all()
    others = [it for it in known if it.faction_id != books.faction.pk and not it.is_team]
    moving = [(it, path) for it in others if len(path := it.did(turn).get("path", ())) > 1]
    return (
        [it for it in others if (forces.started_at(it, turn) if it.trail else it.at) == code],
        [it for it, path in moving if path[-1] == code],
        [it for it, path in moving if path[0] == code],
    )


def _roster(books: Books, units: Sequence[Unit], detail: int) -> str:
    return "; ".join(forces.described(books.world, it, detail) for it in units) or "none"


@order(
    "Garrison posting",
    hex=asks.place(),
    departing=asks.flag("Departures, not arrivals"),
    bonus=BONUS,
)
def garrison(books: Books, hex: Hex, departing: bool, bonus: int | None) -> Plan:
    """Who defends a hex: on 8 their names, on 9 quality, on 10 FP, and from 11 who is coming."""
    yield spying.price(books, "garrison", bonus, hex.code)
    owner = books.world.owner_of(hex.code)
    roll = spying.roll(books, f"Garrison posting on {hex.code}", bonus, owner, hex.code)
    if not (level := _level(books, "garrison", roll)):
        return books.tell(NOTHING)
    code = _elsewhere(books, owner, hex.code) if roll.is_false else hex.code
    there, coming, going = _in_hex(books, code, books.turn)
    books.tell(f"At {hex} as the turn began: {_roster(books, there, min(level, 3))}.")
    if level > 3:
        which, units = ("leave", going) if departing else ("arrive", coming)
        books.tell(f"Due to {which}: {_roster(books, units, level - 3)}.")


def _double(books: Books, unit: Unit) -> Unit:
    """The same unit, with another's whereabouts and orders."""
    faction, double = books.world.factions[unit.faction_id], copy(unit)
    alike = [it for it in books.world.units_of(faction) if it.at != unit.at and it.arm == unit.arm]
    if alike:
        other = books.dice.pick(alike)
        double.at, double.trail = other.at, other.trail
    else:
        double.at, double.trail = _elsewhere(books, faction, unit.at), {}
    return double


def _orders_of(unit: Unit, turn: int, level: int) -> str:
    did = unit.did(turn)
    path = did.get("path") or did.get("way") or [forces.started_at(unit, turn)]
    facts = [did.get("order", "defense").replace("_", " "), f"at {did.get('target', path[-1])}"]
    facts += [f"by way of {' → '.join(path)}"] * (len(path) > 1)
    return f"{unit}: {' '.join(facts[:level])}"


@order(
    "Operational orders",
    hex=asks.place("Every unit in this hex", blank="None"),
    faction=asks.faction("Or one unit, of", blank="None"),
    name=asks.line("Called", blank="None"),
    previous=LAST_TURN,
    bonus=BONUS,
)
def orders(
    books: Books,
    hex: Hex | None,
    faction: Faction | None,
    name: str | None,
    previous: bool,
    bonus: int | None,
) -> Plan:
    """What units have been told: on 8 the order, on 10 its target, and on 12 their path."""
    need(bool(hex) != bool(faction and name), "Name either a hex, or a faction and its unit.")
    world, about = books.world, hex.code if hex else f"{name} of {faction}"
    yield spying.price(books, "orders", bonus, about)
    target, turn = world.owner_of(hex.code) if hex else faction, books.turn - bool(previous)
    roll = spying.roll(
        books, f"Operational orders of {about}", bonus, target, hex.code if hex else None
    )
    if hex:
        units = _in_hex(books, hex.code, turn)[0]
    else:
        assert faction
        units = [*filter(None, [spying.named(world.units_of(faction), name)])]
    if not (level := _level(books, "orders", roll)) or not (units or hex):
        return books.tell(NOTHING)
    said = [
        _orders_of(_misled(books, it, turn) if roll.is_false else it, turn, level) for it in units
    ]
    books.tell(f"Orders for turn {turn}. {'; '.join(said) or 'No units were there'}.")


def _misled(books: Books, unit: Unit, turn: int) -> Unit:
    """With orders that it might have been given, from where it really was."""
    world, double, start = books.world, copy(unit), forces.started_at(unit, turn)
    faction, most = world.factions[unit.faction_id], movement.reach_of(books, unit)
    paths = [list(path) for *_, path in land.reach(world, faction, start, min(most, 3))]
    path = books.dice.pick(paths if unit.did(turn) else paths[1:] or paths)
    fights = (
        ("naval_engagement", "blockade") if unit.arm == formations.AERO else ("invasion", "battle")
    )
    told = books.dice.pick(fights) if land.is_hostile(world, faction, path[-1]) else "move"
    double.at, double.trail = start, {str(turn): {"order": told, "path": path}} if path[1:] else {}
    return double


def _locate(
    books: Books,
    faction: Faction | None,
    unit: Unit | None,
    about: str,
    bonus: int | None,
    turn: int,
) -> list[str]:
    """Reports it, and returns where the unit is said to have been, the latest last."""
    roll = spying.roll(books, f"Formation location of {about}", bonus, faction)
    if not (level := _level(books, "locate_unit", roll)) or unit is None:
        books.tell(NOTHING)
        return []
    seen = _double(books, unit) if roll.is_false else unit
    start, end = forces.started_at(seen, turn), forces.started_at(seen, turn + 1)
    is_past = turn < books.turn
    if not is_past:
        end = seen.did(turn).get("path", [end])[-1]
    places = {"began": start, "ended" if is_past else "ends": end}
    shown = [*places.items()] if level > 1 else [[*places.items()][is_past]]
    books.tell(f"In turn {turn}, {seen} {listed(f'{verb} at {code}' for verb, code in shown)}.")
    if level > 2 and is_past:
        turns = range(turn - 1, max(turn - 1 - min(roll.total - 11, 3), 0), -1)
        for each in turns:
            books.tell(f"It began turn {each} at {forces.started_at(seen, each)}.")
    elif level > 2:
        ambush = books.dice.pick(seen.did(turn).get("path", [end]))
        books.tell(f"It can be ambushed at {ambush}.")
        asked = (
            f"The report offers {ambush} as the place to ambush {seen}. Edit it if another suits."
        )
        books.world.refer(books.faction, "An ambush", asked)
    return [code for _, code in shown]


@order(
    "Formation location",
    faction=asks.faction("A unit of", blank="None"),
    name=asks.line("Called", blank="None"),
    hex=asks.place("Or the team that struck this hex last turn", blank="None"),
    previous=LAST_TURN,
    bonus=BONUS,
)
def locate_unit(
    books: Books,
    faction: Faction | None,
    name: str | None,
    hex: Hex | None,
    previous: bool,
    bonus: int | None,
) -> Plan:
    """On 8, where a unit starts; on 10, where it ends; and on 12, a place for an ambush."""
    need(bool(hex) != bool(faction and name), "Name either a faction and its unit, or a hex.")
    world, about = books.world, f"the team at {hex.code}" if hex else f"{name} of {faction}"
    yield spying.price(books, "locate_unit", bonus, about)
    if hex:
        teams = (it for it in world.units.all() if it.is_team and it.faction_id != books.faction.pk)
        unit = next((it for it in teams if it.did(books.turn - 1).get("struck") == hex.code), None)
        faction = world.factions[unit.faction_id] if unit else None
        if unit := unit and copy(unit):
            unit.name = about
    else:
        assert faction
        unit = spying.named(world.units_of(faction), name)
    _locate(books, faction, unit, about, bonus, books.turn - bool(previous))


@order(
    "Hunt a unit",
    units=asks.force(lambda it: can_fight(it) and movement.can_move(it)),
    faction=asks.faction("A unit of"),
    name=asks.line("Called"),
    bonus=BONUS,
)
def hunt(books: Books, units: list[Unit], faction: Faction, name: str, bonus: int | None) -> Plan:
    """A formation location, and a force that goes wherever it points. You pay for a full move."""
    world, about = books.world, f"{name} of {faction}"
    need(books.may_fight, "These orders came too late to open an operation.")
    most, spies = (
        min(movement.reach_of(books, it) for it in units),
        spying.price(books, "locate_unit", bonus, about),
    )
    yield Cost(spies.rp, movement.fare(books, units, most), [*spies.claims, *books.busy(*units)])
    quarry = spying.named(world.units_of(faction), name)
    found = _locate(books, faction, quarry, about, bonus, books.turn)
    paths = {code: path for code, _, path in land.reach(world, books.faction, units[0].at, most)}
    if path := next((paths[code] for code in reversed(found) if code in paths), None):
        movement.set_out(books, units, list(path), "hunt", against=faction.pk, name=name)
    else:
        books.tell("The hunters have nowhere in reach to go, and stay where they are.")


@order(
    "VIP location",
    faction=asks.faction("A character of"),
    name=asks.line("Called"),
    previous=LAST_TURN,
    bonus=BONUS,
)
def locate_vip(
    books: Books, faction: Faction, name: str, previous: bool, bonus: int | None
) -> Plan:
    """Where a character is: on 8 the hex, on 10 whether they are guarded, and on 12 by whom."""
    world, about = books.world, f"{name} of {faction}"
    yield spying.price(books, "locate_vip", bonus, about)
    living = (it for it in world.characters.having("faction_id", faction.pk) if not it.dead)
    vip, turn = spying.named(living, name), books.turn - bool(previous)
    teams = [it for it in world.units_of(faction) if it.is_team]
    guard = next((it for it in teams if vip and it.did(turn).get("of") == vip.code), None)
    now = spying.guards(world, faction, "protect_vip", vip.at, vip.code) if vip else None
    roll = spying.roll(
        books, f"VIP location of {about}", bonus, faction, None, spying.protection(world, now)
    )
    if not (level := _level(books, "locate_vip", roll)) or vip is None:
        return books.tell(NOTHING)
    code = (previous and vip.was_at) or vip.at
    if roll.is_false:
        code, guard = _elsewhere(books, faction, code), books.dice.pick([None, None, *teams[:1]])
    detail = forces.described(world, guard) if guard and level > 2 else "a protective detail"
    guarded = "" if level < 2 else f", with {detail}" if guard else ", unguarded"
    books.tell(f"In turn {turn}, {vip} is at {world.hex(code)}{guarded}.")
