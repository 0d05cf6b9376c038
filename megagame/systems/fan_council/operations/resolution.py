"""One round's fighting. Each kind returns the side that dealt more; a tie is the defender's."""

from decimal import Decimal

from megagame.core.kit.words import count, listed, signed
from megagame.systems.fan_council.models import Unit
from megagame.systems.fan_council.operations import harm
from megagame.systems.fan_council.operations.fight import Fight, Side
from megagame.systems.fan_council.play import forces, pacts, teams
from megagame.systems.fan_council.rules import combat, formations
from megagame.systems.fan_council.rules.numbers import percent_of, plain, total

Figures = dict[str, Decimal]
SHOCKS = {"cd": "disrupted", "cr": "routed"}


def engaged(fight: Fight, side: Side) -> list[Unit]:
    return fight.fighters(side, fight.battle.in_space, side.support)


def _roll(fight: Fight, side: Side) -> int:
    roll, side.set_roll = side.set_roll or fight.dice.roll() + side.modifier, 0
    return max(roll, 2)


def special_forces(fight: Fight) -> None:
    """Those that were told to strike in this round."""
    world, number = fight.world, fight.battle.rounds_this_turn + 1
    for team in (it for it in world.units.having("at", fight.place.code) if it.is_team):
        did = team.did(world.turn)
        enemies = [
            it for it in fight.sides if not pacts.are_friends(world, it.commander, team.faction_id)
        ]
        if did.get("round") != number or not enemies:
            continue
        side, kind = enemies[-1], did["special"]
        forces.record(world, team, round=0, struck=team.at)
        before = forces.fp(world, team)
        if not (result := teams.attempt(world, team, kind, fight.leader(side), fight.dice)):
            fight.count("teams", before * (not world.units.holds(team)))
        elif kind == "disrupt":
            side.absent += int(Decimal(result))
            fight.say(f"Its signals are cut: {result}% of {fight.called(side)} is out of position.")
        else:
            side.starved += int(Decimal(result))
            forces.record(world, team, round=number + 1)
            fight.say(
                f"Its supplies burn: {side.starved}% of {fight.called(side)} is out for the turn."
            )


def throw(fight: Fight) -> None:
    """Each side's roll, and its chances of a critical event."""
    tables, fight.battle.was_rolled = fight.tables, True
    for side in fight.sides:
        side.roll, side.megamek = _roll(fight, side), False
        fp = fight.committed(side, engaged(fight, side))
        dealt = plain(combat.damage(fp, side.roll, tables))
        fight.say(
            f"{fight.called(side)} fights with {plain(fp)} FP and rolls {side.roll}, for {dealt}."
        )
    for side in fight.sides:
        own, theirs = (
            tables.result("resolution_marks", it.roll) for it in (side, fight.other(side))
        )
        for _ in range(own.startswith("c") + (theirs == "ec")):
            roll = fight.dice.roll()
            side.criticals += (events := int(tables.number("critical_chance", roll)))
            side.may_claim |= roll == 12
            gets = count(events, "critical event") if events else "none"
            fight.say(f"{fight.called(side)} has a chance of a critical, rolls {roll}: {gets}.")


def _board(fight: Fight, side: Side, largest: bool) -> None:
    world, tables = fight.world, fight.tables
    unit, ship = harm.craft(fight, fight.other(side))[-largest]
    faction = fight.leader(side)

    def marines(units: list[Unit]) -> Decimal:
        aboard = (
            forces.makeup(world, it).fp(formations.MARINE)
            for it in units
            if it.arm != formations.MARINE
        )
        return total(aboard) + fight.strength([it for it in units if it.arm == formations.MARINE])

    shuttles = sum(forces.makeup(world, it).count(formations.SHUTTLE) for it in fight.aero(side))
    ours = (
        marines(fight.units(side))
        + shuttles * tables["clan_shuttle_marines" if faction.clan else "shuttle_marines"]
    )
    theirs = marines([unit]) + tables["crew_marines"]
    dealt, taken = (combat.damage(it, fight.dice.roll(), tables) for it in (ours, theirs))
    fate = "capture" if dealt > taken else "fail to take"
    fight.say(f"Boarders deal {plain(dealt)} FP for {plain(taken)}, and {fate} the {ship.name}.")
    if dealt > taken:
        harm.lose_craft(fight, unit, ship, faction)


def _critical(fight: Fight, side: Side) -> str:
    enemy, chart = (
        fight.other(side),
        "aero_critical" if fight.battle.in_space else "ground_critical",
    )
    event = fight.tables.result(chart, roll := fight.dice.roll())
    if event.startswith("board") and not harm.craft(fight, enemy):
        fight.say(f"{fight.called(enemy)} has no ship of a known class to board.")
        event = "double"
    fight.say(
        f"Critical event for {fight.called(side)}, on {roll}: {combat.CRITICALS[event].label}."
    )
    side.modifier += event == "experience"
    enemy.modifier -= event == "commander_killed"
    enemy.routed |= event == "drive_off"
    if event.startswith("board"):
        _board(fight, side, event == "board_largest")
    elif event == "fuel_hit" and (ships := harm.craft(fight, enemy)):
        (unit, ship), roll = ships[-1], fight.dice.roll()
        is_lost = roll >= fight.tables["fuel_hit_target"]
        fight.say(
            f"On a roll of {roll}, the {ship.name} {'blows up' if is_lost else 'survives it'}."
        )
        if is_lost:
            harm.lose_craft(fight, unit, ship, None)
    return event


