"""The combat orders of a round, and the choices that may follow the dice.

Of those that answer a step, the first that is legal is the one that a GM gives for an absent side.
"""

from decimal import Decimal

from megagame.systems.fan_council.models import Unit
from megagame.systems.fan_council.operations import ending, flow, harm, resolution
from megagame.systems.fan_council.operations.fight import (
    CONFIRM,
    CRITICAL,
    DECLARE,
    LEAVE,
    MEGAMEK,
    PRESS,
    PURSUIT,
)
from megagame.systems.fan_council.operations.moves import Mover, Odds, move
from megagame.systems.fan_council.orders import asks
from megagame.systems.fan_council.orders.books import need
from megagame.systems.fan_council.rules import combat
from megagame.systems.fan_council.rules.numbers import plain

SHARE = asks.amount("Percentage of the force to commit", blank="All of it", places=0)
SUPPORT, IN_MEGAMEK = asks.flag("With ground support"), asks.flag("In MegaMek, if they agree")
MARKS = {
    "ec": ", a chance for them",
    "c": ", a chance of a critical",
    "cd": ", and they are disrupted",
    "cr": ", and they are routed",
}


def _declare(
    mover: Mover, order: str, said: str, amount: int | None = None, **how: bool | None
) -> None:
    need((amount or 1) <= 100, "A percentage goes up to 100.")
    side = mover.side
    side.order, side.share = order, amount or 100
    side.support, side.megamek = bool(how.get("support")), bool(how.get("megamek"))
    in_space = order == "naval_engagement" or (
        mover.battle.in_space and not mover.fight.is_invasion
    )
    units = mover.fight.fighters(side, in_space, side.support)
    need(not amount or mover.fight.committed(side, units), "That percentage comes to no FP.")
    details = {
        f"{side.share}% of its force": amount,
        "ground support": side.support,
        "a wish for MegaMek": side.megamek,
    }
    with_what = " and ".join(it for it, has in details.items() if has)
    mover.fight.say(f"{mover.faction} declares {said}{with_what and f', with {with_what}'}.")
    mover.battle.to_declare.remove(side.name)
    flow.declare_next(mover.fight)


def _odds(mover: Mover, in_space: bool) -> Odds:
    side, tables = mover.side, mover.tables
    fp = mover.fight.committed(side, mover.fight.fighters(side, in_space, support=False))

    def result(roll: int) -> str:
        mark = MARKS.get(tables.result("resolution_marks", roll + side.modifier), "")
        return f"Deals {plain(combat.damage(fp, roll + side.modifier, tables))} FP{mark}"

    return combat.odds(result)


def _in_space(mover: Mover) -> Odds:
    return _odds(mover, in_space=True)


def _here(mover: Mover) -> Odds:
    return _odds(mover, mover.battle.in_space and not mover.fight.is_invasion)


def _is_guard(mover: Mover) -> bool:
    return mover.battle.barrier.get("by") == mover.side.name


def _is_barred(mover: Mover) -> bool:
    """A routed force may still try to break out, but not in."""
    barrier = mover.battle.barrier
    return (
        bool(barrier)
        and not _is_guard(mover)
        and (barrier["beyond"] == LEAVE or not mover.side.routed)
    )


def _stands(mover: Mover) -> bool:
    return not (mover.battle.barrier or mover.side.routed)


@move("Interdict", DECLARE, when=_is_guard, odds=_in_space, megamek=IN_MEGAMEK)
def interdict(mover: Mover, megamek: bool) -> None:
    """Your aerospace bars their way, until a quarter of it is destroyed."""
    kind = "Offensive" if mover.battle.barrier["beyond"] == LEAVE else "Defensive"
    _declare(mover, "interdict", f"{kind} Interdiction", megamek=megamek)


@move("Let them through", DECLARE, when=lambda it: _is_guard(it) and not it.battle.forced)
def stand_aside(mover: Mover) -> None:
    """Your aerospace is spared, and nothing stops their transports."""
    mover.fight.say(f"{mover.faction} lets them through.")
    flow.let_through(mover.fight)


def _defends(mover: Mover) -> bool:
    return _stands(mover) and mover.side is mover.fight.defence


@move(
    "Defense", DECLARE, when=_defends, odds=_here, amount=SHARE, support=SUPPORT, megamek=IN_MEGAMEK
)
def defend(mover: Mover, amount: int | None, support: bool, megamek: bool) -> None:
    """You fight if they attack. With ground support, your fighters and DropShips join in."""
    _declare(
        mover,
        "defend",
        "Defense",
        amount,
        support=support and not mover.fight.is_raid,
        megamek=megamek,
    )


