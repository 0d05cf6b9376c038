"""What a designer learns from bots: how each number moves, and what never happens."""

from collections import Counter
from statistics import mean

from megagame.core.kit import charts, numbers
from megagame.core.kit.audiences import CONTROL, Viewer
from megagame.core.kit.panel import Data, Look
from megagame.core.kit.scene import Scene
from megagame.parts.roster.terms import COLOURS
from megagame.parts.upkeep.models import ToDo
from megagame.systems.custom.design.rules import BY_HAND
from megagame.systems.custom.models import Motion, Order, Reckoning
from megagame.systems.custom.play.boards import design_of
from megagame.systems.custom.play.table import UNWORKABLE

Games = list[list[Data]]
MOST_LINES = 12


def tally(scene: Scene) -> Data:
    """Its counts are of the whole game so far."""
    design, game = design_of(scene), scene.game
    orders = Order.objects.filter(game=game, state=Order.State.DONE).exclude(succeeded=None)
    given = [*orders.values_list("name", "succeeded", "card")]
    reckonings = Reckoning.objects.filter(game=game).values_list("fired", flat=True)
    fired = Counter(name for each in reckonings for name, _ in each)
    holders = numbers.holders(Look(scene, Viewer(CONTROL), {}), lambda each: each.kind != "bank")
    snags = ToDo.objects.filter(game=game, text__contains=UNWORKABLE).values_list("source", "text")
    return {
        "numbers": {
            (it["label"], row["name"]): (row["colour"], it["value"] or 0)
            for row in holders
            for it in row["numbers"]
        },
        "levels": {
            it.label: ", ".join(
                f"{n} is {level}" for n, level in enumerate(it.levels, it.least or 0)
            )
            for it in scene.system.trackers
        },
        "given": Counter(name for name, *_ in given),
        "succeeded": Counter(name for name, succeeded, _ in given if succeeded),
        "orders": [each.label for each in design.orders.values()],
        "cards": [
            it.face.name
            for it in design.cards.values()
            if it.is_playable and not design.body_with(it.face.deck)
        ],
        "rules": {each.name: fired[each.name] for each in design.rules if each.when != {BY_HAND}},
        "motions": Counter(Motion.objects.filter(game=game).values_list("state", flat=True)),
        "snags": {f"{source}: {text.partition(UNWORKABLE)[0].strip()}" for source, text in snags},
    }


def _total(games: Games, name: str) -> Counter[str]:
    return sum((Counter(game[-1][name]) for game in games), Counter[str]())


def totals(games: Games) -> dict[str, int | list[str]]:
    given, fired, last = _total(games, "given"), _total(games, "rules"), games[0][-1]
    return {
        "orders": given.total(),
        "motions_passed": _total(games, "motions")[Motion.State.PASSED],
        "orders_never_given": [each for each in last["orders"] if not given[each]],
        "cards_never_played": [each for each in last["cards"] if not given[each]],
        "rules_never_fired": [each for each in last["rules"] if not fired[each]],
        "formulas_that_failed": sorted(_total(games, "snags")),
    }


def _charts(games: Games) -> list[Data]:
    """Each tracker's mean over the games. One that many have is drawn as its range."""
    turns, series = range(min(map(len, games))), dict[str, list[tuple[str, str, list[float]]]]()
    for (label, name), (colour, _) in games[0][0]["numbers"].items():
        values = [
            round(mean(it[turn]["numbers"][label, name][1] for it in games), 2) for turn in turns
        ]
        lines = series.setdefault(label, [])
        lines.append((name, colour or COLOURS[len(lines) % len(COLOURS)], values))
    for label, lines in series.items():
        if len(lines) > MOST_LINES:
            by_turn = [*zip(*(values for *_, values in lines), strict=True)]
            ways = (("Highest", "lime", max), ("Mean", "silver", mean), ("Lowest", "red", min))
            series[label] = [
                (name, colour, [round(way(it), 2) for it in by_turn]) for name, colour, way in ways
            ]
    keys = games[0][0]["levels"]
    return [
        charts.lines(label, [it + 1 for it in turns], lines) | {"key": keys.get(label, "")}
        for label, lines in series.items()
    ]


def report(games: Games) -> str:
    context = {
        "games": len(games),
        "turns": min(map(len, games)),
        "charts": _charts(games),
        "orders": charts.bars(_total(games, "succeeded"), _total(games, "given")),
    }
    return charts.report("custom/report.html", totals(games) | context)
