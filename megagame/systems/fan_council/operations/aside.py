"""The moves that may be made whoever's turn it is: reinforcing, allying, terms and surrender."""

from decimal import Decimal

from megagame.systems.fan_council.models import Faction, Operation, Unit
from megagame.systems.fan_council.operations import flow, harm, mustering
from megagame.systems.fan_council.operations.fight import DECLARE, QUEUED, Fight, Side
from megagame.systems.fan_council.operations.moves import Mover, move
from megagame.systems.fan_council.orders import asks, attacks, movement, spying
from megagame.systems.fan_council.orders.books import Books, Cost, need
from megagame.systems.fan_council.play import forces, land, pacts
from megagame.systems.fan_council.rules import combat
from megagame.systems.fan_council.rules.numbers import plain
from megagame.systems.fan_council.terms import RP

OUTCOMES = {"we_leave": "We withdraw", "they_leave": "They withdraw"}


def is_between_rounds(mover: Mover) -> bool:
    """No dice are on the table."""
    return mover.fight.op.step == DECLARE


def leads(mover: Mover) -> bool:
    return is_between_rounds(mover) and mover.takes_part and mover.commands


def _odds_against(mover: Mover, side: Side) -> Decimal:
    fight = mover.fight
    ours, theirs = (fight.strength(fight.units(it)) for it in (side, fight.other(side)))
    return theirs / ours if ours else Decimal(0)


def _may_reinforce(mover: Mover) -> bool:
    battle = mover.battle
    return (
        is_between_rounds(mover)
        and battle.round > 0
        and not (battle.is_passing or mover.fight.is_raid)
    )


def _is_in_reserve(mover: Mover, unit: Unit) -> bool:
    kind = "offensive" if mover.side is mover.fight.attack else "defensive"
    did = unit.did(mover.turn)
    return (did.get("order"), did.get("target")) == (f"{kind} reserve", mover.fight.place.code)


def _has_reserves(mover: Mover) -> bool:
    if not (_may_reinforce(mover) and mover.takes_part) or mover.side.has_called_reserves:
        return False
    waiting = any(_is_in_reserve(mover, it) for it in mover.world.units_of(mover.faction))
    return waiting and _odds_against(mover, mover.side) > 1


def _send(mover: Mover, side: Side, units: list[Unit], rounds: int) -> None:
    for unit in units:
        forces.record(mover.world, unit, order="reinforcing")
        side.coming[unit.code] = mover.battle.round + 1 + rounds
    fp, when = plain(mover.fight.strength(units)), mover.battle.round + 1 + rounds
    mover.fight.say(f"{mover.faction} has {fp} FP on the way, for round {when}.")


def _reserves(books: Books) -> asks.Options:
    assert isinstance(books, Mover)
    return asks.listing(books, lambda it: _is_in_reserve(books, it))


@move("Call up reserves", when=_has_reserves, units=asks.some("Reserves", _reserves))
def call_reserves(mover: Mover, units: list[Unit]) -> None:
    """Once only. They come a round later, and may bring you up to what the attacker began with."""
    fight, side = mover.fight, mover.side
    most = Decimal(fight.attack.began_with) - fight.strength(fight.units(side))
    need(
        fight.strength(units) <= most, f"You may call up {plain(max(most, Decimal(0)))} FP at most."
    )
    side.has_called_reserves = True
    _send(mover, side, units, rounds=1)


def _friendly_side(mover: Mover) -> Side | None:
    if mover.takes_part:
        return mover.side
    if mover.faction.pk in mover.fight.op.facts.get("quit", ()):
        return None
    friends = [
        it
        for it in mover.fight.sides
        if pacts.are_friends(mover.world, it.commander, mover.faction.pk)
    ]
    return friends[0] if len(friends) == 1 else None


def _is_desperate(mover: Mover) -> bool:
    if not _may_reinforce(mover) or "unplanned" in spying.vigil(mover.world, mover.faction):
        return False
    return (side := _friendly_side(mover)) is not None and _odds_against(mover, side) >= 2


