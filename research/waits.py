"""The moves that research waits for."""

from collections.abc import Iterator

from megagame.core.kit.audiences import CONTROL, Audience, roles, seats
from megagame.core.kit.panel import Look
from megagame.core.kit.panel import seats as all_seats
from megagame.core.kit.system import Wait
from megagame.running_hot_base.roles import RESEARCH
from research import table as tables
from research.models import Equation, Proposal, Table


def _researchers(look: Look, corporation_id: str) -> Audience:
    theirs = (each for each in all_seats(look).values() if each.purse_id == corporation_id)
    return seats(*(each.pk for each in theirs if each.role == RESEARCH))


def equations(look: Look) -> Iterator[Wait]:
    look.watch(Table, Equation)
    table = tables.in_play(look.scene)
    playing = table.current_id if table else None
    if table and playing:
        text = "It is your go at the research table."
        yield Wait(_researchers(look, playing), text, "now/research-table", f"go-{table.goes}")
    unscored = Equation.objects.filter(game=look.game, scored=False)
    for owner, oldest in {each.corporation_id: each for each in reversed(list(unscored))}.items():
        # Scoring has no deadline, so its banner is kept off the cards during a go.
        if owner != playing:
            text = "You have an equation to score."
            yield Wait(_researchers(look, owner), text, f"now/score-{oldest.pk}", "score")


def proposals(look: Look) -> Iterator[Wait]:
    look.watch(Proposal)
    unpriced = Proposal.objects.filter(game=look.game, accepted=None)
    for each in unpriced.select_related("corporation"):
        text, where = f"{each.corporation} wants a price for {each}.", f"proposal-{each.pk}"
        yield Wait(roles(CONTROL), text, f"labs/{where}", where)
