"""Who turns out to defend a hex."""

from megagame.systems.fan_council.models import Faction, Operation, Unit
from megagame.systems.fan_council.operations.fight import DEFENCE, Fight, Side
from megagame.systems.fan_council.play import forces
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import hexes, missions
from megagame.systems.fan_council.rules.numbers import plain

AWAY = ("offensive reserve", "defensive reserve", "reinforcing")


def is_fit(world: World, unit: Unit) -> bool:
    """Guerrillas can be brought to battle only in the turn after they are uncovered."""
    if unit.state == Unit.State.GUERRILLA:
        return bool(unit.did(world.turn - 1).get("uncovered"))
    is_here = unit.state != Unit.State.IN_TRANSIT and unit.did(world.turn).get("order") not in AWAY
    return is_here and not (unit.is_team or unit.cargo) and forces.is_afloat(world, unit)


def spoken_for(world: World, but: Operation) -> set[str]:
    """The units of operations that are under way."""
    others = (it for it in world.operations.all() if it != but and it.state == Operation.State.OPEN)
    sides = (op.facts.get(name, {}) for op in others for name in ("attack", "defence"))
    return {code for side in sides for code in side.get("units", ())}


def available(fight: Fight, faction: Faction, code: str) -> list[Unit]:
    """Its units in that hex, and its patrols that cover it."""
    world, busy = fight.world, spoken_for(fight.world, fight.op) | {*fight.attack.units}
    near = world.units.having("at", code, *hexes.neighbours(code))
    own = (
        it
        for it in near
        if it.faction_id == faction.pk and it.code not in busy and is_fit(world, it)
    )
    patrolling = {"order": "patrol", "target": code}
    return [it for it in own if it.at == code or patrolling.items() <= it.did(world.turn).items()]


def muster(fight: Fight, faction: Faction | None) -> None:
    """A patrol from the next hex has to roll to be in time for a battle."""
    world, code, units = fight.world, fight.place.code, []
    for unit in available(fight, faction, code) if faction else ():
        if unit.at != code and fight.mission.type == missions.BATTLE:
            roll = fight.dice.roll()
            world.tell(faction, f"On patrol, {unit} rolls {roll} to reach {code} in time.")
            if roll < fight.tables["patrol_target"]:
                continue
        if unit.at != code:
            world.tell(faction, f"On patrol, {unit} has moved from {unit.at} to defend {code}.")
        units.append(unit)
    forces.place(world, units, code)
    fight.defence = Side(DEFENCE, faction.pk if faction else "", [it.code for it in units])
    for side in fight.sides:
        side.began_with = plain(fight.strength(fight.units(side)))