def simple_resolution(fight: Fight) -> Side:
    """After `throw`. Damage goes by the FP that each had as the round began."""
    tables = fight.tables
    began = {it.name: fight.committed(it, engaged(fight, it)) for it in fight.sides}
    events = {it.name: [_critical(fight, it) for _ in range(it.criticals)] for it in fight.sides}
    losses = {}
    for side in fight.sides:
        enemy = fight.other(side)
        dealt = combat.damage(began[enemy.name], enemy.roll, tables)
        spared = (
            percent_of(began[side.name], tables["forced_retreat_survivors"]) * enemy.claims_victory
        )
        dealt = combat.with_criticals(dealt, events[enemy.name], events[side.name])
        losses[side.name] = min(dealt, began[side.name] - spared)
    winner = take_losses(fight, losses)
    # Or a token force would tie with any army, since it has so little to lose.
    if len(standing := [it for it in fight.sides if losses[it.name] < began[it.name]]) == 1:
        winner = standing[0]
    for side in fight.sides:
        enemy = fight.other(side)
        if percent := sum(combat.CRITICALS[it].captures for it in events[enemy.name]):
            caught = percent_of(began[side.name], percent)
            caught = harm.hurt(fight, side, engaged(fight, side), caught, False, "captured")
            if caught:
                fight.say(f"{plain(caught)} FP of {fight.called(side)} are captured.")
        mark = tables.result("resolution_marks", enemy.roll) if engaged(fight, enemy) else ""
        side.disrupted = mark == "cd"
        side.routed |= mark == "cr" or enemy.claims_victory
        if mark in SHOCKS and engaged(fight, side):
            fight.say(
                f"{fight.called(side)} is {SHOCKS[mark]} by the enemy’s roll of {enemy.roll}."
            )
    return next(
        (it for it in fight.sides if it.claims_victory and not fight.other(it).claims_victory),
        winner,
    )


def take_losses(fight: Fight, losses: Figures, units: dict[str, list[Unit]] | None = None) -> Side:
    taken = {}
    for side in fight.sides:
        bearing = units[side.name] if units else engaged(fight, side)
        fight.battle.veterans = sorted({*fight.battle.veterans, *(it.code for it in bearing)})
        fp = min(losses[side.name], fight.strength(bearing))
        fight.say(f"{fight.called(side)} takes {plain(fp)} FP of damage.")
        taken[side.name] = harm.hurt(fight, side, bearing, losses[side.name])
    return fight.attack if taken[fight.defence.name] > taken[fight.attack.name] else fight.defence


def from_megamek(fight: Fight, percents: dict[str, int]) -> Side:
    fp = {it.name: fight.committed(it, engaged(fight, it)) for it in fight.sides}
    return take_losses(fight, {name: percent_of(fp[name], percents[name]) for name in fp})


def breaking(fight: Fight, side: Side, roll: int) -> tuple[Decimal, str]:
    """The damage, and its working. The table runs downwards, so the runners' bonus costs them."""
    is_barring = fight.battle.barrier["by"] == side.name
    modifier = fight.tables.whole("break_modifier") * (-1 if is_barring else 1)
    fp = fight.strength(
        fight.aero(side) if is_barring else [it for it in fight.units(side) if not it.cargo]
    )
    percent = fight.tables.number("interdiction", roll + modifier)
    return percent_of(
        fp, percent
    ), f"{roll} {signed(modifier)}, for {plain(percent)}% of {plain(fp)} FP"


def break_interdiction(fight: Fight, runner: Side) -> Side:
    guard, losses, fight.battle.was_rolled = fight.other(runner), {}, True
    for side in fight.sides:
        losses[fight.other(side).name], working = breaking(fight, side, _roll(fight, side))
        fight.say(f"On the interdiction table, {fight.called(side)} rolls {working}.")
    return take_losses(
        fight, losses, {runner.name: fight.units(runner), guard.name: fight.aero(guard)}
    )


def bombard(fight: Fight, side: Side) -> Side:
    enemy, dice, fight.battle.was_rolled = fight.other(side), fight.dice, True
    salvos = int(fight.strength(fight.warships(side)) / fight.tables["bombardment_fp"])
    rolls = [dice.roll() for _ in range(salvos)]
    dealt, astray = Decimal(sum(rolls)), Decimal(sum(dice.roll() for it in rolls if it <= 3))
    fight.say(f"{fight.called(side)} bombards from orbit, rolling {listed(rolls) or 'nothing'}.")
    if enemy.order == "scatter":
        exposed = dice.roll() + 5
        dealt = min(dealt, percent_of(fight.strength(fight.troops(enemy)), exposed))
        fight.say(f"Scattered, only {exposed}% of {fight.called(enemy)} is exposed.")
    troops = {it.name: fight.troops(it) for it in fight.sides}
    return take_losses(fight, {enemy.name: dealt, side.name: astray}, troops)


def run_blockade(fight: Fight) -> str:
    dice, result = fight.dice, fight.tables.result("blockade_running", roll := fight.dice.roll())
    fight.say(f"Running the blockade, on a roll of {roll}: {result.replace('_', ' ')}.")
    if result == "caught":
        runners, guards = fight.units(fight.attack), fight.aero(fight.defence)
        losses = {
            fight.attack.name: percent_of(fight.strength(guards), 5 * dice.roll()),
            fight.defence.name: percent_of(fight.strength(runners), 5 * dice.roll(1)),
        }
        take_losses(fight, losses, {fight.attack.name: runners, fight.defence.name: guards})
        fight.battle.was_rolled = True
    return result
