"""What is paid before any order: agreed trades, standing payments and upkeep.

In a plan only the planner's side is done, and the other is taken to be good for its part.
"""

from collections.abc import Mapping
from decimal import Decimal

from megagame.core.kit.system import Tracker
from megagame.systems.fan_council.models import Faction, Pact, Unit
from megagame.systems.fan_council.play import forces, land, pacts, works
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import economy
from megagame.systems.fan_council.rules.numbers import in_cents, plain, total
from megagame.systems.fan_council.terms import MP, PERMANENT, RP

WORDS_FOR_A_PROFIT = 100


def _owed(pact: Pact, prefix: str = "") -> dict[Tracker, Decimal]:
    return {it: Decimal(pact.terms.get(prefix + it.name, "0")) for it in (RP, MP)}


def _can_pay(world: World, faction: Faction, owed: Mapping[Tracker, Decimal]) -> bool:
    mp = world.has(faction, MP) + world.has(faction, PERMANENT)
    return not world.knows(faction) or (owed[RP] <= world.has(faction, RP) and owed[MP] <= mp)


def _pay(
    world: World, payer: Faction, payee: Faction, owed: Mapping[Tracker, Decimal], why: str
) -> None:
    if world.knows(payer):
        world.take(payer, RP, owed[RP], f"{why}, to {payee}")
        rest = owed[MP] - world.take(payer, MP, owed[MP], f"{why}, to {payee}")
        world.take(payer, PERMANENT, rest, f"{why}, to {payee}")
    for pool, amount in owed.items():
        world.gain(payee, pool, amount, f"{why}, from {payer}")


def _has_the_goods(world: World, giver: Faction, terms: Mapping[str, str]) -> bool:
    unit = world.units.get(terms.get("unit", ""))
    is_free = unit is not None and unit.state in (Unit.State.READY, Unit.State.WRECK)
    return not world.knows(giver) or (
        ("unit" not in terms or (unit is not None and is_free and unit.faction_id == giver.pk))
        and ("hex" not in terms or world.owners[terms["hex"]] == giver.pk)
        and ("option" not in terms or giver.equipment.get(terms["option"], 0) > 0)
    )


def _hand_over(world: World, giver: Faction, taker: Faction, terms: Mapping[str, str]) -> None:
    if unit := world.units.get(terms.get("unit", "")):
        forces.hand_over(world, unit, taker)
    if code := terms.get("hex"):
        land.give_hex(world, world.hex(code), taker)
    if design := terms.get("design"):
        taker.blueprints = taker.blueprints | {design: True}
    if item := terms.get("option"):
        works.stock(giver, item, -1)
        works.stock(taker, item, 1)
        if item != "mobile_hpg" and taker.boxes == "none" and giver.boxes != "none":
            taker.boxes = "limited"
        if item == "mobile_hpg" and len(terms.get("text", "").split()) > WORDS_FOR_A_PROFIT:
            world.gain(giver, RP, in_cents(world.tables["hpg_sale_profit"]), "Profit on an HPG")


def trade(world: World) -> list[Pact]:
    """In the order of their codes, whoever agreed first. Returns those that weren't paid."""
    world.heading, unpaid = "Trade", []
    for pact in list(pacts.agreed(world, pacts.TRADE)):
        maker, other = world.factions[pact.maker_id], world.factions[pact.other_id]
        given, wanted, pact.state = _owed(pact), _owed(pact, "want_"), Pact.State.OVER
        is_good = _can_pay(world, maker, given) and _has_the_goods(world, maker, pact.terms)
        if is_good and _can_pay(world, other, wanted):
            _pay(world, maker, other, given, "A trade")
            _pay(world, other, maker, wanted, "A trade")
            _hand_over(world, maker, other, pact.terms)
            said = f"Done: {pact}."
        else:
            said = f"Fell through, as {other if is_good else maker} couldn't pay: {pact}."
            unpaid.append(pact)
        for each in (maker, other):
            world.tell(each, said)
    for pact in (*pacts.agreed(world, pacts.PAYMENT), *pacts.agreed(world, pacts.CONTRACT)):
        maker, other = world.factions[pact.maker_id], world.factions[pact.other_id]
        if is_paid := _can_pay(world, maker, owed := _owed(pact)):
            _pay(world, maker, other, owed, "A standing payment")
        else:
            unpaid.append(pact)
        for each in (maker, other):
            world.tell(each, f"{'Paid' if is_paid else 'Not paid'}: {pact}.")
    return unpaid


def _bills(world: World, faction: Faction, withholds: bool) -> dict[str, Decimal]:
    tables, units = world.tables, world.units_of(faction)
    hired = forces.strength(world, (it for it in units if it.hired))
    bills = {f"NPC mercenaries of {plain(hired)} FP": hired / tables["npc_fp_per_rp"]}
    if faction.is_mercenary:
        fee = total(
            _owed(it)[RP] for it in pacts.agreed(world, pacts.CONTRACT, other_id=faction.pk)
        )
        bills["The MRBC’s fee"] = fee * (not withholds) * tables["mrbc_percent"] / 100
        weight = total(economy.upkeep_weight(forces.makeup(world, it), tables) for it in units)
        overhead = economy.overhead(weight, forces.strength(world, units), tables)
        bills[f"Overhead, on an upkeep weight of {plain(weight)}"] = overhead
    return {why: in_cents(amount) for why, amount in bills.items() if in_cents(amount)}


def upkeep(world: World, faction: Faction, withholds: bool) -> None:
    world.heading = "Upkeep"
    for why, amount in _bills(world, faction, withholds).items():
        paid = world.take(faction, RP, amount, why)
        world.tell(faction, f"{why}: {plain(paid)} RP.")
        if paid < amount:
            short = f"{why}: it is {plain(amount - paid)} RP short. Say what follows."
            world.refer(faction, "Unpaid upkeep", short)
