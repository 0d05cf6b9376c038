"""The intelligence operations that steal, mislead or guard."""

from megagame.systems.fan_council.models import Faction, Unit
from megagame.systems.fan_council.orders import asks, spying
from megagame.systems.fan_council.orders.books import Books, need
from megagame.systems.fan_council.orders.intelligence import BONUS, order
from megagame.systems.fan_council.orders.kinds import Plan, Stage
from megagame.systems.fan_council.orders.spying import NOTHING, Roll
from megagame.systems.fan_council.play import forces, land
from megagame.systems.fan_council.rules import formations


@order(
    "Industrial espionage",
    faction=asks.faction("Neighbour"),
    design=asks.line("The design or technology", blank="Whatever can be had"),
    bonus=BONUS,
)
def espionage(books: Books, faction: Faction, design: str | None, bonus: int | None) -> Plan:
    """Steal plans: anything on 8, a named small unit's on 10, and a technology or a ship on 12."""
    world, tables = books.world, books.tables
    borders = {world.owners[it] for it in land.border(world, books.faction)}
    need(faction.pk in borders or books.faction.is_mercenary, f"{faction} isn't your neighbour.")
    yield spying.price(books, "espionage", bonus, f"{faction.pk} {design}")
    roll = spying.roll(books, f"Industrial espionage on {faction}", bonus, faction)
    made = tables.formations.get((design or "").upper())
    size = "small" if made and made.kind not in formations.LARGE else "large"
    target = tables[f"{size}_design_target" if design else "intelligence_target"]
    have = {it.casefold() for it in (*books.faction.designs, *books.faction.blueprints)}
    new = [it for it in faction.designs if it.casefold() not in have]
    fitting = [it for it in new if it.casefold() == (design or it).casefold()]
    if roll.total < target:
        books.tell(NOTHING)
    elif fitting:
        stolen = books.dice.pick(fitting)
        books.faction.blueprints = books.faction.blueprints | {stolen: not roll.is_false}
        books.tell(f"You have the plans for {stolen}, which you can now develop.")
    else:
        books.tell("Your agents got in. What they found is for the GMs to tell you.")
        false = " The report is FALSE, so invent something." * roll.is_false
        asked = f"It sought {design or 'anything'} from {faction}, who has no such design listed."
        world.refer(books.faction, "Industrial espionage", asked + false, other=faction)


def _for_the_gms(
    books: Books, what: str, text: str, bonus: int | None, target: Faction | None
) -> Roll:
    roll = spying.roll(books, what, bonus, target)
    books.tell("What came of it is for the GMs to tell you.")
    if roll.is_false:
        asked = f"Its report is FALSE. Mislead them, as if it had rolled {roll.total}."
    else:
        asked = f"It rolled {roll.total}. Set its difficulty, and say what came of it."
    books.world.refer(books.faction, what, f"They wrote: “{text}” {asked}", other=target)
    return roll


@order(
    "Domestic disinformation",
    Stage.GUARDING,
    text=asks.prose("What is to be hidden"),
    unit=asks.unit("A team whose nationality it hides", lambda it: it.is_team, blank="None"),
    bonus=BONUS,
)
def conceal(books: Books, text: str, unit: Unit | None, bonus: int | None) -> Plan:
    """Hide one detail of what you are doing. It usually takes 8, but the GMs judge that."""
    yield spying.price(books, "conceal", bonus, text)
    roll = _for_the_gms(books, "Domestic disinformation", text, bonus, None)
    if unit and not roll.is_false and roll.total >= books.tables["intelligence_target"]:
        forces.record(books.world, unit, covered=True)


@order(
    "Foreign disinformation",
    faction=asks.faction("About"),
    text=asks.prose("What is to be believed"),
    bonus=BONUS,
)
def frame(books: Books, faction: Faction, text: str, bonus: int | None) -> Plan:
    """Spread a falsehood about a rival. It usually takes 8, but the GMs judge that."""
    yield spying.price(books, "frame", bonus, f"{faction.pk} {text}")
    _for_the_gms(books, "Foreign disinformation", text, bonus, faction)


@order("Investigation", text=asks.prose("What you want to know"), bonus=BONUS)
def investigate(books: Books, text: str, bonus: int | None) -> Plan:
    """Look into something past. The GMs judge how hard that is."""
    yield spying.price(books, "investigate", bonus, text)
    _for_the_gms(books, "Investigation", text, bonus, None)


@order("Turn an agent", Stage.AGENTS, faction=asks.faction("Of"), bonus=BONUS)
def turn_agent(books: Books, faction: Faction, bonus: int | None) -> Plan:
    """On 10 or more, 1d6 of their operations against you this turn are misled or compromised."""
    yield spying.price(books, "turn_agent", bonus, faction.pk)
    roll = spying.roll(books, f"Turning an agent of {faction}", bonus, faction, can_be_turned=False)
    if not (face := int(books.tables.number("turn_agent", roll.total))):
        return books.tell("No agent was turned.")
    books.tell(f"An agent of {faction} has been turned.")
    if not roll.is_false:
        turned = {f"turned {faction.team.code}": [books.dice.roll(1), face]}
        books.faction.vigil = spying.vigil(books.world, books.faction) | turned


@order("Counterintelligence", Stage.GUARDING, standing=True, bonus=BONUS)
def counterintelligence(books: Books, bonus: int | None) -> Plan:
    """You notice more of others' failures, and learn whose they are. A bonus is their penalty."""
    yield spying.price(books, "counterintelligence", bonus)
    books.faction.vigil = spying.vigil(books.world, books.faction) | {"counter": bonus or 0}