def _may_attack(mover: Mover) -> bool:
    fight = mover.fight
    is_theirs = fight.is_invasion or mover.side is fight.attack
    return _stands(mover) and is_theirs and fight.op.mission != "tactical_bombardment"


@move(
    "Attack",
    DECLARE,
    when=_may_attack,
    odds=_here,
    amount=SHARE,
    support=SUPPORT,
    megamek=IN_MEGAMEK,
)
def attack(mover: Mover, amount: int | None, support: bool, megamek: bool) -> None:
    """A round of Simple Resolution. With ground support, your fighters and DropShips join in."""
    _declare(mover, "attack", "an attack", amount, support=support, megamek=megamek)


def _may_engage(mover: Mover) -> bool:
    fight = mover.fight
    is_open = _is_barred(mover) or (fight.is_invasion and _stands(mover))
    return is_open and all(map(fight.aero, fight.sides))


@move(
    "Naval engagement", DECLARE, when=_may_engage, odds=_in_space, amount=SHARE, megamek=IN_MEGAMEK
)
def naval_engagement(mover: Mover, amount: int | None, megamek: bool) -> None:
    """Your aerospace fights theirs."""
    _declare(mover, "naval_engagement", "a Naval Engagement", amount, megamek=megamek)


def _breaking_odds(mover: Mover) -> Odds:
    def result(roll: int) -> str:
        dealt, _ = resolution.breaking(mover.fight, mover.side, roll + mover.side.modifier)
        return f"Deals {plain(dealt)} FP"

    return combat.odds(result)


@move(
    "Break interdiction",
    DECLARE,
    when=lambda it: _is_barred(it) and not it.fight.aero(it.side),
    odds=_breaking_odds,
)
def break_interdiction(mover: Mover) -> None:
    """Your transports attack, on the interdiction table."""
    _declare(mover, "break_interdiction", "Break Interdiction")


def _may_bombard(mover: Mover) -> bool:
    fight = mover.fight
    if fight.op.mission == "tactical_bombardment":
        return _stands(mover) and mover.side is fight.attack
    guns = fight.strength(fight.warships(mover.side)) >= mover.tables["bombardment_fp"]
    return _stands(mover) and fight.is_invasion and guns and not fight.holds_the_sky(mover.enemy)


def _salvo_odds(mover: Mover) -> Odds:
    return combat.odds(
        lambda roll: f"A salvo deals {roll} FP{', and 2d6 to your own' * (roll <= 3)}"
    )


@move("Tactical bombardment", DECLARE, when=_may_bombard, odds=_salvo_odds)
def bombard(mover: Mover) -> None:
    """A salvo for each 10 FP of WarShips, to which their troops have no answer."""
    _declare(mover, "bombard", "a Tactical Orbital Bombardment")


def _may_scatter(mover: Mover) -> bool:
    is_exposed = mover.fight.is_invasion or mover.fight.op.mission == "tactical_bombardment"
    return (
        _stands(mover)
        and is_exposed
        and bool(mover.fight.warships(mover.enemy) and mover.fight.troops(mover.side))
    )


@move(
    "Scatter",
    DECLARE,
    when=_may_scatter,
    odds=lambda it: combat.odds(lambda roll: f"{roll + 5}% is exposed"),
)
def scatter(mover: Mover) -> None:
    """Little of your force can be hit from orbit, but 2d6% of it misses the next round."""
    _declare(mover, "scatter", "Scatter")


def _may_leave(mover: Mover) -> bool:
    is_fleeing = mover.battle.barrier.get("beyond") == LEAVE
    is_free = mover.side.routed or not mover.battle.forced
    return is_free and not (_is_guard(mover) or is_fleeing)


@move("Retreat", DECLARE, when=_may_leave)
def retreat(mover: Mover) -> None:
    """To the nearest friendly hex, unless their aerospace bars the way. Static units are lost."""
    mover.fight.say(f"{mover.faction} retreats.")
    flow.retreat(mover.fight, mover.side)


def _may_orbit(mover: Mover) -> bool:
    fight = mover.fight
    has_the_sky = fight.holds_the_sky(mover.side) and not fight.holds_the_sky(mover.enemy)
    return fight.is_invasion and mover.side.routed and not mover.battle.barrier and has_the_sky


@move("Retreat to orbit", DECLARE, when=_may_orbit)
def orbit(mover: Mover) -> None:
    """You have lost on the ground, but hold the sky. The hex stays contested."""
    mover.side.order = "orbit"
    mover.fight.say(f"{mover.faction} retreats to orbit.")
    ending.conclude(mover.fight, mover.enemy)


def _may_hide(mover: Mover) -> bool:
    fight = mover.fight
    is_down = not mover.battle.barrier or mover.battle.barrier["beyond"] == LEAVE
    return (
        fight.is_invasion
        and is_down
        and mover.battle.battles > 0
        and bool(fight.troops(mover.side))
        and not _is_guard(mover)
    )


