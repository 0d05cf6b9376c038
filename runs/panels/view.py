"""One run as one side sees it. Everything that runners may not know stops here."""

from facilities import protection
from facilities import rules as prices
from facilities import services as facilities
from facilities.models import Facility, Installation
from megagame.core.kit.clock import countdown
from megagame.core.kit.models import Balance, Clock
from megagame.core.kit.panel import Data, Look, shared
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.running_hot_base.wording.effects import Lock, sentences
from megagame.running_hot_base.wording.equipment import Kind, Perk
from research import technologies
from research.models import Storage
from runs import equipment, rules
from runs.models import Edge, Encounter, Event, Member, Run, Status, Step
from runs.panels.stories import Side, story
from runs.play import access, consequence, encounter, gear, losses, moves, queue, sums
from runs.play.table import LOCK, STATS, RunState
from runs.rules.consequence import Outcome
from runs.rules.tables import DESTROY_BANDS, GOOD_COPY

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
    for model in (Run, Member, Event, Edge, Encounter):
        look.follow(model, run_id)
    for member in table.members:
        look.follow_numbers(member.seat.purse_id, *STATS)
    if facility and table.run.key:
        look.follow(Facility, facility.pk)
    if facility and table.run.status == Status.RUNNING:
        look.follow(Installation, facility.pk)
        look.follow(Balance, facility.budget_id)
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
            state = {n: table.everyone[seat.pk].total(n) for n in ("wounds", "body", "tags")}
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
        "waiting_on": "Security" if on_security else run.leader.name,
        "mine": _is_my_move(look, table, side, on_security),
        "countdown": countdown(look.scene, run.decide_by),
        "crew": crew(table),
        "several": len(table.present) > 1,
        "alerts": run.alerts,
        "alert_strength": rules.alert_strength(run.alerts),
        "overtime": run.overtime,
        "edges": [{"source": edge.source, "text": _edge(table, edge)} for edge in table.edges],
        "story": story(look, table, side),
        "hand": _hand(look, table, side),
    }
    if side is not Side.RUNNERS:
        data |= {"funds": table.funds, "alert_credits": run.alert_credits}
    return data | (_inside(look, table, side) if run.won else _encounter(table, side))


def _stage(table: RunState) -> str:
    """Changes with each new thing to decide, and not with a card played meanwhile."""
    run, here = table.run, table.encounter
    return f"{run.pk}-{here.number}-{run.step}-{len(here.answers)}-{run.accesses}"


def _is_my_move(look: Look, table: RunState, side: Side, on_security: bool) -> bool:
    if side is Side.RUNNERS:
        return not on_security and look.viewer.seat_id == table.run.leader_id
    return side is Side.SECURITY and (on_security or table.run.step == Step.DECLARE)


def _edge(table: RunState, edge: Edge) -> str:
    if edge.kind in losses.KINDS:
        return losses.in_words(table, edge)
    if edge.kind == LOCK:
        return sentences([edge.what])
    perk = Perk(Kind(edge.kind), edge.amount, edge.what, edge.against)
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
            "card": equipment.face(copy.card),
            "owner": "" if member.seat_id == look.viewer.seat_id else member.seat.name,
            "why_not": gear.why_not_play(table, member, copy),
        }
        for member in _in_reach(look, table, side)
        for copy in gear.hand(member)
    ]


