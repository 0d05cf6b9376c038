"""Losses: sharing them out, what they do to WarShips, and what is recovered."""

from decimal import Decimal

from megagame.systems.fan_council.models import Faction, Pact, Unit
from megagame.systems.fan_council.operations.fight import Fight, Side
from megagame.systems.fan_council.play import forces, pacts
from megagame.systems.fan_council.rules import combat, economy, formations
from megagame.systems.fan_council.rules.formations import Formation
from megagame.systems.fan_council.rules.numbers import QUARTER, ZERO, in_quarters, plain, total


def _shared(fight: Fight, side: Side, units: list[Unit], amount: Decimal) -> dict[Unit, Decimal]:
    found: dict[Unit, Decimal] = {}
    for is_screen in (True, False):
        group = [it for it in units if (it.code in side.screen) == is_screen]
        taken = combat.shares(amount, [forces.fp(fight.world, it) for it in group])
        found |= dict(zip(group, taken, strict=True))
        amount -= total(taken)
    return {unit: share for unit, share in found.items() if share}


def _add(fight: Fight, pile: str, fp: Decimal) -> None:
    setattr(fight.battle, pile, plain(Decimal(getattr(fight.battle, pile)) + fp))
    fight.count(pile, fp)


def hurt(
    fight: Fight,
    side: Side,
    units: list[Unit],
    amount: Decimal,
    recovers: bool = True,
    pile: str = "damage",
) -> Decimal:
    """Returns what was taken, before recovery."""
    world, battle, hit = fight.world, fight.battle, _shared(fight, side, units, amount)
    _add(fight, pile, taken := total(hit.values()))
    if battle.barrier.get("by") == side.name:
        battle.barrier["lost"] = plain(Decimal(battle.barrier["lost"]) + taken)
    for unit, share in hit.items():
        unit.lost += share
        if not forces.fp(world, unit):
            destroy(fight, unit, may_leave_a_wreck=pile == "damage")
        elif pile == "damage" and not side.megamek:
            _check_survival(fight, unit, share)
    mending = {it: min(share, it.lost) for it, share in hit.items() if world.units.holds(it)}
    back = combat.shares(combat.recovered(taken, fight.tables) * recovers, [*mending.values()])
    for unit, share in zip(mending, back, strict=True):
        unit.lost -= share
    if regained := total(back):
        _add(fight, pile, -regained)
        fight.say(f"Damage control: {fight.called(side)} recovers {plain(regained)} FP.")
    return taken


def leave_a_wreck(fight: Fight, unit: Unit) -> None:
    made = {"arm": unit.arm, "movement": unit.movement, "parts": unit.parts, "at": unit.at}
    owner = fight.world.factions[unit.faction_id]
    wreck = forces.raise_unit(fight.world, owner, unit.base, name=unit.name, **made)
    wreck.state, wreck.lost = Unit.State.WRECK, forces.full(fight.world, wreck)


def _roll_for_a_wreck(fight: Fight, unit: Unit) -> None:
    in_megamek = all(it.megamek for it in fight.sides)
    roll = fight.dice.roll() + in_megamek * fight.tables.whole("megamek_wreck_bonus")
    if is_whole := roll >= fight.tables["wreck_target"]:
        leave_a_wreck(fight, unit)
    fight.say(
        f"On a roll of {roll}, the ship {'can be salvaged' if is_whole else 'is a total loss'}."
    )


def destroy(fight: Fight, unit: Unit, may_leave_a_wreck: bool = True) -> None:
    fight.say(f"{unit} is {'destroyed' if may_leave_a_wreck else 'taken'}.")
    if may_leave_a_wreck and unit.movement in economy.WARSHIPS:
        _roll_for_a_wreck(fight, unit)
    forces.disband(fight.world, unit)


def fails_to_survive(fight: Fight, unit: Unit) -> bool:
    roll = fight.dice.roll()
    fight.say(f"{unit} rolls {roll} for survival.")
    return roll < fight.tables["survival_target"]


def _check_survival(fight: Fight, unit: Unit, share: Decimal) -> None:
    """On a low roll the damage falls on the ship itself, and its escorts may outlive it."""
    ship = forces.hull(fight.world, unit)
    if ship and fails_to_survive(fight, unit) and share >= ship:
        sink(fight, unit, ZERO)