@move(
    "Guerrilla warfare",
    DECLARE,
    when=_may_hide,
    units=asks.force(lambda it: it.arm == "ground" and not it.cargo),
)
def guerrilla(mover: Mover, units: list[Unit]) -> None:
    """Up to 10 FP of troops go to ground, losing 1d6 FP as they do. The rest retreat."""
    fight, side, most = mover.fight, mover.side, mover.tables["guerrilla_fp"]
    need({*units} <= {*fight.troops(side)}, "They aren't in this fight.")
    hidden = (
        it
        for it in mover.world.units.having("at", fight.place.code)
        if it.state == Unit.State.GUERRILLA
    )
    size = fight.strength([*units, *(it for it in hidden if it.faction_id == mover.faction.pk)])
    need(size <= most, f"A faction may have {plain(most)} FP of guerrillas in a hex.")
    lost = harm.hurt(fight, side, units, Decimal(fight.dice.roll(1)), recovers=False)
    fight.say(f"Troops of {mover.faction} go to ground, losing {plain(lost)} FP.")
    for unit in units:
        unit.state = Unit.State.GUERRILLA
        side.units.remove(unit.code)
    if mover.battle.barrier or not fight.units(side):
        return flow.next_round(fight) if fight.units(side) else ending.depart(fight, side)
    return flow.retreat(fight, side)


@move("Press on", PRESS)
def press_on(mover: Mover) -> None:
    """The defence is rolled for, and from then the raid can't turn back."""
    flow.press_on(mover.fight)


@move("Withdraw", PRESS)
def withdraw(mover: Mover) -> None:
    """The defenders can't follow."""
    ending.depart(mover.fight, mover.side)


@move("Let them go", PURSUIT)
def let_go(mover: Mover) -> None:
    """They retreat unharmed."""
    ending.depart(mover.fight, mover.enemy)


@move("Offensive interdiction", PURSUIT)
def pursue(mover: Mover) -> None:
    """Your aerospace bars their retreat, until a quarter of it is destroyed."""
    flow.bar(mover.fight, mover.side, LEAVE)


@move("Take the critical events", CRITICAL)
def take_criticals(mover: Mover) -> None:
    """Three rolls on the table."""
    mover.side.may_claim = False
    flow.after_the_dice(mover.fight)


@move("Declare victory", CRITICAL)
def claim_victory(mover: Mover) -> None:
    """Instead of those three, they must retreat. A tenth of their force is sure to survive."""
    side = mover.side
    side.may_claim, side.claims_victory = False, True
    side.criticals = max(side.criticals - int(mover.tables.number("critical_chance", 12)), 0)
    mover.fight.say(f"{mover.faction} declares victory.")
    flow.after_the_dice(mover.fight)


@move("Roll for it instead", MEGAMEK)
def roll_instead(mover: Mover) -> None:
    """If no match can be agreed, it is Simple Resolution."""
    flow.roll_it(mover.fight)


@move(
    "Enter the result",
    MEGAMEK,
    ours=asks.amount("Percentage of your Battle Value lost", blank="None", places=0),
    theirs=asks.amount("Percentage of theirs lost", blank="None", places=0),
)
def enter_result(mover: Mover, ours: int | None, theirs: int | None) -> None:
    """The other side then confirms it."""
    need(max(ours or 0, theirs or 0) <= 100, "A percentage goes up to 100.")
    fight, mover.battle.result = (
        mover.fight,
        {mover.side.name: ours or 0, mover.enemy.name: theirs or 0},
    )
    fight.say(f"{mover.faction} reports losing {ours or 0}%, to the enemy’s {theirs or 0}%.")
    fight.ask(CONFIRM, fight.leader(mover.enemy))


@move("Confirm the result", CONFIRM)
def confirm(mover: Mover) -> None:
    """The losses are applied."""
    mover.fight.say(f"{mover.faction} confirms it.")
    flow.end_round(
        mover.fight, resolution.from_megamek(mover.fight, mover.battle.result), is_battle=True
    )


@move("Call a GM", CONFIRM, text=asks.prose("What is wrong with it"))
def dispute(mover: Mover, text: str) -> None:
    """The result is set aside, and either side or a GM may enter another."""
    fight = mover.fight
    fight.say(f"{mover.faction} disputes it: {text}")
    asked = f"At {fight.place}, it says: {text} Enter the right result for either side, under War."
    mover.world.refer(
        mover.faction, "A disputed MegaMek result", asked, other=fight.leader(mover.enemy)
    )
    fight.ask(MEGAMEK, *map(fight.leader, fight.sides))
