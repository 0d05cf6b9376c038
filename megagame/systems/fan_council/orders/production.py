"""Building, training, repairing and refitting units."""

from decimal import Decimal

from megagame.systems.fan_council.models import Hex, Project, Unit
from megagame.systems.fan_council.orders import asks
from megagame.systems.fan_council.orders.books import Books, Claim, Cost, need
from megagame.systems.fan_council.orders.kinds import Group, Plan, Stage
from megagame.systems.fan_council.play import forces, land, works
from megagame.systems.fan_council.rules import economy, elements, formations
from megagame.systems.fan_council.rules.economy import QUALITIES
from megagame.systems.fan_council.rules.formations import Makeup
from megagame.systems.fan_council.rules.numbers import (
    in_quarters,
    plain,
)

order = Group("Units", Stage.BUILDING)
FORFEIT = asks.flag("Do without, if it would lose a quality")


def _pools(books: Books, makeup: Makeup, movement: str, arm: str = "") -> list[str]:
    """The kinds of capacity that can make it, in the order that they are used."""
    kinds = ["factory"] if movement == economy.TRANSPORTED else []
    if makeup.count(formations.DROPSHIP):
        kinds = []
    if not kinds or (arm or makeup.arm) == formations.AERO:
        kinds.append("shipyard")
    captured = [f"captured {it}" for it in kinds]
    if not makeup.is_clan:
        return kinds + captured
    if books.faction.clan:
        return kinds
    need(any(books.capacity[it] for it in captured), "You can't make Clan technology.")
    return captured


def _check_design(books: Books, makeup: Makeup, movement: str) -> None:
    for each, _ in makeup.parts:
        is_known = each.name.casefold() in map(str.casefold, books.faction.designs)
        need(is_known or not each.secret, f"You don't have the design of the {each.name}.")
    craft = makeup.count(formations.FIGHTERS, formations.SHUTTLE, *formations.LARGE)
    need(not (craft and makeup.count(formations.GROUND)), "Ground troops and craft are two units.")
    has_ship = bool(makeup.count(formations.WARSHIP))
    why = "A unit has a WarShip movement class if it has a WarShip, and only then."
    need(has_ship == (movement in economy.WARSHIPS), why)
    need(movement in economy.JUMPING or not makeup.count(formations.JUMPSHIP), "It must be mobile.")
    is_station = bool(makeup.count(formations.STATION))
    need(is_station == (movement == economy.STATIC), "Stations are static, and nothing else is.")


def _size_limits(books: Books, makeup: Makeup) -> list[Claim]:
    world, faction, claims = books.world, books.faction, []
    limits = {
        "companies": (formations.GROUND, formations.MARINE),
        "squadrons": (formations.FIGHTERS,),
    }
    for name, kinds in limits.items() if faction.is_mercenary else ():
        coming = (
            it.terms.get("parts", {}) for it in world.projects.having("faction_id", faction.pk)
        )
        parts = (*(it.parts for it in world.units_of(faction)), *coming)
        has = sum(books.tables.makeup(it).count(*kinds) for it in parts)
        most = books.tables.whole(f"mercenary_{name}")
        # A plan builds nothing, so there its earlier orders are counted by their claims.
        room = max(most - has, 0) + (0 if world.is_a_plan else books.used(name))
        why = f"A mercenary command has {most} {name} at most."
        claims.append(books.claim(name, why, room, makeup.count(*kinds)))
    return claims


def _instalment(books: Books, pools: list[str], owed: Decimal, most: Decimal | None) -> Cost:
    points = min(owed, most or books.room(pools))
    need(points or not owed, f"You have no {pools[0]} capacity left.")
    left = (
        f"{plain(owed - points)} more to pay in later turns" if points < owed else "ready this turn"
    )
    remark = f"{plain(points)} capacity; {left}."
    return Cost(points, claims=books.draw(pools, points), remark=remark)


def _pay_in(books: Books, project: Project, points: Decimal) -> None:
    project.owed -= points
    if project.owed:
        books.tell(f"{project} needs {plain(project.owed)} more capacity.")
    else:
        works.finish(books.world, project)


