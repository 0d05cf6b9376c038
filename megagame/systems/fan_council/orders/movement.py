"""Moving, with or without a fight at the end of it; and standing ready."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import groupby

from megagame.core.kit.words import count, listed
from megagame.systems.fan_council.models import Character, Faction, Hex, Operation, Unit
from megagame.systems.fan_council.orders import asks
from megagame.systems.fan_council.orders.books import Books, Claim, Cost, need
from megagame.systems.fan_council.orders.kinds import Group, Plan, Stage
from megagame.systems.fan_council.play import forces, land, pacts
from megagame.systems.fan_council.play.travel import ARRIVAL, Journey
from megagame.systems.fan_council.rules import economy, hexes
from megagame.systems.fan_council.rules.numbers import ZERO, plain, total

order = Group("Movement", Stage.MOVING)
OPENLY = "Openly"
WAYS = {"clandestine": "Clandestine", "circuit": "By command circuit"}


def can_move(unit: Unit) -> bool:
    return unit.state in (Unit.State.READY, Unit.State.WRECK) and unit.movement != economy.STATIC


def reach_of(books: Books, unit: Unit) -> int:
    """A team can't spend MP, and so has no fast movement."""
    if unit.is_team:
        return books.tables.whole(f"{unit.movement}_range")
    return economy.furthest(unit.movement, books.tables)


def path_from(books: Books, start: str, stops: Sequence[str], most: int) -> list[str]:
    path = land.path_through(books.world, books.faction, [start, *stops], most)
    return need(path, f"That is more than {count(most, 'hex', 'hexes')} from {start}.")


def _is_carried(books: Books, units: list[Unit]) -> bool:
    """A mercenary's own ships may carry its troops."""
    ships = (forces.makeup(books.world, it) for it in units if it.movement in economy.JUMPING)
    troops = (it for it in units if it.movement == economy.TRANSPORTED)
    aboard = total(Decimal(sum(it.parts.values())) or it.base for it in troops)
    return books.faction.is_mercenary and aboard <= total(it.sum("berths") for it in ships)


def fare(books: Books, units: list[Unit], steps: int, is_one_route: bool = False) -> Decimal:
    """A route between maps may be longer than a turn's move, and then takes several."""
    mp, is_carried = ZERO, _is_carried(books, units)
    for unit in units:
        most, half = reach_of(books, unit), books.tables["wreck_moves_percent"]
        need(forces.is_afloat(books.world, unit, half), f"{unit} must be half restored to move.")
        need(
            most and (steps <= most or is_one_route), f"That is {steps} hexes; {unit} goes {most}."
        )
        size, jumps = forces.fp(books.world, unit), unit.movement in economy.JUMPING
        if steps > most:
            mp += 0 if jumps or is_carried else size * steps * books.tables["mp_per_fp"]
        elif not (is_carried or (jumps and books.faction.is_mercenary)):
            mp += economy.move_mp(unit.movement, size, steps, books.tables) or 0
    return mp


def _by_circuit(books: Books, units: list[Unit], path: list[str]) -> Claim:
    need(all(it.movement == economy.TRANSPORTED for it in units), "Only transported units can.")
    ours = (codes for codes, owners in books.world.circuits if books.faction.pk in owners)
    circuit = need(
        next((codes for codes in ours if {*path} <= {*codes}), None),
        "No command circuit of yours covers that path. Order one first.",
    )
    limit = books.tables["clan_circuit_fp" if books.faction.clan else "circuit_fp"]
    why = f"A command circuit carries {plain(limit)} FP a turn."
    return Claim(f"circuit {circuit[0]}", why, limit, forces.strength(books.world, units))


def check_clear(books: Books, path: list[str]) -> None:
    """Reinforcements can't wait to be let through."""
    for code in path[1:-1]:
        is_open = books.world.hex(code).blockader_id in (None, books.faction.pk)
        is_open &= not land.is_hostile(books.world, books.faction, code)
        need(is_open, f"They can't go through {code}, which is hostile or blockaded.")


def territory(books: Books, path: list[str]) -> str:
    """Whose it crosses."""
    world, crossed = books.world, []
    for owner, codes in groupby(path[1:], world.owner_of):
        if owner and owner != books.faction:
            stance = "allied" if pacts.are_friends(world, owner.pk, books.faction.pk) else "hostile"
            crossed.append(f"{owner} ({stance}: {', '.join(codes)})")
    steps = count(land.length(world, path), "hex", "hexes")
    said = f"{' → '.join(path)}: {steps}" + (f", entering {listed(crossed)}." if crossed else ".")
    barred = [it for it in path if world.blockades.get(it, books.faction.pk) != books.faction.pk]
    return f"{said} A blockade is in the way at {listed(barred)}." if barred and path[1:] else said


