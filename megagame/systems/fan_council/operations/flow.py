"""The course of an operation. Each function goes on until somebody has to be asked something."""

from collections.abc import Callable
from decimal import Decimal

from megagame.systems.fan_council.models import Faction, Operation, Unit
from megagame.systems.fan_council.operations import fight as steps
from megagame.systems.fan_council.operations import harm, mustering, outcomes, resolution
from megagame.systems.fan_council.operations.ending import conclude, depart, finish
from megagame.systems.fan_council.operations.fight import LAND, LEAVE, PASS, Battle, Fight, Side
from megagame.systems.fan_council.orders import attacks, spying
from megagame.systems.fan_council.play import forces, travel
from megagame.systems.fan_council.rules import combat
from megagame.systems.fan_council.rules.formations import AERO
from megagame.systems.fan_council.rules.numbers import in_quarters, plain


def go(fight: Fight) -> None:
    """Along the route."""
    op, halt = fight.op, fight.advance()
    if not fight.force:
        return finish(fight)
    if halt is None:
        return arrive(fight) if op.mission else finish(fight, "The force has arrived.")
    (step, asked), code = halt, op.facts["halted_at"]
    place, size = fight.world.hex(code), plain(fight.strength(fight.force))
    blockader = fight.world.factions.get(place.blockader_id or "")
    fight.meet(blockader if step == travel.BLOCKADE else asked, code, is_public=False)
    if step == travel.PERMISSION:
        where = f"to {op.target}" if fight.world.owners[op.target] == asked.pk else "through"
        fight.say(f"{fight.faction} asks leave for {size} FP to go {where}, to fight.")
    else:
        edge = "blockade" if blockader else "border"
        fight.say(f"{size} FP of {fight.faction} are at the {edge} of {place}.")
    return fight.ask(step, asked)


def face(fight: Fight, enemy: Faction) -> None:
    """On the way, in the hex where it was halted."""
    code = fight.op.facts["halted_at"]
    if fight.op.route[:1] == [code]:
        fight.step()
    fight.battle = Battle(at=code, is_passing=True, rounds_this_turn=fight.battle.rounds_this_turn)
    mustering.muster(fight, enemy)
    fight.defence.units = [it.code for it in fight.aero(fight.defence)]


def intercept(fight: Fight, enemy: Faction) -> None:
    face(fight, enemy)
    fight.battle.forced = 1
    bar(fight, fight.defence, PASS)


def bar(fight: Fight, side: Side, beyond: str) -> None:
    if not fight.holds_the_sky(side):
        return _get_through(fight, side, beyond)
    fp = plain(fight.strength(fight.aero(side)))
    fight.battle.barrier = {"by": side.name, "beyond": beyond, "start": fp, "lost": "0"}
    fight.say(f"{fight.called(side)} has {fp} FP of aerospace in the way.")
    return next_round(fight)


def let_through(fight: Fight) -> None:
    barrier, fight.battle.barrier = fight.battle.barrier, {}
    _get_through(fight, fight.side(barrier["by"]), barrier["beyond"])


def _get_through(fight: Fight, guard: Side, beyond: str) -> None:
    if beyond == LEAVE:
        return depart(fight, fight.other(guard))
    if beyond == LAND:
        fight.battle.broken = [guard.name] if fight.aero(guard) else []
        return _land(fight)
    outcomes.salvage(fight, attacker_won=True)
    outcomes.check_blockade(fight.world, fight.place)
    for kind in (travel.PASSAGE, travel.BLOCKADE):
        fight.clear(f"{kind} {fight.battle.at}")
    return travel_on(fight)


def travel_on(fight: Fight) -> None:
    """After trouble on the way."""
    fight.battle = Battle(rounds_this_turn=fight.battle.rounds_this_turn)
    fight.attack = Side(steps.ATTACK, fight.attack.commander, fight.attack.units)
    fight.defence = Side(steps.DEFENCE)
    return go(fight)


def _enemy(fight: Fight) -> Faction | None:
    world, place = fight.world, fight.place
    if against := fight.op.terms.get("against"):
        return world.factions[against]
    blockader = world.factions.get(place.blockader_id or "")
    is_relief = fight.mission.naval and blockader not in (None, fight.faction)
    holder = blockader if is_relief else outcomes.holder(world, place)
    return None if holder == fight.faction else holder


