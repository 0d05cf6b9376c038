"""A run that is at a protection card, as one side sees it."""

from facilities import protection
from facilities import rules as prices
from megagame.core.kit.panel import Data, Look
from megagame.parts.cards.models import Copy
from megagame.running_hot_base.lingo import Talents
from megagame.running_hot_base.wording.effects import Lock, sentences
from runs.models import Step
from runs.panels import chances, hands
from runs.panels.stories import Side
from runs.play import (
    additions,
    consequence,
    encounter,
    ending,
    spending,
    sums,
)
from runs.play.table import RunState
from runs.rules.outcome import Outcome

BOOSTS_OFFERED = 3


def _card(table: RunState, side: Side) -> Data:
    face = protection.face_of_copy(table.installation.copy)
    if side is not Side.RUNNERS or not sums.is_hidden(table):
        return face
    skills = (
        " or ".join(skill.title() for skill, _ in table.challenge.tests) if table.challenge else ""
    )
    hidden = {
        "name": "A hidden card",
        "challenge": f"{skills} (?)",
        "consequence": "Hidden until you have rolled.",
    }
    return {name: face[name] for name in ("kind", "automatic")} | hidden | {"charge_cost": None}


def shown(look: Look, table: RunState, side: Side) -> Data:
    here, step = table.encounter, table.run.step
    face_up = table.installation.active or side is not Side.RUNNERS
    data: Data = {
        "number": here.position + 1,
        "card": _card(table, side) if face_up else None,
        "active": table.installation.active,
        "dice": here.dice or None,
        "charged": bool(here.charge),
        "added": [each["text"].removesuffix(".") for each in here.added],
        "stages": table.protection.challenge and table.protection.challenge.then and here.stage + 1,
    }
    if side is not Side.RUNNERS:
        data["of"] = len(table.stack)
    if here.dice:
        ours, theirs = encounter.score(table)
        won = ours > theirs or "beaten_by" in here.dice
        data["score"] = {"ours": ours, "theirs": theirs, "won": won}
    if face_up and step in (Step.ACTIVATE, Step.CHALLENGE):
        beater = sums.beater(table)
        data |= {
            "tests": chances.challenges(table, side),
            "beater": beater.source if beater else None,
        }
    if step == Step.ACTIVATE and side is not Side.RUNNERS:
        data |= {"activations": _activations(table), "free_by": spending.free_activation(table)}
    elif step == Step.CHARGE and side is not Side.RUNNERS:
        funds = {True: table.run.alert_credits, False: table.funds}
        data["additions"] = [
            {
                "key": key,
                "label": it.label,
                "cost": it.cost,
                "alerts": it.alerts_only,
                "able": it.cost <= funds[it.alerts_only],
            }
            for key, it in additions.offered(table).items()
        ]
    elif step == Step.DECLARE:
        counted = consequence.printed(table) if here.skill else []
        data |= {
            "unread": []
            if side is Side.RUNNERS and sums.is_hidden(table)
            else consequence.unread(table),
            "skills": [{"id": it.name, "name": it.label} for it in Talents.of(look).skills],
            "counted": sentences(counted) if counted else "",
            "only_the_charge": bool(here.skill) and table.protection.consequence is not None,
        }
    elif step in (Step.CONSEQUENCE, Step.CHOICE):
        data |= _consequence(look, table, side)
    elif step == Step.ENDING:
        data |= _ending(look, table, side)
    elif step == Step.BREATHER:
        lock = table.locked(Lock.NO_LEAVING, Lock.NO_LEAVING_NOW)
        data |= {"goes": here.then - here.position, "trapped_by": lock.source if lock else None}
    return data


def _ending(look: Look, table: RunState, side: Side) -> Data:
    alone, me = {edge.seat_id: edge.amount for edge in ending.alone(table)}, look.viewer.seat_id
    decides = side is Side.CONTROL or me == table.run.leader_id
    bearers = [
        {"id": each.id, "name": each.name, "price": price, "falls": each.hurt + price >= each.body}
        for each in table.runners
        if (each.id in alone or not alone) and (decides or each.id == me)
        for price in [ending.price(table, alone.get(each.id, 1))]
    ]
    return {"price": ending.price(table), "bearers": bearers, "alone": bool(alone)}


def _activations(table: RunState) -> list[Data]:
    base, so_far = spending.activation_cost(table), table.installation.boosts
    return [
        {
            "boosts": boosts,
            "cost": base + prices.boost_cost(so_far, boosts),
            "activation": base,
            "percent": next(
                (test["percent"] for test in chances.challenges(table, Side.SECURITY, boosts)), None
            ),
        }
        for boosts in range(BOOSTS_OFFERED + 1)
    ]


def _consequence(look: Look, table: RunState, side: Side) -> Data:
    result, then = consequence.foresee(table)
    if isinstance(result, Outcome):
        return {"question": None, "outcome": result.lines()}
    look.follow(Copy, *(each.seat.purse_id for each in table.present if each.seat_id == result.of))
    unnamed = () if hands.may_see(look, table, side, result.of) else result.private
    options = [
        {
            "value": value,
            "label": f"Card {place} in their hand" if value in unnamed else label,
            "then": then[value].lines() if value in then else [],
        }
        for place, (value, label) in enumerate(result.options.items(), 1)
    ]
    may_answer = (
        side is Side.CONTROL
        or result.for_security
        or look.viewer.seat_id in (result.of, table.run.leader_id)
    )
    return {
        "question": result.prompt,
        "options": options if may_answer or not result.private else [],
    }