def price_trip(
    books: Books, units: list[Unit], stops: list[str], way: str | None, pirate: bool | None
) -> tuple[list[str], Cost]:
    most = books.tables.whole("circuit_hexes")
    path, claims = path_from(books, units[0].at, stops, most), books.busy(*units)
    if way == "circuit":
        need(not pirate, "A command circuit can't be combined with a pirate transit.")
        mp, claims = ZERO, [*claims, _by_circuit(books, units, path)]
    else:
        mp = fare(books, units, land.length(books.world, path), is_one_route=len(path) == 2)
    for unit in units if way == "clandestine" else ():
        need(unit.clandestine or unit.is_team, f"{unit} isn't fitted for clandestine movement.")
    ends = {it.code: path[-1] for it in units}
    return path, Cost(mp=mp, claims=claims, remark=territory(books, path), ends=ends)


def set_out(
    books: Books, units: list[Unit], path: list[str], mission: str = "", **terms: object
) -> None:
    world, faction = books.world, books.faction
    for unit in units:
        forces.record(world, unit, order=mission or "move", path=path)
    op = Operation(game=world.game, code=world.new_code(faction), month=world.month)
    op.attacker_id, op.mission, op.terms = faction.pk, mission, terms
    op.force, op.route, op.target = [it.code for it in units], path[1:], path[-1]
    journey = Journey(world, op)
    halt = journey.advance()
    if not journey.force:
        return
    at = world.hex(journey.force[0].at)
    if (halt or mission) and books.may_fight:
        world.operations.add(op)
        journey.remember(start=at.code)
        why = "to begin" if not halt or halt[0] == ARRIVAL else f"to go on past {halt[1]}"
        books.tell(f"The force is at {at}. Open its operation {why}.")
    elif halt:
        books.tell(f"The force stops at {at}: these orders came too late to open an operation.")
    else:
        _arrive(books, journey.force, path)


def _arrive(books: Books, units: list[Unit], path: list[str]) -> None:
    steps, slowest = land.length(books.world, path), min(reach_of(books, it) for it in units)
    if len(path) == 2 and steps > slowest:
        last = books.turn + (steps - 1) // slowest
        for unit in (it for it in units if asks.is_ready(it)):
            unit.state, unit.out_until = Unit.State.IN_TRANSIT, last
        books.tell(f"The force will reach {path[-1]} as turn {last} ends.")
    else:
        books.tell(f"Now at {books.world.hex(path[-1])}: {listed([it.name for it in units])}.")


@order(
    "Move",
    units=asks.force(can_move),
    path=asks.path(),
    way=asks.one_of("How", WAYS, OPENLY),
    pirate=asks.flag("Pirate transit"),
)
def move(books: Books, units: list[Unit], path: list[str], way: str | None, pirate: bool) -> Plan:
    """Allies are told how much is passing. Anyone else is asked, hex by hex, whether to engage."""
    path, cost = price_trip(books, units, path, way, pirate)
    need(path[1:], "They are there already.")
    yield cost
    set_out(books, units, path, way=way, pirate=pirate)


@order(
    "Command circuit",
    Stage.CIRCUITS,
    standing=True,
    planned=True,
    path=asks.path("Its hexes, from end to end"),
    faction=asks.faction("Co-owner", blank="None"),
)
def circuit(books: Books, path: list[str], faction: Faction | None) -> Plan:
    """Transported units move along it for nothing. Co-owners each order it, and each pays half."""
    world, most = books.world, books.tables.whole("circuit_hexes")
    path = path_from(books, path[0], path[1:], most)
    size = land.length(world, path) + 1
    need(1 < size <= most, f"A command circuit has from 2 to {most} hexes.")
    owners = {books.faction.pk, *([faction.pk] if faction else [])}
    is_joining = faction and any(({*it}, who) == ({*path}, owners) for it, who in world.circuits)
    near = {code for each in path for code in hexes.within(each, 1)}
    is_clear = all(near.isdisjoint(codes) for codes, _ in world.circuits)
    need(is_joining or is_clear, "It would cross or touch another command circuit.")
    if faction and not world.is_a_plan:
        need(
            _is_matched(books, faction, path), f"{faction} didn't order the same circuit with you."
        )
    share = economy.circuit_cost(size, books.tables) / len(owners)
    claim = books.claim(f"circuit {min(path)}", "You have already ordered that circuit.")
    yield Cost(share, share, [claim], territory(books, path))
    if not is_joining:
        world.circuits.append((path, owners))