def arrive(fight: Fight) -> None:
    op, world = fight.op, fight.world
    others = (it for it in world.operations.having("target", op.target) if it != op)
    if any(it.state == Operation.State.OPEN and it.facts.get("has_arrived") for it in others):
        return fight.ask(steps.QUEUED)
    fight.battle = Battle(at=op.target, rounds_this_turn=fight.battle.rounds_this_turn)
    fight.remember(has_arrived=True)
    if op.mission == "commerce_disruption":
        return _prey_on_commerce(fight)
    fight.meet(enemy := _enemy(fight), op.target, is_public=True)
    fight.say(f"{fight.mission.label}: {fight.faction} comes with {fight.in_words(fight.attack)}.")
    is_unseen = all(it.is_team for it in fight.force) or fight.slips_in()
    if not fight.force:
        return finish(fight)
    mustering.muster(fight, enemy)
    if fight.is_raid:
        return _raid(fight, is_unseen)
    if op.mission == "hunt":
        return _hunt(fight)
    fight.place.contested |= fight.is_invasion
    is_direct = is_unseen or op.mission == "naval_engagement"
    return _land(fight) if is_direct else bar(fight, fight.defence, LAND)


def _quarry(fight: Fight) -> Unit | None:
    return spying.named(fight.units(fight.defence), fight.op.terms.get("name"))


def _hunt(fight: Fight) -> None:
    if (quarry := _quarry(fight)) is None:
        return finish(fight, "The quarry isn't here.")
    fight.battle.forced, fight.battle.in_space = 1, quarry.arm == AERO
    return next_round(fight)


def _is_in_space(fight: Fight) -> bool:
    is_naval = fight.mission.naval or fight.op.terms.get("aim") in attacks.IN_SPACE
    return is_naval or not fight.troops(fight.attack)


def _raid(fight: Fight, is_unseen: bool) -> None:
    op, battle = fight.op, fight.battle
    battle.in_space = _is_in_space(fight)
    if op.mission == "naval_recon" and is_unseen:
        outcomes.scout(fight)
        outcomes.note_scouted(fight)
        return conclude(fight, fight.attack)
    if op.mission == "planned_engagement":
        if not is_unseen:
            op.mission = "naval_engagement"
            fight.say("It becomes a naval engagement.")
        elif quarry := _quarry(fight):
            fight.defence.units = [quarry.code]
        battle.forced = int(is_unseen)
        return next_round(fight)
    if is_unseen or battle.in_space:
        return _land(fight)
    result = fight.tables.result("raid_transit", roll := fight.dice.roll())
    fight.say(f"Raid transit, on a roll of {roll}: {result}.")
    return _land(fight) if result == "pass" else bar(fight, fight.defence, LAND)


def press_on(fight: Fight) -> None:
    """A raid meets whatever defence can be mustered in time, and can no longer turn back."""
    battle, defence = fight.battle, fight.defence
    battle.forced = 1
    battle.in_space = _is_in_space(fight)
    if fight.op.mission == "naval_recon":
        fight.remember(met=[it.code for it in fight.aero(defence)])
    else:
        is_unseen = fight.op.facts.get("pirate") == "unseen"
        roll = fight.dice.roll() - is_unseen * fight.tables.whole("pirate_raid_penalty")
        defence.cap = plain(
            combat.raid_defence(fight.strength(fight.units(fight.attack)), roll, fight.tables)
        )
        fight.say(f"Raid defence, on a roll of {roll}: up to {defence.cap} FP may turn out.")
    next_round(fight)


def _prey_on_commerce(fight: Fight) -> None:
    """Nobody knows whose the raiders are, unless they are caught."""
    enemy, result = (
        _enemy(fight),
        fight.tables.result("commerce_disruption", roll := fight.dice.roll()),
    )
    is_caught = result == "caught" or (result != "nothing" and fight.dice.roll() in (2, 12))
    fight.meet(enemy if is_caught else None, fight.op.target, is_public=is_caught)
    fight.say(f"{fight.faction} preys on commerce, and rolls {roll}.{' It is caught.' * is_caught}")
    if result in outcomes.DISRUPTIONS:
        outcomes.disrupt_commerce(fight, result)
    if result != "caught":
        outcomes.fall_back(fight, fight.attack, fight.units(fight.attack), is_beaten=False)
        return finish(fight)
    units = fight.units(fight.attack)
    lost = harm.hurt(
        fight, fight.attack, units, in_quarters(fight.strength(units) / 2), recovers=False
    )
    fight.say(f"It loses {plain(lost)} FP, and must fight for two rounds.")
    mustering.muster(fight, enemy)
    fight.battle.forced, fight.battle.in_space = 2, True
    return next_round(fight)


def _land(fight: Fight) -> None:
    """It is past any interdiction."""
    if fight.is_raid:
        return fight.ask(steps.PRESS, fight.leader(fight.attack))
    if fight.op.mission in ("blockade", "general_bombardment"):
        return conclude(fight, fight.attack)
    fight.battle.in_space = fight.op.mission == "naval_engagement"
    return next_round(fight)


