"""What one faction can offer another. Each is checked as an order is, when offered and accepted.

A trade is also carried out, at the next processing. The rest stand until either side ends them.
"""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from megagame.core.kit.models import Seat
from megagame.core.kit.words import listed
from megagame.systems.fan_council.models import Faction, Hex, Unit
from megagame.systems.fan_council.orders import asks
from megagame.systems.fan_council.orders.books import Books, Cost, need
from megagame.systems.fan_council.orders.kinds import Group, Plan, Stage
from megagame.systems.fan_council.play import forces, networks, pacts
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules.elements import DEVELOPED

deal = Group("Trade", Stage.TRADE)
WITH = asks.faction("With")


def _designs(books: Books) -> asks.Options:
    return {it: (f"The plans for {it}", it) for it in books.faction.designs}


def _equipment(books: Books) -> asks.Options:
    held = books.faction.equipment
    return {it: (f"One {label}", it) for it, label in networks.EQUIPMENT.items() if held.get(it)}


@deal(
    "Trade",
    faction=WITH,
    rp=asks.amount("Gives RP", blank="None"),
    mp=asks.amount("Gives MP", blank="None"),
    unit=asks.unit("Gives a unit", lambda it: it.state in ("", Unit.State.WRECK), blank="None"),
    design=asks.menu("Gives plans", _designs, blank="None"),
    option=asks.menu("Gives equipment", _equipment, blank="None"),
    hex=asks.place("Gives a hex", blank="None"),
    want_rp=asks.amount("For RP", blank="None"),
    want_mp=asks.amount("For MP", blank="None"),
    text=asks.prose("Other terms, or the story of the sale", blank="None"),
)
def trade(
    books: Books, faction: Faction, hex: Hex | None, text: str | None, **goods: object
) -> Plan:
    """It is carried out when orders are next processed, if both sides can then pay."""
    need(hex or any(goods.values()), "Nothing would change hands.")
    if hex:
        need(hex.owner_id == books.faction.pk and not hex.contested, f"{hex} isn't yours to give.")
        need(not faction.is_mercenary, "A mercenary command can hold no hex.")
    yield Cost()


@deal(
    "Standing payment",
    faction=asks.faction("To"),
    rp=asks.amount("RP a turn"),
    text=asks.line("For", blank="None"),
)
def payment(books: Books, faction: Faction, rp: Decimal, text: str | None) -> Plan:
    """Such as HPG fees or tribute. It is paid at each processing."""
    yield Cost()


@deal(
    "Mercenary contract",
    faction=asks.faction("With", lambda it: it.is_mercenary),
    rp=asks.amount("RP a turn"),
)
def contract(books: Books, faction: Faction, rp: Decimal) -> Plan:
    """You pay the command at each processing. It is your ally, and what it conquers is yours."""
    need(not books.faction.is_mercenary, "A mercenary command can't hire another.")
    ours, theirs = (
        {each.casefold() for pair in seats.values_list("player", "email") for each in pair if each}
        for seats in (Seat.objects.filter(team=it.team_id) for it in (books.faction, faction))
    )
    need(ours.isdisjoint(theirs), "A player may not hire their own command.")
    yield Cost()


@deal("Alliance", faction=WITH)
def alliance(books: Books, faction: Faction) -> Plan:
    """Each may move through the other's territory, asking leave only on the way to a fight."""
    need(
        not pacts.between(books.world, pacts.ALLIANCE, books.faction.pk, faction.pk),
        "You are allies.",
    )
    yield Cost()


@deal("Leave for guest facilities", faction=asks.faction("For"), hex=asks.site("In", *DEVELOPED))
def guest(books: Books, faction: Faction, hex: Hex) -> Plan:
    """They may build or unpack there. You have the income, and they have the output."""
    need(hex.owner_id == books.faction.pk, f"{hex} isn't yours.")
    yield Cost()


@deal("Passage for characters", faction=asks.faction("For"), unit=asks.unit("With"))
def berth(books: Books, faction: Faction, unit: Unit) -> Plan:
    """Their characters may go with this unit, and so will know where it is."""
    yield Cost()


@deal("HPG service", faction=asks.faction("For"))
def service(books: Books, faction: Faction) -> Plan:
    """You run their network, and can interdict it. A secondary provider can double its size."""
    world, provider = books.world, books.faction
    need(provider.hpg in networks.MAJORS, "That takes a primary or secondary HPG provider.")
    clients = {
        faction.pk,
        *(it.other_id for it in pacts.agreed(world, pacts.SERVICE, maker_id=provider.pk)),
    }
    owners = list(world.owners.values())
    own, served = owners.count(provider.pk), sum(map(owners.count, clients))
    need(provider.hpg == "primary" or served <= own, f"You can serve {own} hexes besides your own.")
    yield Cost()


@deal("Peering", faction=WITH, option=asks.one_of("Of what kind", networks.PEERINGS))
def peering(books: Books, faction: Faction, option: str) -> Plan:
    """Between two providers' networks. Only full peering carries trade across their borders."""
    need(books.faction.hpg in networks.PROVIDERS, "Only an HPG provider has a network.")
    yield Cost()


WORDING = {
    pacts.PAYMENT: "{maker} pays {other} {rp} RP a turn",
    pacts.CONTRACT: "{maker} hires {other} for {rp} RP a turn",
    pacts.ALLIANCE: "{maker} and {other} are allies",
    pacts.GUEST: "{maker} lets {other} build at {hex}",
    pacts.BERTH: "{maker} lets characters of {other} go with {unit}",
    pacts.SERVICE: "{maker} runs the HPG network of {other}",
    pacts.PEERING: "{peering} between {maker} and {other}",
}


def wording(
    world: World, kind: str, maker: Faction, other: Faction, terms: Mapping[str, Any]
) -> str:
    unit, option = world.units.get(terms.get("unit", "")), terms.get("option", "")
    if kind != pacts.TRADE:
        names = {
            "maker": maker,
            "other": other,
            "unit": unit,
            "peering": networks.PEERINGS.get(option),
        }
        why = f", for {terms['text']}" if "text" in terms else ""
        return WORDING[kind].format_map({**terms, **names}) + why

    def money(prefix: str) -> list[str]:
        return [f"{n} {it.upper()}" for it in ("rp", "mp") if (n := terms.get(prefix + it))]

    goods = [
        unit and forces.described(world, unit),
        "design" in terms and f"the plans for {terms['design']}",
        option and f"one {networks.EQUIPMENT[option]}",
        "hex" in terms and f"hex {terms['hex']}",
    ]
    given, wanted = listed([*money(""), *filter(None, goods)]), listed(money("want_"))
    return f"{maker} gives {other} {given or 'nothing'}" + (wanted and f", for {wanted}")
