"""How a war fought by bots went."""

from collections import Counter
from statistics import mean

from megagame.core.kit import charts
from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Scene
from megagame.systems.fan_council.models import Operation, Order
from megagame.systems.fan_council.orders.catalogue import ORDERS
from megagame.systems.fan_council.play import forces
from megagame.systems.fan_council.play.world import World

Games = list[list[Data]]
CHARTS = ("Territory, in hexes", "Income, in RP", "Forces, in FP")


def tally(scene: Scene) -> Data:
    """Its counts are of the whole game so far."""
    world = World(scene)
    held = Counter(world.owners.values())
    return {
        "factions": {
            (it.name, it.team.colour): (
                held[pk],
                float(it.income),
                float(forces.strength(world, world.units_of(it))),
            )
            for pk, it in world.factions.items()
        },
        "orders": Counter(
            Order.objects.filter(game=scene.game, submitted=True).values_list("kind", flat=True)
        ),
        "operations": Operation.objects.filter(game=scene.game).exclude(thread=None).count(),
    }


def totals(games: Games) -> dict[str, int | list[str]]:
    given = sum((game[-1]["orders"] for game in games), Counter[str]())
    return {
        "orders": given.total(),
        "operations": sum(game[-1]["operations"] for game in games),
        "orders_never_given": [it.label for name, it in ORDERS.items() if not given[name]],
    }


def report(games: Games) -> str:
    turns = range(min(map(len, games)))

    def line(faction: tuple[str, str], which: int) -> list[float]:
        return [
            round(mean(it[turn]["factions"][faction][which] for it in games), 2) for turn in turns
        ]

    drawn = [
        charts.lines(
            title,
            [it + 1 for it in turns],
            [(it[0], it[1], line(it, which)) for it in games[0][0]["factions"]],
        )
        for which, title in enumerate(CHARTS)
    ]
    context = {"games": len(games), "turns": len(turns), "charts": drawn}
    return charts.report("fan_council/rehearsal.html", totals(games) | context)
