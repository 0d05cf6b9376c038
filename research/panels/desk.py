"""Research Control's desk."""

from statistics import quantiles

from facilities.models import FacilityType
from megagame.core.kit import numbers
from megagame.core.kit.panel import Data, Look, panel
from megagame.running_hot_base.roles import CORPORATION
from research import decks, technologies
from research.models import Proposal
from research.panels.table import overview


@panel("research/research_desk")
def research_desk(look: Look) -> Data:
    data = overview(look)
    order = [player["id"] for player in data.get("players", [])]
    players = [
        player | {"sooner": at and [*order[: at - 1], order[at], order[at - 1], *order[at + 1 :]]}
        for at, player in enumerate(data.get("players", []))
    ]
    return data and data | {"players": players}


@panel("research/points", large=True)
def points(look: Look) -> Data:
    labs, finder = numbers.narrowed(look, [CORPORATION], aside=True)
    return {
        "tables": [each | {"heading": "Research points"} for each in numbers.tables(look, labs)],
        "labs": labs,
        "finder": finder,
    }


@panel("research/proposals")
def proposals(look: Look) -> Data:
    look.watch(Proposal)
    waiting = Proposal.objects.filter(game=look.game, accepted=None).select_related(
        "corporation__team"
    )
    if not waiting:
        return {}
    published = list(technologies.published(look.scene))
    totals = [total for card in published if (total := sum(decks.cost_of(card).values()))]
    guide = [round(each) for each in quantiles(totals)] if len(totals) > 1 else []
    return {
        "proposals": [
            {
                "id": each.pk,
                "name": each.name,
                "description": each.description,
                "from": each.corporation.name,
                "colour": each.corporation.colour,
            }
            for each in waiting
        ],
        "suits": decks.suits(look.scene),
        "guide": guide,
        "start": guide[1] // len(decks.suits(look.scene)) if guide else 0,
        "types": list(FacilityType.objects.filter(game=look.game).values("id", "name")),
        "technologies": [{"id": card.pk, "name": card.name} for card in published],
    }