def _encounter(table: RunState, side: Side) -> Data:
    here, step = table.encounter, table.run.step
    shown = table.installation.active or side is not Side.RUNNERS
    data: Data = {
        "number": here.position + 1,
        "card": protection.face(table.card) if shown else None,
        "active": table.installation.active,
        "dice": here.dice or None,
        "charged": bool(here.charge),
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
        data["activations"] = _activations(table)
    elif step == Step.DECLARE:
        counted = consequence.printed(table) if here.skill else []
        data |= {
            "unread": consequence.unread(table),
            "counted": sentences(counted) if counted else "",
            "only_the_charge": bool(here.skill) and table.protection.consequence is not None,
        }
    elif step in (Step.CONSEQUENCE, Step.CHOICE):
        data |= _consequence(table)
    elif step == Step.ENDING:
        price = table.run.ignored + 1
        bearers = [
            {"id": r.id, "name": r.name, "falls": r.wounds + price >= r.body} for r in table.runners
        ]
        data |= {"price": price, "bearers": bearers}
    elif step == Step.BREATHER:
        lock = table.locked(Lock.NO_LEAVING, Lock.NO_LEAVING_NOW)
        data |= {"goes": here.then - here.position, "trapped_by": lock.source if lock else None}
    return data


def _pool(pool: sums.Pool) -> Data:
    return {
        "dice": pool.dice,
        "sides": pool.sides,
        "bonus": pool.bonus,
        "rerolls": min(pool.rerolls, pool.dice),
        "parts": [part._asdict() for part in pool.parts],
    }


def _tests(table: RunState, side: Side, boosts: int = 0) -> list[Data]:
    """Each skill that could be rolled, the runners' best first."""
    tests, runners = [], side is Side.RUNNERS
    for skill, printed in table.challenge.tests if table.challenge else ():
        pool, parts = (
            sums.challenge_pool(table, skill),
            sums.strength(table, skill, printed, runners),
        )
        strength = sums.total([*parts, sums.Part("", boosts)])
        chance = 1 if sums.beater(table) else pool.beats(strength)
        tests.append(
            {
                "skill": skill,
                "pool": _pool(pool),
                "strength": strength,
                "parts": [part._asdict() for part in parts],
                # An earlier group may have activated cards further in.
                "or_more": runners and any(name.startswith("active") for name in printed.reads),
                "chance": chance,
                "percent": percent(chance),
            }
        )
    return sorted(tests, key=lambda test: -test["chance"])


def _activations(table: RunState) -> list[Data]:
    base, so_far = encounter.activation_cost(table), table.installation.boosts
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


def _consequence(table: RunState) -> Data:
    answers = table.encounter.answers
    result = consequence.foresee(table, answers)
    if isinstance(result, Outcome):
        return {"question": None, "outcome": result.lines()}
    options = []
    for value, label in result.options.items():
        then = consequence.foresee(table, [*answers[: result.answered], value])
        options.append(
            {
                "value": value,
                "label": label,
                "then": then.lines() if isinstance(then, Outcome) else [],
            }
        )
    return {"question": result.prompt, "options": options}


def _inside(look: Look, table: RunState, side: Side) -> Data:
    run = table.run
    look.follow(Storage, run.facility_id)
    if run.step == Step.TECHNOLOGY:
        copy = access.in_hand(table).copy
        card = copy.card
        attempts = [
            _attempt(table, name, technologies.steal_score(card)) for name in access.ATTEMPTS
        ]
        return {
            "accesses": run.accesses,
            "technology": technologies.face(card) | {"form": copy.form},
            "attempts": attempts,
        }
    effects = [] if "effect" in run.spent else access.effects(table)
    look.watch(Facility)
    targets = facilities.open_facilities(look.scene) if {"spy", "look_up"} & {*effects} else []
    return {
        "accesses": run.accesses,
        "face_down": list(range(len(access.face_down(table)))),
        "face_up": [{"id": each.pk, "name": str(each)} for each in access.face_up(table)],
        "credits": "credits" not in run.spent,
        "effects": effects,
        "effect_text": table.facility.type.effect,
        "targets": [{"id": each.pk, "name": each.name} for each in targets],
        "locations": [
            {"id": copy.pk, "name": copy.card.name, "facility": copy.detail["facility"]}
            for member in _in_reach(look, table, side)
            for copy in cards.held(member.seat.purse_id, technologies.TECHNOLOGY)
            if copy.form == technologies.Form.LOCATION
        ],
    }


def _attempt(table: RunState, name: str, steal: int) -> Data:
    pool = sums.access_pool(table, name)
    bands = DESTROY_BANDS if access.can(table, "destroy") else DESTROY_BANDS[:2]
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
