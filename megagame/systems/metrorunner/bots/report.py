"""What bots' games say of a set of components."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median_low

from megagame.core.kit import charts
from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Scene
from megagame.systems.metrorunner import table
from megagame.systems.metrorunner.rules import scoring
from megagame.systems.metrorunner.rules.play import ENDINGS, Play

Games = list[list[Data]]


def outcome(play: Play, rounds: int) -> Data:
    pad = scoring.scores(play.box, play.state)
    won = [each.colour for each in scoring.winners(pad)]
    players = [
        {
            "seat": f"Seat {place}",
            "colour": each.colour.title(),
            "character": play.box.characters[each.character].name,
            "won": (each.colour in won) / len(won),
        }
        for place, each in enumerate(play.state.runners, 1)
    ]
    return {"rounds": rounds, "ending": play.state.ending, "best": pad[0].total, "players": players}


def tally(scene: Scene) -> Data:
    play = table.in_hand(scene)
    assert play
    return outcome(play, scene.clock.turn)


def shares(outcomes: Sequence[Data], by: str) -> dict[str, float]:
    """The wins of each seat, colour or character, as a multiple of its fair share."""
    won, fair = defaultdict[str, float](float), defaultdict[str, float](float)
    for game in outcomes:
        for player in game["players"]:
            won[player[by]] += player["won"]
            fair[player[by]] += 1 / len(game["players"])
    return {each: won[each] / fair[each] for each in sorted(fair)}


def totals(games: Games) -> dict[str, int | list[str]]:
    outcomes, endings = [each[-1] for each in games], Counter(each[-1]["ending"] for each in games)
    return {
        "fewest_rounds": min(map(len, games)),
        "median_rounds": median_low(map(len, games)),
        "median_winning_score": median_low(each["best"] for each in outcomes),
        **{f"ended_by_{each}": endings[each] for each in ENDINGS},
    }


def report(games: Games) -> str:
    outcomes = [each[-1] for each in games]
    endings = Counter(ENDINGS.get(each["ending"], "Stopped early") for each in outcomes)
    context = {
        "games": len(games),
        "most_rounds": max(map(len, games)),
        "endings": charts.bars(endings, Counter(dict.fromkeys(endings, len(games)))),
        "shares": {by: shares(outcomes, by) for by in ("seat", "colour", "character")},
    }
    return charts.report("metrorunner/report.html", totals(games) | context)
