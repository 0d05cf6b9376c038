"""What a mission wins, what is salvaged, and where everyone ends up."""

from decimal import Decimal
from typing import Any

from megagame.core.kit.words import listed
from megagame.systems.fan_council.models import Faction, Hex, Unit
from megagame.systems.fan_council.operations import harm
from megagame.systems.fan_council.operations.fight import Fight, Side
from megagame.systems.fan_council.orders import spying
from megagame.systems.fan_council.play import forces, income, land, networks
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import combat, economy, elements
from megagame.systems.fan_council.rules.dice import Dice
from megagame.systems.fan_council.rules.formations import AERO
from megagame.systems.fan_council.rules.numbers import ZERO, in_cents, plain
from megagame.systems.fan_council.terms import RP

# By result: RP lost at once (None for all of the hex's), RP lost each turn, and for how many.
DISRUPTIONS = {"light": (1, "0.5", 3), "heavy": (2, "0.5", 6), "total": (None, "1", 6)}


def holder(world: World, place: Hex) -> Faction | None:
    """Whoever has won it this turn, or else its owner."""
    return world.factions.get(place.aftermath.get("victor") or place.owner_id or "")


def leave_for_closing(place: Hex, **facts: Any) -> None:
    place.aftermath = place.aftermath | facts


def scout(fight: Fight, units: list[Unit] | None = None) -> None:
    """Only the raider is told."""
    world, place = fight.world, fight.place
    if units is None:
        here = world.units.having("at", place.code)
        units = [it for it in here if it.faction_id != fight.faction.pk and not it.is_team]
    seen = "; ".join(forces.described(world, it) for it in units) or "no forces"
    world.tell(fight.faction, f"Reconnaissance of {place} finds {seen}.")
    fight.say(f"{fight.faction} has what it came to learn.")


def _steal(fight: Fight) -> None:
    world, place = fight.world, fight.place
    most = in_cents(
        min(income.output(world, place.code), fight.strength(fight.units(fight.attack)))
    )
    # All of it, whatever the owner has left, or the raider would learn what that was.
    if owner := world.owner_of(place.code):
        world.take(owner, RP, most, f"Raided at {place}")
    world.gain(fight.faction, RP, most, f"A raid on {place}")
    fight.say(f"The raiders carry off {plain(most)} RP.")


def _destroy(fight: Fight) -> None:
    world, place, aim, roll = fight.world, fight.place, fight.op.terms["aim"], fight.dice.roll()
    turns = None if roll >= fight.tables["destruction_target"] else roll
    if aim == "hpg" and turns is None:
        networks.lose_hpg(world, place, "A raid")
        said = "The HPG is destroyed."
    elif aim == "hpg":
        place.cut_until, place.cut_since = (
            max(place.cut_until, world.turn + roll),
            place.cut_since or world.turn + 1,
        )
        said = f"The HPG is offline until turn {place.cut_until} ends."
    elif targets := land.found_in(world, place.code, aim):
        said = land.knock_out(world, min(targets, key=lambda it: it.offline_until), turns)
    else:
        said = "Their target is no longer there."
    fight.say(f"The raiders roll {roll}. {said}")


def endanger(world: World, place: Hex) -> None:
    """Whoever is under a bombardment or a nuclear blast is in its user's power."""
    for faction in world.factions.values():
        living = (it for it in world.characters.having("faction_id", faction.pk) if not it.dead)
        if there := listed(it for it in living if it.at == place.code):
            asked = f"Mass destruction has fallen on {place}. Say what became of {there}."
            world.refer(faction, "Characters in danger", asked)


def bombard_generally(world: World, place: Hex, dice: Dice, *also: str) -> str:
    if (roll := dice.roll()) < world.tables["destruction_target"]:
        land.terrorise(world, place.code, roll, "Bombardment")
        return f"On a roll of {roll}, {place} is terrorised for {roll} turns."
    for each in land.found_in(world, place.code, *elements.IMPROVEMENTS, *also):
        land.remove(world, each)
    return f"On a roll of {roll}, every improvement at {place} is destroyed."


def disrupt_commerce(fight: Fight, result: str) -> None:
    world, place = fight.world, fight.place
    at_once, each_turn, turns = DISRUPTIONS[result]
    lost = in_cents(income.output(world, place.code)) if at_once is None else Decimal(at_once)
    place.drain = (place.drain if place.drain_until > world.turn else ZERO) + Decimal(each_turn)
    place.drain_until = max(place.drain_until, world.turn + turns)
    later = f"{plain(place.drain)} a turn until turn {place.drain_until} ends"
    said = f"Commerce at {place} loses {plain(lost)} RP, and {later}."
    fight.say(said)
    if owner := world.owner_of(place.code):
        world.take(owner, RP, lost, f"Commerce raiders at {place}")
        world.tell(owner, said)


def _win_trial(fight: Fight) -> None:
    prize, place = fight.op.terms["name"], fight.place
    if prize.casefold() in (place.code.casefold(), place.name.casefold(), "the hex"):
        return conquer(fight)
    other = fight.world.factions.get(fight.defence.commander)
    asked = f"It has won this at {place}, so hand it over: {prize}"
    fight.say(f"The GMs will hand over the prize: {prize}.")
    return fight.world.refer(fight.faction, "A Trial", asked, other=other)