@order(
    "Build a unit",
    name=asks.line("Its name"),
    formations=asks.formations(),
    option=asks.one_of("Movement class", economy.MOVEMENTS),
    hex=asks.site("Where", *elements.FACTORIES),
    amount=asks.amount("Capacity this turn", blank="As much as there is"),
)
def build(
    books: Books,
    name: str,
    formations: dict[str, int],
    option: str,
    hex: Hex,
    amount: Decimal | None,
) -> Plan:
    """Each point of capacity costs 1 RP. What this turn's won't cover is built over later turns."""
    makeup = books.tables.makeup(formations)
    _check_design(books, makeup, option)
    pools = _pools(books, makeup, option)
    kinds = [it for pool in pools for it in (elements.YARDS if "ship" in pool else [elements.MF])]
    sites = land.working(books.world, books.faction, *kinds)
    need(hex.code in (it.at for it in sites), f"That is built at a {pools[0]}, and {hex} has none.")
    price = economy.cost_of(makeup, option, books.tables)
    cost = _instalment(books, pools, price, amount)
    cost.claims = [*cost.claims, *_size_limits(books, makeup)]
    cost.remark = f"{plain(makeup.fp())} FP, for {plain(price)} RP in all. {cost.remark}"
    yield cost
    terms = {"parts": formations, "movement": option}
    project = works.begin(books.world, books.faction, works.UNIT, name, hex.code, **terms)
    project.owed = price
    _pay_in(books, project, cost.rp)


def _unfinished(books: Books) -> asks.Options:
    begun = books.world.projects.having("faction_id", books.faction.pk)
    return {it.code: (it.name, it) for it in begun if it.owed}


@order(
    "Go on building",
    project=asks.menu("Unit", _unfinished),
    amount=asks.amount("Capacity this turn", blank="As much as there is"),
)
def resume(books: Books, project: Project, amount: Decimal | None) -> Plan:
    """It is drafted for you each turn, until the unit is finished."""
    makeup = books.tables.makeup(project.terms["parts"])
    cost = _instalment(
        books, _pools(books, makeup, project.terms["movement"]), project.owed, amount
    )
    cost.claims = [*cost.claims, books.claim(project.code, f"{project} already has an order.")]
    yield cost
    _pay_in(books, project, cost.rp)


@order("Train a unit", unit=asks.unit(wanted=lambda it: asks.is_ready(it) and not it.cargo))
def train(books: Books, unit: Unit) -> Plan:
    """One unit a turn, for the FP that it gains. Veteran and Elite take recent combat."""
    world, tables = books.world, books.tables
    best = QUALITIES[-1] if unit.is_team else "elite"
    need(QUALITIES.index(unit.quality) < QUALITIES.index(best), f"{unit} can go no higher.")
    better = QUALITIES[QUALITIES.index(unit.quality) + 1]
    if better in ("veteran", "elite"):
        turns, wanted = tables.whole("experience_turns"), tables.whole(f"{better}_battles")
        has = sum(it >= books.turn - turns for it in unit.fought)
        need(has >= wanted, f"That takes {wanted} operations in {turns} turns; {unit} has {has}.")
    elif better != "regular":
        has, wanted = len(unit.fought), tables.whole(f"{better}_operations")
        need(has >= wanted, f"That takes {wanted} successful operations; {unit} has {has}.")
    base = tables["team_training_fp"] if unit.is_team else unit.base
    price = in_quarters(base * tables[better]) - in_quarters(base * tables[unit.quality])
    claim = books.claim("training", "A faction trains one unit a turn.")
    yield Cost(price, claims=[claim], remark=f"It becomes {better.capitalize()}.")
    unit.quality, unit.fought = better, unit.fought if better == "regular" else []
    books.tell(f"{forces.described(world, unit)} has been trained.")


def _target(books: Books, lost: Decimal, full: Decimal) -> int:
    target = economy.retention_target(economy.percent_lost(lost, full), books.tables)
    return need(target, "It is a total loss. Build a new unit.")


def _takes_recruits(books: Books, unit: Unit, target: int, may_forfeit: bool) -> bool:
    roll = books.dice.roll()
    said = f"Needing {target} to keep its quality, {unit} rolls {roll}"
    if roll >= target or unit.quality == QUALITIES[0]:
        books.tell(f"{said}, and stays {unit.quality.capitalize()}.")
    elif may_forfeit:
        books.tell(f"{said}, and does without the recruits.")
        return False
    else:
        unit.quality = forces.lower(unit.quality)
        books.tell(f"{said}, and drops to {unit.quality.capitalize()}.")
    return True


def is_line(unit: Unit) -> bool:
    return asks.is_ready(unit) and not (unit.is_team or unit.cargo)