@move(
    "Unplanned reinforcement",
    when=_is_desperate,
    odds=lambda it: combat.odds(
        lambda roll: "A unit musters" if roll >= it.tables["muster_target"] else "It doesn’t"
    ),
    units=asks.force(lambda it: attacks.can_fight(it) and movement.can_move(it) and not it.is_team),
)
def unplanned(mover: Mover, units: list[Unit]) -> None:
    """Once a turn, for 2 MP per FP per hex. The hex that they leave yields nothing next turn."""
    fight, world, faction, side = mover.fight, mover.world, mover.faction, _friendly_side(mover)
    assert side
    start, most = units[0].at, min(movement.reach_of(mover, it) for it in units)
    busy = mustering.spoken_for(world, fight.op) | {*side.coming}
    need(
        start != fight.place.code and busy.isdisjoint(it.code for it in units),
        "They are fighting already.",
    )
    movement.check_clear(mover, path := movement.path_from(mover, start, [fight.place.code], most))
    steps = land.length(world, path)
    need(steps <= most, f"They go {most} hexes at most.")
    mp = fight.strength(units) * steps * mover.tables["unplanned_mp"]
    mover.pay(Cost(mp=mp), f"Unplanned reinforcement of {fight.place}")
    faction.vigil = spying.vigil(world, faction) | {"unplanned": True}
    if (home := world.hex(start)).owner_id == faction.pk:
        home.idle_until = max(home.idle_until, world.turn + 1)
        mover.tell(f"The mustering leaves {home} without income next turn.")
    rolls = {it: fight.dice.roll() for it in units}
    mover.tell(f"Mustering: {'; '.join(f'{it} rolls {roll}' for it, roll in rolls.items())}.")
    _send(
        mover,
        side,
        [it for it, roll in rolls.items() if roll >= mover.tables["muster_target"]],
        rounds=2,
    )


def _bystanders(mover: Mover) -> tuple[list[Unit], list[Operation]]:
    """Its units in the hex that aren't in the fight; and its forces that are at the door."""
    fight, code = mover.fight, mover.fight.place.code
    taken = {*fight.attack.units, *fight.defence.units}
    here = [
        it
        for it in mustering.available(fight, mover.faction, code)
        if it.at == code and it.code not in taken
    ]
    others = (
        it
        for it in mover.world.operations.having("target", code)
        if it.attacker_id == mover.faction.pk
    )
    near = [
        it
        for it in others
        if it != fight.op and it.mission == fight.op.mission and len(it.route) <= 1
    ]
    return here, [it for it in near if it.state == Operation.State.READY or it.step == QUEUED]


def _may_join(mover: Mover) -> bool:
    is_open = is_between_rounds(mover) and not (mover.battle.is_passing or mover.fight.is_raid)
    if not is_open or (side := _friendly_side(mover)) is None:
        return False
    here, coming = _bystanders(mover)
    return bool(here or (coming and side is mover.fight.attack))


@move("Join the fight", when=_may_join)
def join(mover: Mover) -> None:
    """Your forces here fight under one commander: whoever has most, unless they hand it over."""
    fight, world, side = mover.fight, mover.world, _friendly_side(mover)
    assert side
    units, coming = _bystanders(mover)
    for op in coming if side is fight.attack else ():
        force = (it for it in Fight(world, op).force if it.at in (op.facts["start"], op.target))
        units += [
            it for it in force if it not in units and it.code not in mustering.spoken_for(world, op)
        ]
        op.state, op.step, op.waiting, op.tick = Operation.State.DONE, "", [], op.tick + 1
    forces.place(world, units, fight.place.code)
    side.units = sorted({*side.units, *(it.code for it in units)})
    fight.say(f"{mover.faction} joins in, with {plain(fight.strength(units))} FP.")
    ours, theirs = (
        [it for it in fight.units(side) if it.faction_id == pk]
        for pk in (mover.faction.pk, side.commander)
    )
    if fight.strength(ours) > fight.strength(theirs):
        _put_in_command(mover, side, mover.faction)


def _put_in_command(mover: Mover, side: Side, faction: Faction) -> None:
    op, was, side.commander = mover.fight.op, side.commander, faction.pk
    op.waiting = [faction.pk if it == was else it for it in op.waiting]
    mover.fight.say(f"{faction} commands that side.")


def _partners(books: Books) -> asks.Options:
    assert isinstance(books, Mover)
    others = {it.faction_id for it in books.fight.units(books.side)} - {books.faction.pk}
    return {it.team.code: (it.name, it) for pk, it in books.world.factions.items() if pk in others}


@move(
    "Hand over command",
    when=lambda it: leads(it) and _partners(it),
    faction=asks.menu("To", _partners),
)
def hand_command(mover: Mover, faction: Faction) -> None:
    """They make every decision for your side."""
    _put_in_command(mover, mover.side, faction)


