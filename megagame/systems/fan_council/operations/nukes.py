"""Nuclear weapons in a fight, and what follows as the turn closes."""

from decimal import Decimal

from megagame.core.kit.words import listed
from megagame.systems.fan_council.models import Hex
from megagame.systems.fan_council.operations import flow, harm, outcomes
from megagame.systems.fan_council.operations.aside import leads
from megagame.systems.fan_council.operations.moves import Mover, move
from megagame.systems.fan_council.orders import asks
from megagame.systems.fan_council.orders.books import need
from megagame.systems.fan_council.play import forces, land
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import combat, elements, hexes
from megagame.systems.fan_council.rules.numbers import plain

TARGETS = {
    "troops": "Their troops, for 2d6 FP",
    "aerospace": "Their aerospace, for 2d6 FP",
    "warship": "Their largest WarShip, which must roll to survive",
    "improvement": "An improvement, as sabotage",
    "civilians": "Civilians",
    "megamek_ground": "In MegaMek, on the ground",
    "megamek_space": "In MegaMek, in space",
}
SAID = {
    **{it: f"on enemy {it}" for it in ("troops", "aerospace")},
    **{"warship": "on a WarShip", "improvement": "on an improvement", "civilians": "on civilians"},
    **{"megamek_ground": "on the ground, in MegaMek", "megamek_space": "in space, in MegaMek"},
}
IN_SPACE = ("aerospace", "warship", "megamek_space")
DOWNGRADES = {
    elements.NATIONAL: elements.REGIONAL,
    elements.REGIONAL: elements.CONTROL,
    elements.CONTROL: elements.MEMBER,
}


def _is_armed(mover: Mover) -> bool:
    return (
        leads(mover) and mover.is_awaited and any(it.nukes for it in mover.fight.units(mover.side))
    )


@move(
    "Use a nuclear weapon",
    when=_is_armed,
    option=asks.one_of("On", TARGETS),
    aim=asks.one_of("Which improvement", elements.IMPROVEMENTS, blank="Any, at +1").only_for(
        "improvement"
    ),
)
def nuke(mover: Mover, option: str, aim: str | None) -> None:
    """One token, before you declare. As the turn closes, terror may spread across the map."""
    fight, side, place = mover.fight, mover.side, mover.fight.place
    is_barred = mover.battle.barrier.get("by") == mover.enemy.name
    need(option in IN_SPACE or not is_barred, "First their interdiction must be overcome.")
    next(it for it in fight.units(side) if it.nukes).nukes -= 1
    fight.say(f"{mover.faction} uses a nuclear weapon {SAID[option]}.")
    _strike(mover, option, aim)
    had = place.aftermath
    outcomes.leave_for_closing(
        place,
        tokens=had.get("tokens", 0) + 1,
        on_the_ground=had.get("on_the_ground", 0) + (option not in IN_SPACE),
        on_civilians=had.get("on_civilians") or option == "civilians",
        involved=sorted({*had.get("involved", ()), *(it.commander for it in fight.sides)}),
    )
    flow.look_again(fight)


def _strike(mover: Mover, option: str, aim: str | None) -> None:
    fight, world, enemy, dice = mover.fight, mover.world, mover.enemy, mover.fight.dice
    if option in ("troops", "aerospace"):
        units = need(
            fight.troops(enemy) if option == "troops" else fight.aero(enemy), "They have none."
        )
        dealt = harm.hurt(fight, enemy, units, Decimal(dice.roll()), recovers=False)
        fight.say(f"It deals {plain(dealt)} FP.")
    elif option == "warship":
        ship = max(
            need(fight.warships(enemy), "They have none."), key=lambda it: forces.hull(world, it)
        )
        if harm.fails_to_survive(fight, ship):
            harm.sink(fight, ship, forces.hull(world, ship) or forces.fp(world, ship))
    elif option == "improvement":
        there = land.found_in(world, fight.place.code, *([aim] if aim else elements.IMPROVEMENTS))
        target = dice.pick(need(there, "The hex has no such thing."))
        roll = dice.roll() + (not aim) * mover.tables.whole("any_target_bonus")
        result = mover.tables.result("sabotage", roll)
        done = "It misses." if result == "fails" else land.sabotage(world, target, result, dice)
        fight.say(f"It rolls {roll}. {done}")


def fall_out(world: World, place: Hex) -> None:
    facts, dice, tables = place.aftermath, world.dice(f"fallout {place.code}"), world.tables
    involved = [world.factions[it] for it in facts["involved"] if it]
    ground = facts["on_the_ground"]
    roll = dice.roll() + combat.terror_bonus(
        facts["tokens"], ground > 0, facts["on_civilians"], tables
    )
    spread = int(tables.number("nuclear_terror", roll))
    near = dice.shuffled([it for it in hexes.neighbours(place.code) if it in world.owners])
    struck = [place.code, *near][:spread]
    if spread > len(hexes.WAYS) + 1:
        struck += [it for each in involved if (it := _nearest_capital(world, each.pk, place.code))]
    said = [
        f"Nuclear terror at {place}, on a roll of {roll}, strikes {listed(struck) or 'no hex'}."
    ]
    for code in dict.fromkeys(struck):
        land.terrorise(world, code, tables.whole("terror_turns"), "Nuclear terror")
    if ground:
        outcomes.endanger(world, place)
    if ground >= tables["bombardment_nukes"]:
        said.append(outcomes.bombard_generally(world, place, dice, elements.STATION))
    if (over := ground - tables.whole("downgrade_nukes")) >= 0:
        said.append(_downgrade(world, place, dice.roll() + over))
    for faction in dict.fromkeys(filter(None, [*involved, world.owner_of(place.code)])):
        world.tell(faction, " ".join(said))


def _nearest_capital(world: World, faction_id: str, code: str) -> str | None:
    capitals = (
        it.at
        for it in world.elements.having("owner_id", faction_id)
        if it.kind in elements.CAPITALS
    )
    return min(capitals, key=lambda it: hexes.distance(it, code), default=None)


def _downgrade(world: World, place: Hex, roll: int) -> str:
    worlds = land.found_in(world, place.code, *DOWNGRADES)
    if roll < world.tables["downgrade_target"] or not worlds:
        return f"On a roll of {roll}, the world keeps its rank."
    greatest = min(worlds, key=lambda it: [*DOWNGRADES].index(it.kind))
    greatest.kind = DOWNGRADES[greatest.kind]
    greatest.locked_until = world.turn + world.tables.whole("downgrade_turns")
    if not land.found_in(world, place.code, *elements.DEVELOPED):
        for each in land.found_in(world, place.code, *elements.IMPROVEMENTS):
            land.remove(world, each)
    return f"On a roll of {roll}, it is now a {elements.LABELS[greatest.kind].lower()}."
