"""One run as one side sees it. Everything that runners may not know stops here."""

import re
from dataclasses import replace

from facilities.models import Facility, Installation
from megagame.core.kit.clock import countdown
from megagame.core.kit.models import Balance, Clock
from megagame.core.kit.panel import Data, Look, shared
from megagame.core.kit.words import listed
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.running_hot_base.technologies import TECHNOLOGY
from megagame.running_hot_base.wording.effects import sentences
from megagame.running_hot_base.wording.perks import Kind, Perk
from runs import rules
from runs.models import Edge, Encounter, Event, Member, Pending, Run, Status, Step
from runs.panels import at_a_card, hands, inside
from runs.panels.abilities import question
from runs.panels.stories import Side, story
from runs.play import (
    ending,
    losses,
    moves,
    queue,
    triggers,
)
from runs.play.table import ENDING, GONE, LOCK, SWAP, RunState, stats


@shared
def table_of(look: Look, run_id: str) -> RunState:
    table = RunState(look.scene, queue.runs_of(look.scene).get(pk=run_id))
    facility = table.run.facility
    for model in (Run, Member, Event, Edge, Encounter, Pending):
        look.follow(model, run_id)
    for member in table.members:
        look.follow_numbers(member.seat.purse_id, *stats(look.scene))
    if facility and table.run.key:
        look.follow(Facility, facility.pk)
    if facility and table.run.status == Status.RUNNING:
        look.follow(Installation, facility.pk)
        hired = table.hired_gun.purse_id if table.hired_gun else None
        look.follow(Balance, facility.budget_id, hired)
        look.follow(Copy, hired)
        look.follow(Facility, facility.owner_id)
        cards.follow(look, facility.owner_id, TECHNOLOGY)
    # It keeps the scene that it was read in, clock and all.
    look.watch(Clock)
    return table


def crew(table: RunState) -> list[Data]:
    rows: list[Data] = []
    for member in table.members:
        seat = member.seat
        row: Data = {"id": seat.pk, "name": seat.name, "colour": seat.colour, "state": member.state}
        # An invitation shows nothing of whoever is asked, and a runner who is out is gone.
        if member in table.present:
            state = {n: getattr(table.everyone[seat.pk], n) for n in ("wounds", "body", "tags")}
            rows.append(row | state | {"leads": seat == table.run.leader, "lends": member.lends})
        else:
            rows.append(row)
    return rows


def heading(table: RunState) -> Data:
    facility = table.facility
    return {
        "id": table.run.pk,
        "facility": facility.name,
        "type": facility.type.name,
        "owner": "" if facility.is_plot else facility.owner.name,
        "colour": facility.owner.colour,
    }


def live(look: Look, table: RunState, side: Side) -> Data:
    run = table.run
    on_security = moves.waits_on_security(table)
    data = heading(table) | {
        "side": side,
        "tick": run.tick,
        "step": run.step,
        "stage": _stage(table),
        "step_label": Step(run.step).label,
        "moves": moves.open_to(table, look.viewer),
        "waiting_on": "Security"
        if on_security
        else listed(table.everyone[it].name for it in moves.asked(table)),
        "mine": _is_my_move(look, table, side, on_security),
        "pending": _pending(look, table, side),
        "countdown": countdown(look.scene, run.decide_by),
        "crew": crew(table),
        "several": len(table.present) > 1,
        "alerts": run.alerts,
        "alert_strength": rules.alert_strength(run.alerts),
        "overtime": run.overtime,
        "edges": [
            {"source": it.source, "text": _edge(table, it)}
            for it in table.edges
            if it.kind != ENDING
        ],
        "story": story(look, table, side),
        "hand": hands.hand(look, table, side),
    }
    if side is not Side.RUNNERS:
        # A directing runner's Credits are their own business.
        own = (
            table.own_funds
            if side is Side.CONTROL or table.facility.director_id == look.viewer.seat_id
            else 0
        )
        data |= {
            "funds": table.funds - table.own_funds + own,
            "own_funds": own,
            "alert_credits": run.alert_credits,
            "budget_first": run.budget_first,
        }
    return data | (
        inside.shown(look, table, side) if run.won else at_a_card.shown(look, table, side)
    )


def _pending(look: Look, table: RunState, side: Side) -> Data | None:
    """The question that holds the run up, for those who may answer it."""
    me, first = look.viewer.seat_id, next(iter(table.questions), None)
    if first is None or not (side is Side.CONTROL or me in (first.seat_id, table.run.leader_id)):
        return None
    return question(first, hands.may_see(look, table, side, first.seat_id)) | {
        "others": me != first.seat_id
    }


def _stage(table: RunState) -> str:
    """Changes with each new thing to decide, and not with a card played meanwhile."""
    run, here = table.run, table.encounter
    also = (
        f"{here.stage}.{len(table.questions)}.{len(ending.alone(table))}.{len(table.awake(SWAP))}"
    )
    return f"{run.pk}-{here.number}-{run.step}-{len(here.answers)}-{run.accesses}-{also}"


def _is_my_move(look: Look, table: RunState, side: Side, on_security: bool) -> bool:
    if side is Side.RUNNERS:
        return not on_security and look.viewer.seat_id in (table.run.leader_id, *moves.asked(table))
    return side is Side.SECURITY and (on_security or table.run.step == Step.DECLARE)


def _edge(table: RunState, edge: Edge) -> str:
    if edge.kind in losses.KINDS:
        return losses.in_words(table, edge)
    if edge.kind == LOCK:
        return sentences([edge.what])
    if edge.kind in triggers.WAITING:
        whose = table.everyone[edge.seat_id].name if edge.seat_id else "that runner"
        return re.sub(
            "that runner", lambda _: whose, str(triggers.rule_of(table, edge)), flags=re.IGNORECASE
        )
    if edge.kind in (GONE, SWAP):
        return "Out of play." if edge.kind == GONE else "Two cards have changed places."
    if edge.kind == Kind.STRENGTH and edge.what:
        return f"{edge.what} has {edge.amount:+} strength."
    perk = Perk(Kind(edge.kind), edge.amount, edge.what, edge.against)
    if edge.asleep == "roll":
        return sentences([replace(perk, deferred=True)])
    if edge.cards or edge.asleep == "card":
        cards_left = f"{edge.cards} more" if edge.cards else "all later"
        return f"{perk}, on {cards_left} Active {'card' if edge.cards == 1 else 'cards'}."
    return sentences([f"{perk}, once" if edge.once else perk])
