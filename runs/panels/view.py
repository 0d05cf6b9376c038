"""One run as one side sees it. Everything that runners may not know stops here."""

import re
from dataclasses import replace

from facilities import protection
from facilities import rules as prices
from facilities import services as facilities
from facilities.models import Facility, Installation
from facilities.standing import Part
from megagame.core.kit.clock import countdown
from megagame.core.kit.models import Balance, Clock
from megagame.core.kit.panel import Data, Look, shared
from megagame.core.kit.words import listed
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.running_hot_base.technologies import TECHNOLOGY
from megagame.running_hot_base.wording.effects import Lock, sentences
from megagame.running_hot_base.wording.perks import Kind, Perk
from megagame.running_hot_base.wording.terms import Amount
from research import technologies
from research.models import Storage
from runs import equipment, rules, settings, viruses
from runs.models import Edge, Encounter, Event, Infection, Member, Pending, Run, Status, Step
from runs.panels.abilities import question
from runs.panels.stories import Side, story
from runs.play import (
    access,
    additions,
    consequence,
    encounter,
    ending,
    gear,
    losses,
    moves,
    queue,
    spending,
    sums,
    triggers,
    windows,
)
from runs.play.table import ENDING, GONE, LOCK, STATS, SWAP, RunState
from runs.rules.consequence import Outcome
from runs.rules.runner import Runner
from runs.rules.tables import GOOD_COPY

BOOSTS_OFFERED = 3


def percent(chance: float) -> str:
    """Only what is certain is shown as certain."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


@shared
def table_of(look: Look, run_id: str) -> RunState:
    table = RunState(look.scene, queue.runs_of(look.scene).get(pk=run_id))
    facility = table.run.facility
    for model in (Run, Member, Event, Edge, Encounter, Pending):
        look.follow(model, run_id)
    for member in table.members:
        look.follow_numbers(member.seat.purse_id, *STATS)
    if facility and table.run.key:
        look.follow(Facility, facility.pk)
    if facility and table.run.status == Status.RUNNING:
        look.follow(Installation, facility.pk)
        hired = table.hired_gun and table.hired_gun.purse_id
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
        "hand": _hand(look, table, side),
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
    return data | (_inside(look, table, side) if run.won else _encounter(look, table, side))


def _pending(look: Look, table: RunState, side: Side) -> Data | None:
    """The question that holds the run up, for those who may answer it."""
    me, first = look.viewer.seat_id, next(iter(table.questions), None)
    if first is None or not (side is Side.CONTROL or me in (first.seat_id, table.run.leader_id)):
        return None
    return question(first, _may_see_hand(look, table, side, first.seat_id)) | {
        "others": me != first.seat_id
    }


def _may_see_hand(look: Look, table: RunState, side: Side, seat_id: str) -> bool:
    return any(member.seat_id == seat_id for member in _in_reach(look, table, side))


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
            "that runner", lambda _: whose, str(triggers.rule_of(edge)), flags=re.IGNORECASE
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


def _in_reach(look: Look, table: RunState, side: Side) -> list[Member]:
    if side is not Side.RUNNERS:
        return table.present if side is Side.CONTROL else []
    me = look.viewer.seat_id
    leads = me == table.run.leader_id
    reach = [each for each in table.present if each.seat_id == me or (leads and each.lends)]
    look.follow(Copy, *(member.seat.purse_id for member in reach))
    return reach


def _hand(look: Look, table: RunState, side: Side) -> list[Data]:
    return [
        {
            "id": copy.pk,
            "way": way,
            "card": equipment.face_of_copy(copy),
            "owner": "" if member.seat_id == look.viewer.seat_id else member.seat.name,
            "in_force": bool(copy.form),
            "does": str(rule or ""),
            "timely": rule is not None and windows.is_timely(table, rule),
            "why_not": gear.why_not_play(table, member, copy, way),
        }
        for member in _in_reach(look, table, side)
        for copy in gear.hand(member)
        for way, rule in enumerate(gear.ways(copy))
    ]


def _card(table: RunState, side: Side) -> Data:
    face = protection.face_of_copy(table.installation.copy)
    if side is not Side.RUNNERS or not sums.is_hidden(table):
        return face
    skills = (
        " or ".join(skill.title() for skill, _ in table.challenge.tests) if table.challenge else ""
    )
    hidden = {"challenge": f"{skills} (?)", "consequence": "Hidden until you have rolled."}
    return (
        {name: face[name] for name in ("name", "kind", "automatic")}
        | hidden
        | {"charge_cost": None}
    )


def _encounter(look: Look, table: RunState, side: Side) -> Data:
    here, step = table.encounter, table.run.step
    shown = table.installation.active or side is not Side.RUNNERS
    data: Data = {
        "number": here.position + 1,
        "card": _card(table, side) if shown else None,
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
    if shown and step in (Step.ACTIVATE, Step.CHALLENGE):
        beater = sums.beater(table)
        data |= {"tests": _tests(table, side), "beater": beater.source if beater else None}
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


def _pool(pool: sums.Pool) -> Data:
    return {
        "dice": pool.dice,
        "sides": pool.sides,
        "bonus": pool.bonus,
        "rerolls": min(pool.rerolls, pool.dice),
        "needs": pool.faces.needs,
        "nudges": list(pool.faces.nudges),
        "parts": [part._asdict() for part in pool.parts],
    }


def _tests(table: RunState, side: Side, boosts: int = 0) -> list[Data]:
    """Each skill that could be rolled, and by whom if alone. The runners' best is first."""
    tests = [
        _test(table, side is Side.RUNNERS, skill, printed, alone, boosts)
        for skill, printed in (table.challenge.tests if table.challenge else ())
        for alone in sums.lone_rollers(table) or [None]
    ]
    return sorted(tests, key=lambda test: -test["chance"])