@move(
    "Leave the alliance",
    when=lambda it: is_between_rounds(it) and it.takes_part and not it.commands,
)
def quit_fight(mover: Mover) -> None:
    """Your forces disengage at once, and take no more part."""
    fight, side = mover.fight, mover.side
    for unit in (it for it in fight.units(side) if it.faction_id == mover.faction.pk):
        side.units.remove(unit.code)
        unit.state = Unit.State.READY if unit.state == Unit.State.ENGAGED else unit.state
    fight.remember(quit=[*fight.op.facts.get("quit", ()), mover.faction.pk])
    fight.say(f"{mover.faction} disengages.")
    flow.look_again(fight)


def _own_side(books: Books) -> asks.Options:
    assert isinstance(books, Mover)
    return {
        it.code: (forces.described(books.world, it), it) for it in books.fight.units(books.side)
    }


@move(
    "Say who takes losses first",
    when=lambda it: leads(it) and len(_own_side(it)) > 1,
    units=asks.some("Units", _own_side, blank="Nobody"),
)
def screen(mover: Mover, units: list[Unit] | None) -> None:
    """Otherwise losses are shared in proportion."""
    mover.side.screen = [it.code for it in units or ()]


def _warships(books: Books) -> asks.Options:
    assert isinstance(books, Mover)
    return {
        it.code: (it.name, it)
        for it in books.fight.warships(books.side)
        if it.faction_id == books.faction.pk
    }


@move(
    "Scuttle a WarShip",
    when=lambda it: is_between_rounds(it) and it.takes_part and _warships(it),
    unit=asks.menu("Which", _warships),
)
def scuttle(mover: Mover, unit: Unit) -> None:
    """It and its escorts leave the fight. The crew escape, and the wreck can be salvaged."""
    fight = mover.fight
    fight.count("scuttled", forces.fp(mover.world, unit))
    fight.say(f"{unit} is scuttled.")
    harm.leave_a_wreck(fight, unit)
    forces.disband(mover.world, unit)
    flow.look_again(fight)


@move(
    "Break zellbrigen",
    when=lambda it: leads(it) and it.fight.op.mission == "trial" and not it.battle.broke_zellbrigen,
)
def dishonour(mover: Mover) -> None:
    """The Trial's salvage is then rolled for, instead of being half."""
    mover.battle.broke_zellbrigen = True
    mover.fight.say(f"{mover.faction} breaks zellbrigen.")


@move(
    "Offer terms",
    when=leads,
    option=asks.one_of("So that", OUTCOMES),
    rp=asks.amount("We pay, in RP", blank="None"),
    want_rp=asks.amount("They pay, in RP", blank="None"),
    text=asks.prose("Anything else", blank="None"),
)
def offer_terms(
    mover: Mover, option: str, rp: Decimal | None, want_rp: Decimal | None, text: str | None
) -> None:
    """If they accept before the round is fought, the side that withdraws goes unharmed."""
    need((rp or 0) <= mover.world.has(mover.faction, RP), "You haven't that many RP.")
    leaving = mover.side if option == "we_leave" else mover.enemy
    pays = {mover.side.name: plain(rp or 0), mover.enemy.name: plain(want_rp or 0)}
    mover.battle.offer = {"by": mover.side.name, "leaving": leaving.name, "pays": pays}
    paid = [
        f"{mover.fight.called(mover.fight.side(name))} pays {it} RP"
        for name, it in pays.items()
        if it != "0"
    ]
    said = ", and ".join([f"{mover.fight.called(leaving)} withdraws", *paid])
    mover.fight.say(f"{mover.faction} offers terms: {said}. {text or ''}".strip())


@move(
    "Accept their terms", when=lambda it: leads(it) and it.battle.offer.get("by") == it.enemy.name
)
def accept_terms(mover: Mover) -> None:
    """They are in the thread."""
    fight, world, offer = mover.fight, mover.world, mover.battle.offer
    for side in fight.sides:
        payer, rp = fight.leader(side), Decimal(offer["pays"][side.name])
        need(world.has(payer, RP) >= rp, f"{payer} can't pay that.")
        world.take(payer, RP, rp, f"Terms at {fight.place}")
        world.gain(fight.leader(fight.other(side)), RP, rp, f"Terms at {fight.place}")
    fight.say(f"{mover.faction} accepts.")
    flow.concede(fight, fight.side(offer["leaving"]))


@move("Surrender", when=leads)
def surrender(mover: Mover) -> None:
    """They take your side's units in this fight, and may ransom the personnel."""
    side = mover.side
    harm.surrender(mover.fight, side, mover.fight.units(side))
    flow.concede(mover.fight, side)
