"""Buying movement, research, copying designs and exploring."""

from decimal import Decimal

from megagame.systems.fan_council import terms
from megagame.systems.fan_council.models import Faction, Hex, Unit
from megagame.systems.fan_council.orders import asks
from megagame.systems.fan_council.orders.books import Books, Cost, need
from megagame.systems.fan_council.orders.kinds import Group, Plan, Stage
from megagame.systems.fan_council.play import forces, income, land, works
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import economy, elements
from megagame.systems.fan_council.rules.numbers import ZERO, plain

order = Group("Economy and research", Stage.RESEARCH)


@order(
    "Buy MP",
    Stage.BUYING,
    planned=True,
    amount=asks.amount("MP"),
    option=asks.one_of("From", {"mercenaries": "Your NPC mercenaries"}, blank="Merchants"),
)
def buy_mp(books: Books, amount: Decimal, option: str | None) -> Plan:
    """They join this turn's cyclical pool. Your NPC mercenaries sell theirs cheaply."""
    world, tables = books.world, books.tables
    if option:
        hired = [it for it in world.units_of(books.faction) if it.hired]
        most = income.generated(world, books.faction, hired)
        claim = books.claim("hired mp", f"Your mercenaries have {plain(most)} MP.", most, amount)
        yield Cost(max(amount * tables["npc_mp_price"], tables["npc_least_price"]), claims=[claim])
    else:
        yield Cost(amount * tables["mp_price"])
    world.gain(books.faction, terms.MP, amount, "Bought")


@order("Withhold the MRBC’s fee")
def withhold(books: Books) -> Plan:
    """For a mercenary command. It loses its listing, and the GMs say what follows."""
    need(books.faction.is_mercenary, "Only a mercenary command pays the MRBC.")
    yield Cost(claims=[books.claim("mrbc", "You have already said so.")])
    books.world.refer(
        books.faction, "Struck off by the MRBC", "It withheld its fee. Say what follows."
    )


def prestige(world: World, faction: Faction) -> int:
    return min(len(land.working(world, faction, elements.PF)), world.tables.whole("most_pf_bonus"))


def is_research_free(world: World) -> bool:
    since = world.turn - world.scene.setting(terms.FREE_RESEARCH)
    return since >= 0 and not since % max(world.tables.whole("research_every"), 1)


def roll_research(world: World, faction: Faction) -> None:
    dice, tables = world.dice(f"{faction.team.code}/research"), world.tables
    roll, target = dice.roll(), tables.whole("research_target") - prestige(world, faction)
    world.note(faction, f"R&D: {roll}, needing {target}.")
    if roll < target:
        return world.tell(faction, "R&D has made no breakthrough this turn.")
    roll = dice.roll() + len(land.working(world, faction, elements.PF))
    found = tables.result("breakthrough", roll)
    world.tell(faction, f"R&D has made a breakthrough. {found}".strip())
    chart = f"The chart says: {found}" if found else "The pack has no chart."
    return world.refer(faction, "A breakthrough", f"Its roll on the chart is {roll}. {chart}")


@order("R&D roll", standing=True)
def research(books: Books) -> Plan:
    """A breakthrough takes 12 on 2d6, less 1 for each of up to three prestigious facilities."""
    is_free = is_research_free(books.world)
    claim = books.claim("research", "There is one R&D roll a turn.")
    price, remark = (
        (ZERO, "This turn’s roll is free.") if is_free else (books.tables["research_cost"], "")
    )
    yield Cost(price, claims=[claim], remark=remark)
    if not is_free:
        roll_research(books.world, books.faction)


def _production_cost(books: Books, design: str) -> Decimal:
    if design.upper() not in books.tables.formations:
        return ZERO
    makeup = books.tables.makeup({design.upper(): 1})
    return economy.cost_of(makeup, economy.usual_movement(makeup), books.tables)


@order(
    "Develop a design",
    design=asks.menu(
        "Blueprint", lambda books: {it: (it, it) for it in sorted(books.faction.blueprints)}
    ),
    unit=asks.unit("An example to take apart", blank="None"),
)
def develop(books: Books, design: str, unit: Unit | None) -> Plan:
    """It takes 2d6 turns. Taking an example apart halves the cost."""
    world, faction, tables, code = books.world, books.faction, books.tables, design.upper()
    price = max(
        tables["development_cost"],
        tables["development_multiplier"] * _production_cost(books, design),
    )
    claims = [books.claim(f"design {design}", "That is already being developed.")]
    if unit:
        need(code in unit.parts, f"{unit} has no {design}.")
        price, claims = price / 2, [*claims, *books.busy(unit, at="works")]
    yield Cost(price, claims=claims)
    if unit:
        unit.parts = {it: left for it, n in unit.parts.items() if (left := n - (it == code))}
        unit.base = min(unit.base, forces.makeup(world, unit).fp())
        if not unit.parts or (unit.lost and not forces.fp(world, unit)):
            forces.disband(world, unit)
        books.tell(f"One {design} of {unit} has been taken apart.")
    genuine, turns = faction.blueprints[design], books.dice.roll()
    faction.blueprints = {name: it for name, it in faction.blueprints.items() if name != design}
    works.begin(
        world,
        faction,
        works.DESIGN,
        f"The design of {design}",
        "",
        turns,
        design=design,
        genuine=genuine,
    )
    books.tell(works.when(world, turns))


def colonise(world: World, faction: Faction, place: Hex) -> None:
    if place.owner_id not in (None, faction.pk):
        return world.tell(faction, f"Another faction has claimed {place} first.")
    if place.owner_id is None:
        land.give_hex(world, place, faction)
    locked_until = world.turn + world.tables.whole("colony_turns") - 1
    land.add(world, place.code, elements.MEMBER, faction, locked_until=locked_until)
    place.uncharted = False
    return world.tell(faction, f"You have found a world at {place}. It is a member world.")


@order(
    "Explore", hex=asks.place(), text=asks.prose("Records that show where to look", blank="None")
)
def explore(books: Books, hex: Hex, text: str | None) -> Plan:
    """Look for a world, in your own hex or nobody's. Records help, if the GMs accept them."""
    world, faction, tables = books.world, books.faction, books.tables
    need(not faction.is_mercenary, "A mercenary command can hold no worlds.")
    need(hex.owner_id in (None, faction.pk), f"{hex} is another faction's.")
    worlds = len(land.found_in(world, hex.code, *elements.WORLDS))
    bonus = min(max(worlds - 1, 0), tables.whole("most_worlds_bonus"))
    target = (
        tables.whole("exploration_target")
        - bonus
        + hex.uncharted * tables.whole("uncharted_penalty")
    )
    yield Cost(tables["exploration_cost"], remark=f"It takes {target} or more on 2d6.")
    roll = books.dice.roll()
    world.note(faction, f"Exploring {hex.code}: {roll}, needing {target}.")
    if roll >= target:
        colonise(world, faction, hex)
    elif text and roll + tables["records_bonus"] >= target:
        books.tell("It comes down to your records, which the GMs are weighing.")
        prize = {"label": "Accept the records", "world": hex.code}
        asked = f"It finds a world at {hex} only if these records will do: {text}"
        world.refer(faction, "Exploration", asked, prize=prize)
    else:
        books.tell("Nothing was found.")
