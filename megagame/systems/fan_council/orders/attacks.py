"""Sending a force to fight. What it then does is an operation."""

from megagame.systems.fan_council.models import Faction, Hex, Unit
from megagame.systems.fan_council.orders import asks, movement
from megagame.systems.fan_council.orders.books import Books, Cost, need
from megagame.systems.fan_council.orders.kinds import Plan, Stage
from megagame.systems.fan_council.play import forces, land
from megagame.systems.fan_council.rules import economy, elements, missions
from megagame.systems.fan_council.rules.formations import AERO, GROUND, MARINE, TEAM
from megagame.systems.fan_council.rules.missions import MISSIONS
from megagame.systems.fan_council.rules.numbers import QUARTER, plain

TARGETS = {**elements.IMPROVEMENTS, "hpg": "HPG"}
IN_SPACE = (*elements.YARDS, elements.RS)


def can_fight(unit: Unit) -> bool:
    return asks.is_ready(unit) and not (unit.cargo or unit.mending)


def _check_path(books: Books, mission: str, path: list[str]) -> None:
    hostile = [it for it in path[1:] if land.is_hostile(books.world, books.faction, it)]
    if mission == "invasion":
        need(hostile in ([], path[-1:]), "An invasion can't go through hostile territory.")
    elif MISSIONS[mission].type == missions.RAID:
        deepest = books.tables.whole("raid_depth")
        need(
            len(hostile) <= deepest, f"A raid goes {deepest} hexes into hostile territory at most."
        )


def _check_force(books: Books, mission: str, units: list[Unit], target: str, pirate: bool) -> None:
    world, arms = books.world, {it.arm for it in units}
    if MISSIONS[mission].type == missions.RAID:
        size, most = forces.strength(world, units), books.tables["raid_fp"]
        need(
            QUARTER <= size <= most, f"A raid has from 0.25 to {plain(most)} FP, not {plain(size)}."
        )
    if MISSIONS[mission].naval:
        need(AERO in arms, "That takes aerospace or naval units.")
    elif land.found_in(world, target, elements.STATION):
        boarders = MARINE in arms or any(forces.makeup(world, it).fp(MARINE) for it in units)
        need(boarders or mission != "invasion", "Only marines can invade a space station.")
    elif mission != "destruction_raid":
        need(arms & {GROUND, TEAM}, "That takes ground forces.")
    if mission in ("naval_recon", "planned_engagement"):
        need(all(it.movement in economy.JUMPING for it in units), "Each unit must be mobile.")
        need(pirate, "That needs a pirate transit.")
    if mission.endswith("bombardment"):
        need(any(it.movement in economy.WARSHIPS for it in units), "Only WarShips can bombard.")
    need(not (pirate and mission == "invasion"), "An invasion can't use a pirate transit.")


def _check_destruction(books: Books, units: list[Unit], target: str, aim: str | None) -> None:
    world, aim = books.world, need(aim, "Say what the raid is to destroy.")
    is_there = world.hex(target).hpg if aim == "hpg" else land.found_in(world, target, aim)
    need(is_there, f"{target} has no such thing.")
    arms, who = ({AERO}, "naval") if aim in IN_SPACE else ({GROUND, TEAM}, "ground")
    if land.found_in(world, target, elements.STATION):
        arms, who = {AERO, MARINE}, "naval or marine"
    least = books.tables[f"{aim}_raid_fp"]
    fit = forces.strength(world, (it for it in units if it.arm in arms))
    need(fit >= least, f"That takes {plain(least)} FP of {who} forces.")


@movement.order(
    "Attack",
    option=asks.one_of("Combat order", {name: it.label for name, it in MISSIONS.items()}),
    aim=asks.one_of("To destroy", TARGETS, blank="Choose…").only_for("destruction_raid"),
    name=asks.line("The Trial’s prize, or the unit to engage", blank="None").only_for(
        "trial", "planned_engagement"
    ),
    units=asks.force(can_fight),
    path=asks.path("Path to the target", blank="Their own hex"),
    way=asks.one_of("How", movement.WAYS, movement.OPENLY),
    pirate=asks.flag("Pirate transit"),
    faction=asks.faction("Against", blank="Whoever holds the hex"),
)
def attack(
    books: Books,
    option: str,
    units: list[Unit],
    path: list[str] | None,
    way: str | None,
    pirate: bool,
    aim: str | None,
    faction: Faction | None,
    name: str | None,
) -> Plan:
    """The force goes up to its target. You then open its operation, after the reports are out."""
    path, cost = movement.price_trip(books, units, path or [], way, pirate)
    target = path[-1]
    steps = land.length(books.world, path)
    is_in_reach = way == "circuit" or all(steps <= movement.reach_of(books, it) for it in units)
    need(is_in_reach, "That is more than one turn's move.")
    if way != "clandestine" and not all(it.is_team for it in units):
        _check_path(books, option, path)
    _check_force(books, option, units, target, pirate)
    if option == "destruction_raid":
        _check_destruction(books, units, target, aim)
    need(name or option != "trial", "Say what the Trial is for.")
    owner = books.world.owner_of(target)
    if owner == books.faction:
        need(faction, "That hex is yours. Say whose forces in it they are to attack.")
    if MISSIONS[option].type == missions.RAID and not MISSIONS[option].naval:
        once = books.claim(f"raid {target}", "A faction may raid a world once a turn.")
        cost.claims = [*cost.claims, once]
    need(books.may_fight, "These orders came too late to open an operation.")
    yield cost
    terms = {"way": way, "pirate": pirate, "aim": aim, "name": name}
    movement.set_out(books, units, path, option, against=faction and faction.pk, **terms)


def _blockades(books: Books) -> asks.Options:
    there = books.world.hexes.having("code", *(it.at for it in books.world.units_of(books.faction)))
    return {it.code: (str(it), it) for it in there if it.blockader_id == books.faction.pk}


@movement.order("Lift a blockade", Stage.CIRCUITS, hex=asks.menu("Of", _blockades))
def lift_blockade(books: Books, hex: Hex) -> Plan:
    """It also ends by itself, once your ships have left."""
    yield Cost(claims=[books.claim(f"lift {hex.code}", "You have already said so.")])
    hex.blockader_id = None