def _can_fight(fight: Fight, side: Side) -> bool:
    if barrier := fight.battle.barrier:
        return bool(
            fight.aero(side) if barrier["by"] == side.name else fight.strength(fight.units(side))
        )
    if fight.op.mission == "tactical_bombardment" and side is fight.attack:
        return bool(fight.warships(side))
    return bool(
        fight.aero(side) if fight.battle.in_space and not fight.is_invasion else fight.troops(side)
    )


def _reinforce(fight: Fight, side: Side) -> None:
    due = [code for code, round in side.coming.items() if round <= fight.battle.round + 1]
    side.coming = {code: it for code, it in side.coming.items() if code not in due}
    if units := fight.world.units.having("code", *due):
        forces.place(fight.world, units, fight.place.code)
        side.units += [it.code for it in units]
        fight.say(f"{plain(fight.strength(units))} FP arrive for {fight.called(side)}.")


def next_round(fight: Fight) -> None:
    battle = fight.battle
    spent = [it for it in fight.sides if not _can_fight(fight, it)]
    if battle.barrier and [it.name for it in spent] == [battle.barrier["by"]]:
        return let_through(fight)
    if spent:
        is_flight = battle.barrier.get("beyond") == LEAVE
        loser = fight.other(fight.side(battle.barrier["by"])) if battle.barrier else spent[0]
        what = "aerospace" if battle.in_space and not fight.is_invasion else "troops"
        if loser.commander:
            fight.say(
                f"{fight.called(loser)} has no {'force' if battle.barrier else what} to fight with."
            )
        return (
            depart(fight, loser)
            if is_flight or fight.is_invasion
            else conclude(fight, fight.other(loser))
        )
    is_deciding = any(it.routed for it in fight.sides) and not battle.barrier
    if battle.rounds_this_turn >= fight.tables["rounds_a_turn"] and not is_deciding:
        return _run_out_of_time(fight)
    for side in fight.sides:
        _reinforce(fight, side)
        side.order, side.share, side.support, side.megamek = "", 100, False, False
        side.criticals, side.may_claim, side.claims_victory = 0, False, False
    battle.to_declare = _initiative(fight)
    return declare_next(fight)


def _run_out_of_time(fight: Fight) -> None:
    if fight.battle.barrier.get("beyond") == LEAVE:
        return let_through(fight)
    if not fight.is_invasion:
        fight.say("The turn has no more rounds.")
        return conclude(fight, fight.defence)
    fight.say("The turn has no more rounds. The invasion goes on next turn.")
    return fight.ask(steps.SPILLED)


def _initiative(fight: Fight) -> list[str]:
    """The lower roll declares first. A side that has to leave just says how."""
    if not fight.battle.barrier and (routed := [it for it in fight.sides if it.routed]):
        fight.say(f"{fight.called(routed[0])} must withdraw.")
        return [routed[0].name]
    rolls = [0, 0]
    while rolls[0] == rolls[1]:
        rolls = [
            fight.dice.roll() + it.won_last * fight.tables.whole("initiative_bonus")
            for it in fight.sides
        ]
    first = fight.attack if rolls[0] < rolls[1] else fight.defence
    said = f"{fight.called(fight.attack)} {rolls[0]}, {fight.called(fight.defence)} {rolls[1]}"
    fight.say(f"Round {fight.battle.round + 1}. Initiative: {said}.")
    return [first.name, fight.other(first).name]


def declare_next(fight: Fight) -> None:
    while fight.battle.to_declare:
        side = fight.side(fight.battle.to_declare[0])
        if not side.disrupted or side.routed:
            return fight.ask(steps.DECLARE, fight.leader(side))
        fight.say(f"{fight.called(side)} is disrupted, and can give no order.")
        side.disrupted, side.order = False, "defend"
        fight.battle.to_declare.pop(0)
    return _resolve(fight)


def _resolve(fight: Fight) -> None:
    battle, orders = fight.battle, {it.order: it for it in fight.sides}
    resolution.special_forces(fight)
    for side in (it for it in fight.sides if it.order == "scatter"):
        side.scattered = fight.dice.roll()
    if runner := orders.get("break_interdiction"):
        return end_round(fight, resolution.break_interdiction(fight, runner))
    if gunners := orders.get("bombard"):
        return end_round(fight, resolution.bombard(fight, gunners))
    if battle.barrier or fight.is_invasion:
        battle.in_space = bool(battle.barrier) or "naval_engagement" in orders
    is_quiet = fight.is_invasion and not (battle.in_space or "attack" in orders)
    if is_quiet or not all(resolution.engaged(fight, it) for it in fight.sides):
        fight.say("Nobody comes to blows.")
        return end_round(fight, None)
    if all(it.megamek for it in fight.sides):
        fp = (
            f"{fight.called(it)} {plain(fight.committed(it, resolution.engaged(fight, it)))} FP"
            for it in fight.sides
        )
        fight.say(f"It is to be played in MegaMek: {', '.join(fp)}.")
        return fight.ask(steps.MEGAMEK, *map(fight.leader, fight.sides))
    return roll_it(fight)