def conquer(fight: Fight) -> None:
    """For whoever began it, unless only their allies are left."""
    is_there = any(it.faction_id == fight.faction.pk for it in fight.units(fight.attack))
    victor = fight.faction if is_there else fight.leader(fight.attack)
    leave_for_closing(fight.place, victor=victor.pk)
    if fight.place.owner_id != victor.pk:
        fight.place.contested = True
        fight.say(f"{fight.place} goes to {victor} as the turn closes.")


def reward(fight: Fight) -> None:
    """The attacker has won."""
    match fight.op.mission:
        case "invasion":
            conquer(fight)
        case "trial":
            _win_trial(fight)
        case "recon_raid":
            scout(fight)
        case "resource_raid":
            _steal(fight)
        case "destruction_raid":
            _destroy(fight)
        case "general_bombardment" if fight.warships(fight.attack):
            fight.say(bombard_generally(fight.world, fight.place, fight.dice))
            endanger(fight.world, fight.place)
        case "blockade" if fight.aero(fight.attack):
            fight.place.blockader_id = fight.attack.commander
            fight.say(f"{fight.place} is blockaded.")


def note_scouted(fight: Fight) -> None:
    vigil = spying.vigil(fight.world, fight.faction)
    fight.faction.vigil = vigil | {f"scouted {fight.place.code}": True}


def salvage(fight: Fight, attacker_won: bool) -> None:
    """It waits in the hex for whoever holds that as the turn closes, but for a raider's share."""
    battle, tables, place = fight.battle, fight.tables, fight.place
    damage, captured = Decimal(battle.damage), Decimal(battle.captured)
    battle.damage = battle.captured = "0"
    for unit in fight.world.units.having("code", *battle.veterans):
        unit.fought = [*unit.fought[-19:], fight.world.turn]
    battle.veterans = []
    if not (damage or captured):
        return
    percent = fight.dice.roll() + tables[f"{fight.mission.type}_salvage"]
    percent += tables["megamek_salvage"] * (not battle.was_rolled)
    if fight.op.mission == "trial" and not (battle.broke_zellbrigen or battle.is_passing):
        percent = tables["trial_salvage"]
    shares = {"": (worth := combat.salvage(damage, captured, percent))}
    taken = f", and {plain(captured)} captured" * bool(captured)
    fight.say(f"Salvage is {plain(percent)}% of {plain(damage)} FP{taken}: {plain(worth)} RP.")
    if fight.is_raid and fight.units(fight.attack):
        roll = fight.dice.roll() + attacker_won * tables.whole("raid_salvage_bonus")
        stolen = in_cents(worth * tables.number("raid_salvage", roll) / 100)
        shares = {"": worth - stolen, fight.attack.commander: stolen}
        fight.say(f"On a roll of {roll}, the raiders take {plain(stolen)} RP of it.")
    if shares[""]:
        rest = "The rest" if len(shares) > 1 else "It"
        fight.say(f"{rest} goes to whoever holds {place} as the turn closes.")
    had = place.aftermath.get("salvage", {})
    leave_for_closing(
        place,
        salvage=had | {who: plain(Decimal(had.get(who, 0)) + rp) for who, rp in shares.items()},
    )


def fall_back(fight: Fight, side: Side, units: list[Unit], is_beaten: bool = True) -> None:
    """To the nearest friendly hex. Beaten units that can't go, or have nowhere to, are taken."""
    world, code, stranded = fight.world, fight.place.code, []
    came_from = fight.op.facts.get("came_from") if side is fight.attack else None
    havens = {
        it: land.nearest_friendly(world, world.factions[it], code, came_from)
        for it in {u.faction_id for u in units}
    }
    for unit in units:
        if unit.movement != economy.STATIC and (haven := havens[unit.faction_id] or came_from):
            forces.place(world, [unit], haven)
        elif is_beaten and fight.other(side).commander:
            stranded.append(unit)
    if left := sorted({it.at for it in units} - {code}):
        fight.say(f"{fight.called(side)} withdraws to {', '.join(left)}.")
    if stranded:
        harm.surrender(fight, side, stranded)


def bring_in_stragglers(fight: Fight, side: Side, stays: bool) -> None:
    """Late reinforcements stop at the nearest friendly hex, if their side has gone."""
    world, code = fight.world, fight.place.code
    for unit in world.units.having("code", *side.coming):
        haven = (
            code if stays else land.nearest_friendly(world, world.factions[unit.faction_id], code)
        )
        forces.place(world, [unit], haven or unit.at)
    side.coming = {}


def check_blockade(world: World, place: Hex) -> None:
    """It lasts as long as its ships are there."""
    ships = (
        it for it in world.units.having("at", place.code) if it.arm == AERO and forces.fp(world, it)
    )
    if place.blockader_id and all(it.faction_id != place.blockader_id for it in ships):
        for each in (world.factions[place.blockader_id], world.owner_of(place.code)):
            world.tell(each, f"The blockade of {place} is over.")
        place.blockader_id = None
