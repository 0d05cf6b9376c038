"""What many rehearsals say about a pack."""

from collections import Counter
from collections.abc import Callable
from statistics import mean

from council.models import Agenda
from megagame.core.kit import charts
from megagame.core.kit.models import Balance, Entry
from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Scene
from megagame.parts.cards.models import Copy
from megagame.running_hot_base import roles
from megagame.running_hot_base.technologies import TECHNOLOGY
from megagame.running_hot_base.trackers import CREDITS
from research import technologies
from research.models import Equation
from runs.models import Run
from runs.play import queue

Games = list[list[Data]]
MOST_CARDS = 15


def _run(run: Run) -> Data:
    assert run.facility
    return {
        "facility": run.facility.name if run.facility.opens_turn <= 1 else "Any built in play",
        "size": run.members.count(),
        "won": run.won,
        "met": [each["name"] for each in run.noted if "face" in each],
    }


def tally(scene: Scene) -> Data:
    game, turn = scene.game, scene.clock.turn
    purses = Balance.objects.filter(game=game, tracker=CREDITS.name).select_related("holder__team")
    runners = [each.value for each in purses if each.holder.kind == roles.RUNNER]
    corporations = [
        each for each in purses.order_by("holder__order") if each.holder.kind == roles.CORPORATION
    ]
    owned = Copy.objects.filter(game=game, card__kind=TECHNOLOGY, form="")
    return {
        "runs": [_run(run) for run in queue.runs_of(scene).filter(turn=turn).exclude(key="")],
        "votes": Agenda.objects.filter(game=game, turn=turn).exclude(winner=None).count(),
        "equations": Equation.objects.filter(game=game, turn=turn).count(),
        "technologies": Entry.objects.filter(
            game=game, turn=turn, command="research.research"
        ).count(),
        "money": [(each.holder.name, each.holder.colour, each.value) for each in corporations]
        + [("A runner, on average", "", mean(runners or [0]))],
        "owned": list(owned.values_list("card__name", flat=True)),
        "tree": [card.name for card in technologies.published(scene)],
    }


def _runs(games: Games) -> list[Data]:
    return [run for game in games for turn in game for run in turn["runs"]]


def totals(games: Games) -> dict[str, int]:
    won = Counter(run["won"] for run in _runs(games))
    counted = ("votes", "equations", "technologies")
    sums = {name: sum(turn[name] for game in games for turn in game) for name in counted}
    return {"runs_won": won[True], "runs_lost": won[False], **sums}


def report(games: Games) -> str:
    runs, turns = _runs(games), range(len(games[0]))

    def won_by(key: Callable[[Data], str]) -> list[Data]:
        return charts.bars(Counter(key(run) for run in runs if run["won"]), Counter(map(key, runs)))

    stopped = Counter(run["met"][-1] for run in runs if run["met"] and not run["won"])
    cards = charts.bars(stopped, Counter(name for run in runs for name in {*run["met"]}))
    money = [
        (
            name,
            colour,
            [round(mean(game[turn]["money"][place][2] for game in games)) for turn in turns],
        )
        for place, (name, colour, _) in enumerate(games[0][0]["money"])
    ]
    reached = {name for game in games for turn in game for name in turn["owned"]}
    return charts.report(
        "running_hot/balance.html",
        {
            "games": len(games),
            "turns": len(turns),
            "overall": won_by(lambda run: "All runs"),
            "sizes": sorted(
                won_by(lambda run: f"A group of {run['size']}"), key=lambda bar: bar["name"]
            ),
            "facilities": sorted(
                won_by(lambda run: run["facility"]), key=lambda bar: -bar["percent"]
            ),
            "cards": sorted(cards, key=lambda bar: (-bar["hits"], bar["name"]))[:MOST_CARDS],
            "money": charts.lines(
                "Credits in Team Time, before Income", [n + 1 for n in turns], money
            ),
            "unreached": sorted({*games[0][0]["tree"]} - reached),
        },
    )