def roll_it(fight: Fight) -> None:
    resolution.throw(fight)
    after_the_dice(fight)


def after_the_dice(fight: Fight) -> None:
    if chooser := next((it for it in fight.sides if it.may_claim), None):
        return fight.ask(steps.CRITICAL, fight.leader(chooser))
    return end_round(fight, resolution.simple_resolution(fight), is_battle=True)


def end_round(fight: Fight, winner: Side | None, is_battle: bool = False) -> None:
    battle = fight.battle
    battle.round, battle.rounds_this_turn = battle.round + 1, battle.rounds_this_turn + 1
    battle.forced, battle.offer = max(battle.forced - 1, 0), {}
    for side in fight.sides:
        side.won_last, side.absent, side.scattered = side is winner, side.scattered, 0
    if winner:
        fight.say(f"{fight.called(winner)} has the better of round {battle.round}.")
    if battle.barrier:
        return _test_the_barrier(fight)
    if not fight.is_invasion:
        is_over = not battle.forced or any(it.routed for it in fight.sides)
        return conclude(fight, winner or fight.defence) if is_over else next_round(fight)
    if winner and is_battle and not battle.in_space:
        _count_a_battle(fight, winner)
    for side in (it for it in fight.sides if it.routed and battle.in_space):
        # A rout in orbit costs it the sky, and not the world.
        side.routed, battle.broken = False, sorted({*battle.broken, side.name})
    return next_round(fight)


def _test_the_barrier(fight: Fight) -> None:
    barrier = fight.battle.barrier
    guard, enough = fight.side(barrier["by"]), fight.tables["interdiction_break_percent"]
    if guard.routed or Decimal(barrier["lost"]) * 100 >= Decimal(barrier["start"]) * enough:
        guard.routed = guard.disrupted = False
        if fight.strength(fight.units(runner := fight.other(guard))):
            runner.routed &= barrier["beyond"] == LEAVE
            fight.say("The interdiction is broken.")
            return let_through(fight)
    return next_round(fight)


def _count_a_battle(fight: Fight, winner: Side) -> None:
    battle, most = fight.battle, fight.tables.whole("invasion_battles")
    battle.battles, winner.wins = battle.battles + 1, winner.wins + 1
    if battle.battles >= most and not any(it.routed for it in fight.sides):
        # A tie goes against the invader.
        loser = min(fight.sides, key=lambda it: (it.wins > 0, fight.strength(fight.troops(it))))
        loser.routed = True
        why = "isn’t the stronger" if loser.wins else "has won none"
        fight.say(f"After {most} battles, {fight.called(loser)} {why}, and so has lost.")


def retreat(fight: Fight, side: Side) -> None:
    """Aerospace that holds the sky may bar the way, but never a raider's or a passer-by's."""
    enemy, was_barred = fight.other(side), fight.battle.barrier
    fight.battle.barrier, side.routed = {}, True
    if fight.is_raid or was_barred or not fight.holds_the_sky(enemy) or fight.holds_the_sky(side):
        return depart(fight, side)
    return fight.ask(steps.PURSUIT, fight.leader(enemy))


def concede(fight: Fight, side: Side) -> None:
    """Those who had only stopped a passing force just stand aside."""
    if fight.battle.is_passing and side is fight.defence:
        return let_through(fight)
    fight.battle.barrier = {}
    return depart(fight, side)


def look_again(fight: Fight) -> None:
    """A side has changed in mid-round. If an order is now impossible, the round starts afresh."""
    engaging = any(it.order in ("naval_engagement", "bombard") for it in fight.sides)
    if engaging or not all(_can_fight(fight, it) for it in fight.sides):
        next_round(fight)


def carry_on(fight: Fight, how: Callable[[Fight], None]) -> None:
    """Every move is made through this. One that ends an operation lets the next in."""
    how(fight)
    fight.op.tick += 1
    fight.keep()
    if fight.op.state == Operation.State.DONE:
        world = fight.world
        for queued in sorted(
            world.operations.having("target", fight.op.target), key=lambda it: it.since
        ):
            if queued.step == steps.QUEUED:
                carry_on(Fight(world, queued), go)
