"""A special forces team's roll, and its escape when that fails."""

from megagame.systems.fan_council import terms
from megagame.systems.fan_council.models import Faction, Unit
from megagame.systems.fan_council.play import forces, land, pacts
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import elements
from megagame.systems.fan_council.rules.dice import Dice
from megagame.systems.fan_council.rules.numbers import ZERO

# Where each kind of damage is mended.
MENDED = {
    "heavy_damage": ("pf", "at a friendly prestigious facility"),
    "moderate_damage": ("home", "in a friendly hex"),
    "light_damage": ("", "wherever it is"),
}


def skill(world: World, team: Unit) -> int:
    swapped = {"heroic": "legendary", "legendary": "heroic"}
    as_printed = world.scene.setting(terms.PRINTED_SKILLS)
    quality = swapped.get(team.quality, team.quality) if as_printed else team.quality
    return world.tables.whole(f"{quality}_skill")


def attempt(
    world: World, team: Unit, chart: str, enemy: Faction | None, dice: Dice, modifier: int = 0
) -> str | None:
    """The chart's result or, if the team fails and has to run, None."""
    faction, natural = world.factions[team.faction_id], dice.roll()
    modifier += skill(world, team) + team.did(world.turn).get("bonus", 0)
    world.note(faction, f"{team}, {chart}: {natural} {modifier:+}.")
    result = world.tables.result(chart, natural + modifier)
    if natural > 4 and result not in ("fails", "0"):
        team.fought = [*team.fought, world.turn]
        return result
    world.tell(faction, f"{team} has failed at {team.at}.")
    evade(world, team, enemy, dice)
    return None


def evade(world: World, team: Unit, enemy: Faction | None, dice: Dice) -> None:
    faction, did = world.factions[team.faction_id], team.did(world.turn)
    roll = dice.roll() + skill(world, team)
    result, is_covered = world.tables.result("evasion", roll), did.get("covered")
    world.note(faction, f"{team}, escape and evasion: {roll}.")
    if result == "surrounded" and did.get("die"):
        fate = "was surrounded, and died rather than surrender"
        forces.disband(world, team)
    elif result in ("captured", "surrounded"):
        fate, is_covered = "was captured", False
        forces.disband(world, team)
        asked = (
            f"{team} was captured at {team.at}. Say what {enemy or 'its captor'} learns from it."
        )
        world.refer(faction, "A captured team", asked, other=enemy)
    elif result in MENDED:
        fate = "got away, damaged"
        team.mending, (team.mends_at, where) = dice.roll(1), MENDED[result]
        world.tell(faction, f"{team} must mend {where}, for {team.mending} of the turns to come.")
    else:
        fate, is_covered = "got away", is_covered or result == "unknown"
    known = "Its nationality is unknown." if is_covered else f"It is known to be of {faction}."
    world.tell(faction, f"{team} {fate}. {known}")
    world.tell(enemy, f"A special forces team at {team.at} {fate}. {known}")


def mend(world: World, team: Unit) -> None:
    """At the end of a turn. One that was hurt in it has yet to begin."""
    team.lost = ZERO
    if not team.mending or "struck" in team.did(world.turn):
        return
    owner = world.owners[team.at]
    is_home = owner is not None and pacts.are_friends(world, owner, team.faction_id)
    has_pf = is_home and bool(land.found_in(world, team.at, elements.PF))
    if {"": True, "home": is_home, "pf": has_pf}[team.mends_at]:
        team.mending -= 1
        if not team.mending:
            world.tell(world.factions[team.faction_id], f"{team} is ready again.")