def sink(fight: Fight, unit: Unit, more: Decimal) -> None:
    """Its WarShips are gone, and with them `more` FP than it has lost already."""
    world = fight.world
    _add(fight, "damage", more := min(more, forces.fp(world, unit)))
    if not (left := forces.fp(world, unit) - more):
        return destroy(fight, unit)
    fight.say(f"The WarShip of {unit} is destroyed, leaving {plain(left)} FP of survivors.")
    _roll_for_a_wreck(fight, unit)
    escorts = {
        code: n
        for code, n in unit.parts.items()
        if fight.tables.formations[code].kind != formations.WARSHIP
    }
    unit.name, unit.movement, unit.nukes = f"{unit.name[:70]} Survivors", economy.TRANSPORTED, 0
    return _remake(fight, unit, escorts, left)


def _remake(fight: Fight, unit: Unit, parts: dict[str, int], fp: Decimal) -> None:
    """With these formations, and exactly this strength."""
    unit.parts, unit.base, unit.lost = parts, fight.tables.makeup(parts).fp(), ZERO
    while forces.fp(fight.world, unit) < fp:
        unit.base += QUARTER
    unit.lost = forces.fp(fight.world, unit) - fp


def craft(fight: Fight, side: Side) -> list[tuple[Unit, Formation]]:
    """Its DropShips and anything larger, smallest first."""
    makeups = ((unit, forces.makeup(fight.world, unit)) for unit in fight.aero(side))
    found = [
        (unit, it) for unit, made in makeups for it, _ in made.parts if it.kind in formations.LARGE
    ]
    return sorted(found, key=lambda it: it[1].fp)


def lose_craft(fight: Fight, unit: Unit, ship: Formation, to: Faction | None) -> None:
    """One craft is destroyed or, with `to`, captured. A prize takes no more part."""
    world, code, had = fight.world, ship.name.upper(), forces.fp(fight.world, unit)
    worth = min(in_quarters(ship.fp * fight.tables[unit.quality]), had)
    rest = {it: left for it, n in unit.parts.items() if (left := n - (it == code))}
    if to:
        alone = fight.tables.makeup({code: 1})
        made = {
            "arm": unit.arm,
            "movement": economy.usual_movement(alone),
            "parts": {code: 1},
            "at": unit.at,
        }
        prize = forces.raise_unit(world, to, alone.fp(), name=f"Captured {ship.name}", **made)
        fight.remember(prizes=[*fight.op.facts.get("prizes", ()), prize.code])
        fight.count("boarded", worth - forces.fp(world, prize))
    else:
        _add(fight, "damage", worth)
        if ship.kind == formations.WARSHIP:
            _roll_for_a_wreck(fight, unit)
    if worth == had:
        return forces.disband(world, unit)
    if unit.movement in economy.WARSHIPS and not fight.tables.makeup(rest).count(
        formations.WARSHIP
    ):
        unit.movement = economy.TRANSPORTED
    return _remake(fight, unit, rest, had - worth)


def surrender(fight: Fight, side: Side, units: list[Unit]) -> None:
    """The conqueror has the equipment, and may ransom the personnel."""
    world, victor, ransoms = fight.world, fight.leader(fight.other(side)), dict[str, Decimal]()
    for unit in units:
        fp, whose = forces.fp(world, unit), unit.faction_id
        ransoms[whose] = ransoms.get(whose, ZERO) + combat.ransom(fp, unit.quality, fight.tables)
        kept = min(in_quarters(fp / fight.tables[unit.quality]), unit.base) * (not unit.is_team)
        for character in world.characters.having("rides", unit.code):
            character.captor_id = victor.pk
        forces.hand_over(world, unit, victor)
        unit.quality, unit.shaken, unit.fought, unit.lost = "regular", False, [], unit.base - kept
        unit.state, unit.hired = Unit.State.READY, False
        fight.count("surrendered", fp - forces.fp(world, unit))
        side.units.remove(unit.code)
        fight.remember(prizes=[*fight.op.facts.get("prizes", ()), unit.code])
        if unit.is_team:
            forces.disband(world, unit)
    for pk, ransom in ransoms.items():
        loser, rp = world.factions[pk], plain(ransom)
        fight.say(f"{loser} surrenders to {victor}. Its personnel may be ransomed for {rp} RP.")
        if ransom and loser != victor:
            pact = Pact(game=world.game, code=world.new_code(victor), kind=pacts.TRADE)
            pact.maker_id, pact.other_id = victor.pk, pk
            pact.terms = {"faction": loser.team.code, "want_rp": rp}
            pact.text = f"{victor} frees its prisoners from {fight.place}, for {rp} RP"
            world.pacts.add(pact)
