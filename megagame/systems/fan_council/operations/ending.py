"""The end of an operation."""

from megagame.systems.fan_council.models import Operation, Unit
from megagame.systems.fan_council.operations import outcomes, resolution
from megagame.systems.fan_council.operations.fight import Fight, Side

# These end with the force still in the hex.
STAYING = ("invasion", "blockade", "hunt", "")


def depart(fight: Fight, side: Side) -> None:
    outcomes.fall_back(fight, side, fight.units(side))
    conclude(fight, fight.other(side))


def conclude(fight: Fight, winner: Side) -> None:
    op, attack = fight.op, fight.attack
    has_won = winner is attack and not fight.battle.is_passing
    if fight.defence.commander:
        fight.say(f"{fight.called(winner)} wins.")
    if has_won and (fight.troops(attack) or not fight.is_invasion):
        outcomes.reward(fight)
    elif fight.is_invasion:
        fight.place.contested = fight.place.aftermath.get("victor") not in (
            None,
            fight.place.owner_id,
        )
    if op.facts.get("met") and fight.units(attack):
        outcomes.scout(fight, fight.world.units.having("code", *op.facts["met"]))
    outcomes.salvage(fight, has_won)
    if fight.defence.routed and not (fight.is_raid or fight.is_invasion):
        outcomes.fall_back(fight, fight.defence, resolution.engaged(fight, fight.defence))
    is_home = outcomes.holder(fight.world, fight.place) == fight.faction
    stays = is_home or attack.order == "orbit" or (has_won and op.mission in STAYING)
    if not stays:
        prizes = fight.world.units.having("code", *op.facts.get("prizes", ()))
        ours = [
            it for it in prizes if it.faction_id == attack.commander and it.at == fight.place.code
        ]
        outcomes.fall_back(fight, attack, [*fight.units(attack), *ours], is_beaten=False)
    outcomes.bring_in_stragglers(fight, attack, stays)
    outcomes.bring_in_stragglers(fight, fight.defence, not (has_won and fight.is_invasion))
    outcomes.check_blockade(fight.world, fight.place)
    finish(fight)


def finish(fight: Fight, why: str = "") -> None:
    op, world = fight.op, fight.world
    if "venue" in op.facts:
        fight.say(f"{why} The operation is over.".strip())
    elif why:
        world.tell(fight.faction, why)
    for unit in world.units.having("code", *fight.attack.units, *fight.defence.units):
        if unit.state == Unit.State.ENGAGED:
            unit.state = Unit.State.READY
    op.state = Operation.State.DONE
    fight.ask("")