def _test(
    table: RunState, runners: bool, skill: str, printed: Amount, alone: Runner | None, boosts: int
) -> Data:
    pool = sums.challenge_pool(table, skill, alone)
    test = {
        "skill": skill,
        "pool": _pool(pool),
        "runner": alone and alone.id,
        "alone": alone and alone.name,
    }
    if runners and sums.is_hidden(table):
        return test | {"hidden": True, "chance": 0}
    parts = sums.strength(table, skill, printed, runners)
    strength = sums.total([*parts, Part("", boosts)])
    chance = 1 if sums.beater(table) else pool.beats(strength)
    return test | {
        "strength": strength,
        "parts": [part._asdict() for part in parts],
        # An earlier group may have activated cards further in.
        "or_more": runners and any(name.startswith("active") for name in printed.reads),
        "chance": chance,
        "percent": percent(chance),
    }


def _activations(table: RunState) -> list[Data]:
    base, so_far = spending.activation_cost(table), table.installation.boosts
    return [
        {
            "boosts": boosts,
            "cost": base + prices.boost_cost(so_far, boosts),
            "activation": base,
            "percent": next(
                (test["percent"] for test in _tests(table, Side.SECURITY, boosts)), None
            ),
        }
        for boosts in range(BOOSTS_OFFERED + 1)
    ]


def _consequence(look: Look, table: RunState, side: Side) -> Data:
    result, then = consequence.foresee(table)
    if isinstance(result, Outcome):
        return {"question": None, "outcome": result.lines()}
    look.follow(Copy, *(each.seat.purse_id for each in table.present if each.seat_id == result.of))
    unnamed = () if _may_see_hand(look, table, side, result.of) else result.private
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


def _inside(look: Look, table: RunState, side: Side) -> Data:
    run = table.run
    look.follow(Storage, run.facility_id, run.holding)
    whose = access.spender(table).name if look.scene.setting(settings.OWN_ACCESS) else ""
    if run.step == Step.TECHNOLOGY:
        if (held := access.in_hand(table)) is None:
            return {"accesses": run.accesses, "technology": {"name": "It has gone"}, "attempts": []}
        card = held.copy.card
        return {
            "accesses": run.accesses,
            "whose": whose,
            "technology": technologies.face(card) | {"form": held.copy.form},
            "attempts": [
                _attempt(table, it, technologies.steal_score(card)) for it in access.ATTEMPTS
            ],
        }
    look.follow(Infection, run.facility_id)
    effects = [] if "effect" in run.spent else access.effects(table)
    look.watch(Facility)
    targets = facilities.open_facilities(look.scene) if {"spy", "look_up"} & {*effects} else []
    return {
        "accesses": run.accesses,
        "whose": whose,
        "viruses": [
            {"id": copy.pk, "name": virus}
            for member in _in_reach(look, table, side)
            for copy in equipment.equipped(member.seat.purse_id)
            if (virus := viruses.unplanted(member.seat_id, copy, table.facility))
        ],
        "gifts": [sentences(rule.effects) for _, rule in access.gifts(table)]
        if "gift" in effects
        else [],
        "face_down": list(range(len(access.face_down(table)))),
        "face_up": [{"id": each.pk, "name": str(each)} for each in access.face_up(table)],
        "credits": "credits" not in run.spent,
        "effects": effects,
        "effect_text": table.facility.type.effect,
        "targets": [{"id": each.pk, "name": each.name} for each in targets],
        "locations": [
            {"id": copy.pk, "name": copy.card.name, "facility": copy.detail["facility"]}
            for member in _in_reach(look, table, side)
            for copy in cards.held(member.seat.purse_id, TECHNOLOGY)
            if copy.form == technologies.Form.LOCATION
        ],
    }


def _attempt(table: RunState, name: str, steal: int) -> Data:
    pool = sums.access_pool(table, name)
    bands = access.destroy_bands(table)
    goals = {
        "copy": {1: "weak copy", GOOD_COPY: "good copy"},
        "steal": {steal: "stolen"},
        "destroy": dict(
            zip(bands, ("destroyed", "fewer traces", "few traces", "no trace"), strict=False)
        ),
    }[name]
    return {
        "action": name,
        "pool": _pool(pool),
        "able": name != "steal" or access.can(table, "steal"),
        "goals": [
            {"needs": needs, "label": label, "percent": percent(pool.reaches(needs))}
            for needs, label in goals.items()
        ],
    }
