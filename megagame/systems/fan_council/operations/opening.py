"""Once the reports are out, operations can be opened, and last turn's invasions go on."""

from megagame.core.kit.scene import Act
from megagame.systems.fan_council import terms
from megagame.systems.fan_council.models import Operation
from megagame.systems.fan_council.operations import flow, mustering, story
from megagame.systems.fan_council.operations.fight import SPILLED, Fight
from megagame.systems.fan_council.play.world import World


def unseal(act: Act) -> None:
    if act.clock.phase == terms.ORDERS:
        return
    world = World(act, rolling=f"resuming {act.clock.turn}")
    for op in world.operations.all():
        if op.state == Operation.State.SEALED:
            op.state, op.since = Operation.State.READY, act.now
        elif op.step == SPILLED and op.facts.get("resumes") == world.turn:
            flow.carry_on(Fight(world, op), _resume)
    story.write(act, world)


def _resume(fight: Fight) -> None:
    fight.remember(resumes=0)
    fight.battle.rounds_this_turn = 0
    for side in fight.sides:
        side.starved, side.has_called_reserves = 0, False
    fresh = mustering.available(fight, fight.leader(fight.defence), fight.place.code)
    fight.defence.units = sorted(
        {*fight.defence.units, *(it.code for it in fresh if it.at == fight.place.code)}
    )
    fight.say(f"Turn {fight.world.turn}: the invasion goes on.")
    flow.next_round(fight)
