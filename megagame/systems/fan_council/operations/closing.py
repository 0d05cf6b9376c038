"""What the fighting leaves for the end of the turn: control, salvage, guerrillas and spill-over."""

from decimal import Decimal

from django.db.models import Q

from megagame.systems.fan_council import terms
from megagame.systems.fan_council.models import Faction, Hex, Operation, Unit
from megagame.systems.fan_council.operations import ending, flow, nukes, outcomes
from megagame.systems.fan_council.operations.fight import QUEUED, SPILLED, Fight
from megagame.systems.fan_council.play import forces, land, pacts
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import elements, hexes
from megagame.systems.fan_council.rules.formations import GROUND
from megagame.systems.fan_council.rules.numbers import ZERO, percent_of, plain

State = Operation.State


def lapse(world: World, states: tuple[str, ...] = (State.READY,)) -> None:
    for op in (it for it in world.operations.all() if it.state in states):
        op.state = State.DONE
        world.tell(
            world.factions[op.attacker_id],
            f"Your operation at {op.target} was never opened, and has lapsed.",
        )


def close_all(world: World) -> list[str]:
    """Returns the operations that were left unresolved."""
    world.heading = "Operations"
    lapse(world, (State.SEALED, State.READY))
    going = sorted(
        (it for it in world.operations.all() if it.state == State.OPEN),
        key=lambda it: it.step != QUEUED,
    )
    unresolved = [
        f"{world.factions[it.attacker_id]} at {it.target}" for it in going if it.step != SPILLED
    ]
    for op in going:
        flow.carry_on(Fight(world, op), _cut_short)
    world.heading = "The map"
    for faction in world.factions.values():
        faction.salvage = ZERO
    for place in (it for it in world.hexes.including(~Q(aftermath={})) if it.aftermath):
        _settle(world, place)
    for unit in world.units.including(~Q(state="")):
        if unit.state == Unit.State.GUERRILLA:
            _hide(world, unit)
    invaded = {it.target for it in world.operations.all() if it.step == SPILLED}
    for place in _troubled(world):
        _take_stock(world, place, place.code in invaded)
    return unresolved


def _troubled(world: World) -> list[Hex]:
    """Any hex that is marked, or has a stranger in it."""
    stored = Unit.objects.filter(game=world.game).values_list("at", "faction")
    moved = ((it.at, it.faction_id) for it in world.units.so_far())
    strangers = {code for code, whose in (*stored, *moved) if world.owners[code] != whose}
    world.hexes.having("code", *strangers)
    places = world.hexes.including(Q(contested=True) | ~Q(blockader=None))
    world.units.having("at", *(it.code for it in places))
    return places


def _cut_short(fight: Fight) -> None:
    """An invasion spills over. Anything else is called off."""
    if fight.is_invasion and fight.op.facts.get("has_arrived"):
        for side in fight.sides:
            outcomes.bring_in_stragglers(fight, side, stays=True)
            for unit in (it for it in fight.units(side) if it.state == Unit.State.READY):
                unit.state = Unit.State.ENGAGED
        fight.remember(resumes=fight.world.turn + 1)
        if fight.op.step != SPILLED:
            fight.say("The month is over. The invasion goes on next turn.")
        fight.ask(SPILLED)
    elif fight.battle.at:
        fight.say("The month is over, with this unresolved.")
        ending.conclude(fight, fight.defence)
    else:
        ending.finish(fight, "The month is over, and the force goes no further.")


def _settle(world: World, place: Hex) -> None:
    facts = place.aftermath
    if facts.get("tokens"):
        nukes.fall_out(world, place)
    victor = world.factions.get(facts.get("victor", ""))
    if victor and victor.pk != place.owner_id:
        _change_hands(
            world, place, pacts.employer_of(world, victor) if victor.is_mercenary else victor
        )
    for who, rp in facts.get("salvage", {}).items():
        if (faction := world.factions.get(who) or victor or world.owner_of(place.code)) and Decimal(
            rp
        ):
            world.gain(faction, terms.RP, Decimal(rp), f"Salvage from {place}")
            faction.salvage += Decimal(rp)
            world.tell(faction, f"Salvage from {place}: {rp} RP.")
    place.aftermath = {}


def _change_hands(world: World, place: Hex, to: Faction | None) -> None:
    loser, had = (
        world.owner_of(place.code),
        {it.kind for it in world.elements.having("at", place.code)},
    )
    if loser == to:
        return
    land.give_hex(world, place, to)
    stockpile = f", and the {place.nukes} nuclear tokens there" if place.nukes else ""
    world.tell(to, f"You have taken {place}{stockpile}.")
    world.tell(loser, f"You have lost {place} to {to or 'mercenaries'}{stockpile}.")
    if loser and elements.NATIONAL in had:
        world.tell(loser, "That was your national capital. A new one costs a whole turn’s income.")
    if loser and elements.REGIONAL in had and (turns := world.scene.setting(terms.CAPITAL_SHOCK)):
        near = world.hexes.having(
            "code", *hexes.within(place.code, world.tables.whole("lost_capital_radius"))
        )
        for each in (it for it in near if it.owner_id == loser.pk):
            each.idle_until = max(each.idle_until, world.turn + turns)
        world.tell(
            loser,
            f"Your hexes near it yield nothing until turn {world.turn + turns} ends.",
        )


def _hide(world: World, unit: Unit) -> None:
    faction, dice = world.factions[unit.faction_id], world.dice(f"guerrillas {unit.code}")
    if not land.is_hostile(world, faction, unit.at):
        unit.state = Unit.State.READY
        return world.tell(faction, f"{unit} has come out of hiding.")
    owner = world.owner_of(unit.at)
    if not any(
        it.faction_id == world.owners[unit.at] and it.arm == GROUND
        for it in world.units.having("at", unit.at)
    ):
        return None
    if dice.roll() >= world.tables["guerrilla_found"]:
        forces.record(world, unit, uncovered=True)
        world.tell(
            owner,
            f"Guerrillas of {faction} are uncovered at {unit.at}. You may attack them next turn.",
        )
        return world.tell(faction, f"{unit} has been uncovered, and may be attacked next turn.")
    lost = percent_of(forces.fp(world, unit), world.tables.number("guerrilla", dice.roll()))
    unit.lost += lost
    if unit.lost < 0:
        unit.base, unit.lost = unit.base - unit.lost, ZERO
    if lost and not forces.fp(world, unit):
        forces.disband(world, unit)
    return world.tell(
        faction, f"In hiding, {unit} has {'lost' if lost >= 0 else 'gained'} {plain(abs(lost))} FP."
    )


def _take_stock(world: World, place: Hex, is_invaded: bool) -> None:
    """Hostile troops contest a hex. Without them, its owner takes what lies there."""
    owner, here = world.owner_of(place.code), world.units.having("at", place.code)
    if place.blockader_id:
        outcomes.check_blockade(world, place)
    hostile = [it for it in here if owner and not pacts.are_friends(world, it.faction_id, owner.pk)]
    standing = (it for it in hostile if it.state == Unit.State.READY and not it.cargo)
    was, place.contested = place.contested, is_invaded or any(it.arm == GROUND for it in standing)
    if place.contested and not was:
        world.tell(owner, f"{place} is contested.")
    for unit in (it for it in hostile if it.cargo or it.state == Unit.State.WRECK):
        if owner and not place.contested:
            world.tell(world.factions[unit.faction_id], f"{owner} has taken {unit}, at {place}.")
            world.tell(owner, f"You have taken {unit}, at {place}.")
            forces.hand_over(world, unit, owner)