@order("Repair a unit", unit=asks.unit(wanted=lambda it: it.lost and is_line(it)), forfeit=FORFEIT)
def repair(books: Books, unit: Unit, forfeit: bool) -> Plan:
    """Its losses are built anew. The greater they are, the likelier it is to drop a quality."""
    target = _target(books, unit.lost, forces.full(books.world, unit))
    price = economy.build_cost(unit.movement, unit.lost / books.tables[unit.quality], books.tables)
    pools = _pools(books, Makeup(()), unit.movement, unit.arm)
    claims = [*books.draw(pools, price), *books.busy(unit, at="works")]
    yield Cost(price, claims=claims, remark=f"It keeps its quality on {target} or more.")
    if _takes_recruits(books, unit, target, forfeit):
        unit.lost = Decimal(0)


@order(
    "Enlarge a unit", unit=asks.unit(wanted=is_line), formations=asks.formations(), forfeit=FORFEIT
)
def enlarge(books: Books, unit: Unit, formations: dict[str, int], forfeit: bool) -> Plan:
    """New formations join it. Its quality is at risk, as in a repair to its new size."""
    world, more = books.world, books.tables.makeup(formations)
    parts = {
        code: unit.parts.get(code, 0) + formations.get(code, 0) for code in unit.parts | formations
    }
    need(unit.parts, f"Nobody has said what {unit} is made of. Refit it instead.")
    _check_design(books, books.tables.makeup(parts), unit.movement)
    price = economy.cost_of(more, unit.movement, books.tables)
    grown = in_quarters((unit.base + more.fp()) * books.tables[unit.quality])
    target = _target(books, grown - forces.fp(world, unit), grown)
    claims = [*books.draw(_pools(books, more, unit.movement), price), *books.busy(unit, at="works")]
    remark = f"It keeps its quality on {target} or more."
    yield Cost(price, claims=[*claims, *_size_limits(books, more)], remark=remark)
    if _takes_recruits(books, unit, target, forfeit):
        unit.parts, unit.base = parts, unit.base + more.fp()


@order(
    "Refit a unit",
    unit=asks.unit(wanted=is_line),
    formations=asks.formations("What it is to be made of"),
    option=asks.one_of("Movement class", economy.MOVEMENTS, blank="As it is"),
)
def refit(books: Books, unit: Unit, formations: dict[str, int], option: str | None) -> Plan:
    """It costs what the new unit would, less three quarters of what the old one did."""
    world, tables, movement = books.world, books.tables, option or unit.movement
    new, old = tables.makeup(formations), forces.makeup(world, unit)
    need(not unit.lost, f"Repair {unit} first.")
    _check_design(books, new, movement)
    need(new.arm == unit.arm, "A refit can't change a ground unit into a naval one, or back.")
    is_no_larger = sum(formations.values()) <= sum(unit.parts.values())
    need(is_no_larger or not unit.parts, "A refit adds no formations. Enlarge the unit for that.")
    was = economy.build_cost(unit.movement, unit.base + old.sum("yard"), tables)
    price = economy.refit_cost(economy.cost_of(new, movement, tables), was, tables)
    claims = [*books.draw(_pools(books, new, movement), price), *books.busy(unit, at="works")]
    yield Cost(price, claims=claims, remark=f"Its base FP will be {plain(new.fp())}.")
    unit.parts, unit.base, unit.movement = formations, new.fp(), movement


@order(
    "Raise a special forces team",
    name=asks.line("Its name"),
    option=asks.one_of("Quality", {it: it.capitalize() for it in ("elite", "veteran", "regular")}),
    hex=asks.site("Where", *elements.DEVELOPED, *elements.FACTORIES),
)
def raise_team(books: Books, name: str, option: str, hex: Hex) -> Plan:
    """A faction may have three, or one for each prestigious facility if that is more."""
    world, faction = books.world, books.faction
    owned = world.elements.having("owner_id", faction.pk)
    most = max(books.tables.whole("most_teams"), sum(it.kind == elements.PF for it in owned))
    has = sum(it.is_team for it in world.units_of(faction)) + works.earlier(
        world, faction, works.TEAM
    )
    turns = books.tables.whole(f"{option}_team_turns")
    claim = books.claim("teams", f"You may have {most} teams.", most - has)
    yield Cost(books.tables[f"{option}_team_cost"], claims=[claim], remark=works.when(world, turns))
    works.begin(world, faction, works.TEAM, name, hex.code, turns, quality=option)