def _is_matched(books: Books, partner: Faction, path: list[str]) -> bool:
    for each in books.world.orders.get(partner.pk, ()):
        if each.kind == circuit.name and each.terms.get("faction") == books.faction.team.code:
            stops, _ = circuit.asks["path"].read(books, each.terms["path"])
            assert isinstance(stops, list)
            if {*stops} <= {*path} and {stops[0], stops[-1]} == {path[0], path[-1]}:
                return True
    return False


@order(
    "Ready reserve",
    units=asks.force(lambda it: can_move(it) and asks.is_ready(it) and not it.cargo),
    path=asks.path("Path to the hex that they would reinforce"),
    option=asks.one_of("For", {"offensive": "Offensive", "defensive": "Defensive"}),
)
def reserve(books: Books, units: list[Unit], path: list[str], option: str) -> Plan:
    """Call them up if you are outnumbered there. They don't defend where they stand."""
    path, cost = price_trip(books, units, path, None, None)
    need(path[1:], "A reserve waits in another hex.")
    check_clear(books, path)
    steps = land.length(books.world, path)
    need(steps <= min(reach_of(books, it) for it in units), "That is more than one turn's move.")
    mp = forces.strength(books.world, units) * steps * books.tables["reserve_mp"]
    yield Cost(mp=mp, claims=cost.claims, remark=cost.remark)
    for unit in units:
        forces.record(books.world, unit, order=f"{option} reserve", target=path[-1], way=path)


@order(
    "Patrol",
    standing=True,
    units=asks.force(lambda it: asks.is_ready(it) and it.movement in economy.JUMPING),
    hex=asks.place("A second hex, next to theirs", blank="None"),
)
def patrol(books: Books, units: list[Unit], hex: Hex | None) -> Plan:
    """They defend their own hex. If one next to it is attacked they go there too, and stay."""
    need(not hex or hex.code in hexes.within(units[0].at, 1), "That isn't next to their hex.")
    yield Cost(claims=books.busy(*units))
    for unit in units:
        forces.record(books.world, unit, order="patrol", target=hex.code if hex else unit.at)


def _berths(books: Books) -> asks.Options:
    own = asks.unit().options
    assert own
    lent = pacts.agreed(books.world, pacts.BERTH, other_id=books.faction.pk)
    return {**own(books), **{it.code: (it.text, it.terms["unit"]) for it in lent}}


@order(
    "Put a character with a unit",
    Stage.CIRCUITS,
    character=asks.character(),
    unit=asks.menu("Unit", _berths),
)
def ride(books: Books, character: Character, unit: Unit | str) -> Plan:
    """They go wherever it does, until they travel by themselves."""
    if isinstance(unit, Unit):
        need(unit.at == character.at, f"{character} is at {character.at}, and the unit isn't.")
    yield Cost(claims=[books.claim(character.code, f"{character} already has an order.")])
    host = unit if isinstance(unit, Unit) else books.world.units.get(unit)
    if host and host.at == character.at:
        books.world.characters.set(character, rides=host.code)
    else:
        books.tell(f"The unit wasn't at {character.at} to meet {character}.")


@order("Move a character", character=asks.character(), path=asks.path())
def travel(books: Books, character: Character, path: list[str]) -> Plan:
    """A VIP goes as far as a command circuit could. Only a blockade can stop them."""
    world = books.world
    most = books.tables.whole("circuit_hexes" if character.vip else "character_range")
    path = path_from(books, character.at, path, most)
    need(land.length(world, path) <= most, f"{character} goes {most} hexes a turn.")
    need(character.out_until < books.turn, f"{character} is too badly hurt.")
    claim = books.claim(character.code, f"{character} already has an order.")
    yield Cost(claims=[claim], remark=territory(books, path))
    world.characters.set(character, rides="")
    for code in path:
        blockader = world.factions.get(world.hex(code).blockader_id or "", books.faction)
        is_free = blockader == books.faction
        result = (
            "through" if is_free else books.tables.result("blockade_running", books.dice.roll())
        )
        if result != "through":
            if result == "caught":
                character.at, character.captor_id = code, blockader.pk
                world.tell(blockader, f"Your blockade of {code} has caught {character}.")
            books.tell(f"{character} is {result.replace('_', ' ')} by the blockade of {code}.")
            return
        character.at = code
    books.tell(f"{character} has reached {world.hex(character.at)}.")
