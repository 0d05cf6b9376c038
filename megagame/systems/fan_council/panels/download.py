"""A faction's record sheet as a workbook."""

import re

from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.panel import Data, Look, panel
from megagame.systems.fan_council import terms
from megagame.systems.fan_council.models import Faction, Order
from megagame.systems.fan_council.month import planning
from megagame.systems.fan_council.orders.catalogue import ORDERS
from megagame.systems.fan_council.panels import reading, record
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules.numbers import plain

FIGURES = ("fp", "full", "rp", "owed", "value")


@panel("fan_council/record_sheet", EVERYONE, Per.TEAM)
def record_sheet(look: Look) -> Data:
    if (faction := reading.asked_about(look)) is None:
        return {}
    sheet, world = record.sheet_of(look, faction), World(look.scene, faction.pk)
    pools = [(it.label, plain(world.has(faction, it))) for it in terms.POOLS]
    units = [
        it | {"arm": it["arm"].replace("_", " ")}
        for stack in sheet["stacks"]
        for it in stack["units"]
    ]
    works = [it | {"ready": "Once it is paid for"} if it["owed"] else it for it in sheet["works"]]
    tabs = {
        "summary": (
            ["item", "value"],
            [{"item": a, "value": b} for a, b in (*pools, *sheet["facts"])],
        ),
        "income": (["item", "rp"], [{"item": a, "rp": b} for a, b in sheet["working"]]),
        "units": (
            ["name", "hex", "arm", "fp", "full", "quality", "movement", "formations", "notes"],
            units,
        ),
        "works": (["name", "hex", "owed", "ready"], works),
        "characters": (["name", "hex", "notes"], sheet["characters"]),
        "pacts": (["text", "state"], record.pacts_of(look, faction)["pacts"]),
        "orders": (["order", "details", "submitted"], _orders(look, faction)),
    }
    return {
        "tabs": {
            name: (columns, [_with_numbers(it) for it in rows])
            for name, (columns, rows) in tabs.items()
        }
    }


def _orders(look: Look, faction: Faction) -> list[Data]:
    """In words, as far as they can still be read against what the faction has."""
    orders = list(Order.objects.filter(faction=faction, month=reading.month(look)))
    taken = planning.budget(look.scene, faction.pk, orders).taken
    return [
        {
            "order": ORDERS[it.kind].label,
            "details": " · ".join(taken[it.pk].details),
            "submitted": "yes" if it.submitted else "no",
        }
        for it in planning.in_sequence(orders)
    ]


def _with_numbers(row: Data) -> Data:
    """So that a spreadsheet can add them up. A hex's code stays text."""
    figures = (it for it in FIGURES if re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", row.get(it, "")))
    return row if row.get("item") == "Capital" else row | {it: float(row[it]) for it in figures}
