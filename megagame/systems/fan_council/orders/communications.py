"""Becoming a provider, building the network, and shutting it off."""

from megagame.systems.fan_council.models import Faction, Hex
from megagame.systems.fan_council.orders import asks
from megagame.systems.fan_council.orders.books import Books, Cost, need
from megagame.systems.fan_council.orders.kinds import Group, Plan, Stage
from megagame.systems.fan_council.orders.science import prestige
from megagame.systems.fan_council.play import land, networks, works
from megagame.systems.fan_council.play.networks import BOX_LEVELS, EQUIPMENT, HPG_LEVELS
from megagame.systems.fan_council.rules import elements

order = Group("Communications", Stage.BUILDING)


@order(
    "Improve provider status",
    Stage.RESEARCH,
    standing=True,
    option=asks.one_of("In", {"hpg": "HPGs", "boxes": "Black boxes"}),
)
def study(books: Books, option: str) -> Plan:
    """A turn's fee counts only on 10 or more, on 2d6 plus up to three prestigious facilities."""
    world, faction, tables = books.world, books.faction, books.tables
    levels, now = HPG_LEVELS if option == "hpg" else BOX_LEVELS, getattr(faction, option)
    need(now != "primary", "You are a primary provider already.")
    need((option, now) != ("boxes", "none"), "First a provider must give you a black box.")
    goal = [*levels][[*levels].index(now) + 1]
    if (option, goal) == ("hpg", "secondary"):
        need(land.working(world, faction, elements.IC), "You need an IC first.")
    fee = tables[f"{goal}_fee" if option == "hpg" else "box_fee"]
    cycles = tables.whole(f"{goal}_cycles" if option == "hpg" else f"box_{goal}_cycles")
    done = getattr(faction, progress := f"{option}_progress")
    claim = books.claim(f"study {option}", "That is studied once a turn.")
    yield Cost(fee, claims=[claim], remark=f"{done} of {cycles} cycles towards {levels[goal]}.")
    roll = books.dice.roll() + prestige(world, faction)
    done += roll >= tables["provider_target"]
    setattr(faction, progress, done if done < cycles else 0)
    books.tell(f"The roll is {roll}: {done} of {cycles} cycles are complete.")
    if done >= cycles:
        setattr(faction, option, goal)
        faction.calibrated = books.turn
        books.tell(f"Your status is now {levels[goal]}.")


def _check_served(books: Books, place: Hex) -> None:
    owner = books.world.owner_of(place.code)
    is_served = owner and networks.provider_of(books.world, owner) == books.faction.pk
    need(is_served, f"You aren't the provider for {place}.")


@order("Build HPG stations", hex=asks.place())
def build_hpg(books: Books, hex: Hex) -> Plan:
    """One for each world in the hex. If you have no provider, the common carrier does the work."""
    world, faction = books.world, books.faction
    is_provider = faction.hpg in networks.PROVIDERS
    if hex.owner_id != faction.pk or (networks.provider_of(world, faction) and not is_provider):
        _check_served(books, hex)
    need(not hex.hpg, f"{hex} has its HPGs.")
    slowness = books.tables.whole(f"{faction.hpg}_slowness") if is_provider else 1
    turns, begun = (
        books.tables.whole("hpg_turns") * slowness,
        works.earlier(world, faction, works.HPG, hex.code),
    )
    claim = books.claim(f"hpg {hex.code}", "They are already being built.", 1 - begun)
    yield Cost(networks.hpg_cost(world, hex.code), claims=[claim], remark=works.when(world, turns))
    works.begin(world, faction, works.HPG, "HPG stations", hex.code, turns)


@order(
    "Make mobile HPGs or black boxes",
    option=asks.one_of("What", EQUIPMENT),
    amount=asks.amount("How many", places=0),
)
def make_equipment(books: Books, option: str, amount: int) -> Plan:
    """Two boxes in a turn cost three times one, and three cost six times."""
    world, faction, tables = books.world, books.faction, books.tables
    need(land.working(world, faction, elements.MF), "That takes a military factory.")
    if option == "mobile_hpg":
        need(faction.hpg in networks.MAJORS, "That takes a primary or secondary HPG provider.")
        turns = tables.whole(f"{faction.hpg}_slowness")
        yield Cost(amount * tables["mobile_hpg_cost"], remark=works.when(world, turns))
    else:
        makers = networks.MAJORS if option == "box_1a" else ("primary",)
        need(faction.boxes in makers, f"That takes a {' or '.join(makers)} black box provider.")
        factories = len(land.working(world, faction, elements.BOX_FACTORY))
        most, turns = min(factories, max(tables.charts["box_price"])), 1
        need(
            amount <= most, f"You can make {most} a turn: one for each black box factory, up to 3."
        )
        claim = books.claim("boxes", "Order all of a turn's black boxes together.")
        yield Cost(tables[f"{option}_cost"] * tables.number("box_price", amount), claims=[claim])
    name = f"{EQUIPMENT[option]} × {amount}"
    works.begin(world, faction, works.EQUIPMENT, name, "", turns, item=option, count=amount)


@order("Calibrate a client’s HPGs", faction=asks.faction())
def calibrate(books: Books, faction: Faction) -> Plan:
    """An advanced client's own HPGs may fail after six turns without it. This also mends them."""
    need(books.faction.hpg in networks.MAJORS, "That takes a primary or secondary HPG provider.")
    yield Cost(claims=[books.claim(f"calibrate {faction.pk}", "You have already said so.")])
    if faction.hpg == "client":
        faction.calibrated = books.turn
        if networks.provider_of(books.world, faction) is None:
            faction.blacked_out = 0
        books.world.tell(faction, f"{books.faction} has calibrated your HPGs.")


@order(
    "Interdict a client, or relent",
    faction=asks.faction("Client"),
    option=asks.one_of("Its communications", {"stop": "Stop them", "restore": "Restore them"}),
)
def interdict(books: Books, faction: Faction, option: str) -> Plan:
    """A blanket interdiction costs it 75% of its income at first, and hampers its spies."""
    world = books.world
    need(networks.provider_of(world, faction) == books.faction.pk, f"{faction} isn't your client.")
    yield Cost(claims=[books.claim(f"interdict {faction.pk}", "You have already said.")])
    faction.blacked_out = (faction.blacked_out or books.turn + 1) if option == "stop" else 0
    done = "stopped" if option == "stop" else "restored"
    world.tell(faction, f"{books.faction} has {done} all of your communications.")


@order("Destroy HPG stations", hex=asks.place())
def destroy_hpg(books: Books, hex: Hex) -> Plan:
    """A provider may destroy those that it runs."""
    _check_served(books, hex)
    need(hex.hpg, f"{hex} has none.")
    yield Cost(claims=[books.claim(f"hpg {hex.code}", "You have already said so.")])
    networks.lose_hpg(books.world, hex, f"By order of {books.faction}")
