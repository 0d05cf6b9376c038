"""The moves on the way: leave, hostile territory and blockades."""

from megagame.systems.fan_council.models import Operation
from megagame.systems.fan_council.operations import ending, flow, mustering, outcomes, resolution
from megagame.systems.fan_council.operations.fight import QUEUED
from megagame.systems.fan_council.operations.moves import Mover, Odds, move
from megagame.systems.fan_council.orders import spying
from megagame.systems.fan_council.orders.books import need
from megagame.systems.fan_council.play import forces, pacts
from megagame.systems.fan_council.play.travel import BLOCKADE, PASSAGE, PERMISSION
from megagame.systems.fan_council.rules import combat
from megagame.systems.fan_council.rules.formations import AERO


def _is_ours(mover: Mover) -> bool:
    return mover.faction == mover.fight.faction


@move(
    "Open the operation",
    when=lambda it: _is_ours(it) and it.fight.op.state == Operation.State.READY,
)
def begin(mover: Mover) -> None:
    """The force goes in, and whoever is in its way is told."""
    fight, world = mover.fight, mover.world
    if fight.op.mission == "planned_engagement":
        friends = (
            it
            for it in world.factions.values()
            if pacts.are_friends(world, it.pk, mover.faction.pk)
        )
        is_scouted = any(f"scouted {fight.op.target}" in spying.vigil(world, it) for it in friends)
        need(is_scouted, "First another friendly force must succeed in a naval recon of that hex.")
    busy = mustering.spoken_for(world, fight.op)
    need(
        busy.isdisjoint(fight.op.force),
        "Some of the force is fighting where it stands. Finish that first.",
    )
    # Any that have been driven off meanwhile are left behind.
    start = fight.op.facts["start"]
    fight.op.force = [it.code for it in fight.force if it.at == start]
    fight.attack.units, fight.op.state = [*fight.op.force], Operation.State.OPEN
    flow.go(fight)


@move("Let them pass", PASSAGE, PERMISSION)
def let_pass(mover: Mover) -> None:
    """They go on to their next hex."""
    fight, code = mover.fight, mover.fight.op.facts["halted_at"]
    if fight.op.step == PERMISSION:
        fight.clear(f"{PERMISSION} {mover.faction.team.code}")
    else:
        is_blockading = mover.world.hex(code).blockader_id == mover.faction.pk
        fight.clear(f"{BLOCKADE if is_blockading else PASSAGE} {code}")
        if mover.world.owners[code] == mover.faction.pk:
            fight.clear(f"{PASSAGE} {code}")
    fight.say(f"{mover.faction} lets them pass.")
    flow.go(fight)


@move("Refuse them", PERMISSION)
def refuse(mover: Mover) -> None:
    """They stop where they are."""
    ending.finish(mover.fight, f"{mover.faction} refuses them leave.")


def _has_ships(mover: Mover) -> bool:
    there = mustering.available(mover.fight, mover.faction, mover.fight.op.facts["halted_at"])
    return any(it.arm == AERO and forces.fp(mover.world, it) for it in there)


@move("Engage", PASSAGE, when=_has_ships)
def engage(mover: Mover) -> None:
    """Your aerospace in that hex fights them. They go on if they destroy a quarter of it."""
    mover.fight.say(f"{mover.faction} engages.")
    flow.intercept(mover.fight, mover.faction)


def _is_only_cargo(mover: Mover) -> bool:
    place = mover.world.hex(mover.fight.op.facts["halted_at"])
    is_theirs = place.owner_id == mover.faction.pk and not place.contested
    return is_theirs and all(it.cargo for it in mover.fight.force)


@move("Seize the transports", PASSAGE, when=_is_only_cargo)
def seize(mover: Mover) -> None:
    """Unescorted infrastructure can be taken without a fight."""
    fight, taken = mover.fight, mover.fight.force
    fight.step()
    for unit in taken:
        forces.hand_over(mover.world, unit, mover.faction)
    ending.finish(fight, f"{mover.faction} seizes them.")


@move("Turn back", BLOCKADE)
def turn_back(mover: Mover) -> None:
    """The force stays where it is."""
    ending.finish(mover.fight, f"{mover.faction} goes no further.")


def _running_odds(mover: Mover) -> Odds:
    return combat.odds(
        lambda roll: mover.tables.result("blockade_running", roll).replace("_", " ").capitalize()
    )


@move("Run the blockade", BLOCKADE, when=lambda it: it.fight.force, odds=_running_odds)
def run_blockade(mover: Mover) -> None:
    """If it is caught, it takes 2d6 × 5% of the blockade's FP, and deals 1d6 × 5% of its own."""
    fight, code = mover.fight, mover.fight.op.facts["halted_at"]
    start, route = fight.force[0].at, fight.op.route
    flow.face(fight, mover.world.factions[fight.op.defender_id or ""])
    result = resolution.run_blockade(fight)
    forces.place(mover.world, fight.force, start)
    outcomes.salvage(fight, attacker_won=False)
    if result != "through":
        return ending.finish(fight)
    fight.op.route = route
    fight.clear(f"{BLOCKADE} {code}")
    if mover.world.owners[code] == fight.defence.commander:
        fight.clear(f"{PASSAGE} {code}")
    return flow.travel_on(fight)


@move("Fight through", BLOCKADE)
def fight_through(mover: Mover) -> None:
    """It gets past if it destroys a quarter of the blockade."""
    fight = mover.fight
    flow.intercept(fight, mover.world.factions[fight.op.defender_id or ""])


def _may_call_off(mover: Mover) -> bool:
    op = mover.fight.op
    return _is_ours(mover) and (
        op.state == Operation.State.READY or op.step in (PASSAGE, PERMISSION, QUEUED)
    )


@move("Call it off", when=_may_call_off)
def call_off(mover: Mover) -> None:
    """The force stays where it is."""
    ending.finish(mover.fight, f"{mover.faction} goes no further.")
