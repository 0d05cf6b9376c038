"""Verge has no secrets. Seats' pages differ only in what they may do."""

import json
from itertools import groupby

from megagame.core.kit import numbers
from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Seat
from megagame.core.kit.paging import paged
from megagame.core.kit.panel import Data, Look, panel, seats, shared
from megagame.core.kit.words import listed
from megagame.systems.verge import changes, network, rules, table, waits
from megagame.systems.verge.conflicts import Fight
from megagame.systems.verge.models import Ask, Beat, Conflict, Element, Side, Spotlight, Step

COLOURS = ("amber", "cyan", "pink", "lime", "violet", "orange", "blue", "yellow", "teal", "sand")
# Lines of the story: those that are pushed, and those on a page for reading.
LATEST, MOST_READ = 60, 500


def colour(seat: Seat) -> str:
    return "silver" if seat.is_control else COLOURS[(seat.order - 1) % len(COLOURS)]


def _person(seat: Seat) -> Data:
    return {"id": seat.pk, "name": seat.name, "colour": colour(seat)}


def _tokens(look: Look, seat: Seat) -> int:
    look.follow_numbers(seat.purse_id, table.TOKENS)
    return numbers.values(look, seat.purse_id)[table.TOKENS.name]


def _face(element: Element) -> Data:
    return {
        "id": element.pk,
        "title": str(element),
        "owner": _person(element.owner),
        "source": element.source_id,
        "target": element.target_id,
        **{
            name: getattr(element, name)
            for name in (
                "name",
                "marks",
                "power",
                "value",
                "destroyed",
                "character",
                "hostile",
                "friendly",
            )
        },
    }


@shared
def _elements(look: Look) -> list[Data]:
    look.watch(Element)
    return [_face(each) for each in network.elements(look.scene)]


def _nodes(look: Look) -> list[Data]:
    return [each for each in _elements(look) if not (each["source"] or each["destroyed"])]


def _fight(look: Look) -> Fight | None:
    look.watch(Conflict, Side, Element)
    return Fight.now(look.scene)


def _held_up(look: Look) -> Data:
    """Whether play waits for this seat, and whom else it waits for."""
    me, owed = look.viewer.seat_id, waits.owed(look)
    mine = [each for each in owed if any(seat.pk == me for seat in each.by)]
    return {
        "my_move": next((each.key for each in mine if not each.question), None),
        "waiting": [each.waiting for each in owed if each not in mine],
        "to_answer": [{"text": e.question, "link": e.link} for e in mine if e.question],
    }


@panel("verge/my_numbers", EVERYONE, Per.SEAT)
def my_numbers(look: Look) -> Data:
    characters = {each["owner"]["id"]: each["name"] for each in _nodes(look) if each["character"]}
    return {
        "people": [
            _person(seat)
            | {"tokens": _tokens(look, seat), "me": seat.pk == look.viewer.seat_id}
            | {"character": characters.get(seat.pk), "purse": seat.purse_id}
            for seat in seats(look).values()
        ],
        "gm": look.viewer.is_control,
    }


@panel("verge/network", EVERYONE)
def graph(look: Look) -> Data:
    fight = _fight(look)
    lit = fight.activated if fight and fight.conflict.step != Step.OVER else set()
    drawn = [each | {"activated": each["id"] in lit} for each in _elements(look)]
    return {
        "json": json.dumps(drawn),
        "nodes": [each for each in drawn if not each["source"]],
        "edges": [each for each in drawn if each["source"]],
    }


@panel("verge/scene", EVERYONE, Per.SEAT)
def scene(look: Look) -> Data:
    look.watch(Spotlight)
    now, me = table.spotlight(look.scene), look.viewer.seat_id
    data: Data = {
        "gm": look.viewer.is_control,
        "seated": me is not None,
        "over": look.clock.status == "finished",
        "others": [_person(seat) for seat in seats(look).values() if seat.pk != me],
    }
    if now is None:
        mine = (
            each["name"] for each in _nodes(look) if each["character"] and each["owner"]["id"] == me
        )
        return data | {"drawing": True, "character": next(mine, None)}
    return data | {
        "turn": now.turn,
        "focus": _person(now.focus),
        "mine": now.focus_id == me,
        "stage": now.stage,
        "goal": now.goal,
        "calm": (fight := _fight(look)) is None,
        "unsettled": fight is not None and fight.conflict.step != Step.OVER,
        "my_move": _held_up(look)["my_move"],
    }


@panel("verge/asks", EVERYONE, Per.SEAT)
def asks(look: Look) -> Data:
    look.watch(Ask)
    me, cast = look.viewer.seat_id, seats(look)
    waiting = {each.key: each.waiting for each in waits.owed(look)}
    return {
        "asks": [
            {
                "id": ask.pk,
                "asker": cast[ask.asker_id].name,
                "wish": ask.wish,
                "bargain": ask.kind == Ask.BARGAIN,
                "waiting": waiting.get(f"ask-{ask.pk}"),
                "of_me": me in ask.waiting,
                "mine": ask.asker_id == me,
            }
            for ask in Ask.objects.filter(game=look.game)
        ]
    }


def _side(look: Look, fight: Fight, side: Side) -> Data:
    names = {each["id"]: each["name"] for each in _elements(look)}
    return _person(side.seat) | {
        "nodes": [names[pk] for pk in side.nodes if pk in names],
        "signal": [side.frequency] * side.strength,
        "noise": sorted(rules.noise(side.faces, side.frequency or 0), reverse=True),
        "awaited": any(side.seat in each.by for each in waits.owed(look)),
        **{
            name: getattr(side, name)
            for name in ("dice", "frequency", "strength", "passed", "rank")
        },
    }


def _moves(look: Look, fight: Fight, side: Side) -> Data:
    step, current = fight.conflict.step, fight.conflict.current_id
    if step == Step.SIGNAL and side.frequency is None:
        return {"signals": [each._asdict() for each in rules.signals(side.faces)]}
    if step == Step.EFFECTS and current == side.seat_id:
        losers = [_person(seat) for seat in fight.weaker_than(side)]
        return {"losers": losers, "targets": [n for n in _nodes(look) if n["owner"] in losers]}
    if step not in (Step.ACTIVATING, Step.AMPLIFYING) or current not in (None, side.seat_id):
        return {}
    cost, tokens = rules.helper_cost(len(side.nodes) - 1), _tokens(look, side.seat)
    noisy = step == Step.AMPLIFYING and side.strength < len(side.faces)
    return {
        "go": len(fight.sides) > 1,
        "cost": cost,
        "affordable": cost <= tokens,
        "helpers": [
            {"node": _face(each.node), "edge": each.edge and _face(each.edge)}
            | {name: getattr(each, name) for name in ("dice", "drains", "attacks")}
            for each in fight.helpers(side)
        ],
        "friends": [_face(each) for each in fight.friends(side)] if noisy else [],
        "reroll": noisy and side.seat.is_control and tokens >= rules.REROLL_COST,
    }


@panel("verge/conflict", EVERYONE, Per.SEAT)
def conflict(look: Look) -> Data:
    if (fight := _fight(look)) is None:
        return {}
    step, me = fight.conflict.step, look.viewer.seat_id
    side, current = fight.side(me), fight.conflict.current
    free = [each for each in _nodes(look) if each["id"] not in fight.activated]
    chosen = all(each.frequency is not None for each in fight.sides)
    outside = step == Step.ACTIVATING and side is None
    return {
        "step": step,
        "step_label": Step(step).label,
        "gm": look.viewer.is_control,
        "in_it": side is not None,
        "opposed": len(fight.sides) > 1,
        "sides": [_side(look, fight, each) for each in fight.ranked],
        "current": current and _person(current) | {"me": current.pk == me},
        "narrator": fight.narrator.seat.name if chosen else None,
        "defenders": free if outside and look.viewer.is_control else [],
        "may_join": outside and any(n["character"] and n["owner"]["id"] == me for n in free),
        **_held_up(look),
        **(_moves(look, fight, side) if side else {}),
    }


@panel("verge/element", EVERYONE, Per.SEAT)
def element(look: Look) -> Data:
    """One node or edge, with the price of each way to change it."""
    found = network.elements(look.scene).filter(pk=look.query.get("element")).first()
    if found is None:
        return {}
    drawing, gm = look.clock.phase == table.DRAWING.name, look.viewer.is_control
    data: Data = {
        "it": _face(found),
        "edges": [e for e in _elements(look) if found.pk in (e["source"], e["target"])],
        "people": [_person(seat) for seat in seats(look).values()],
        "players": [_person(seat) for seat in seats(look).values() if not seat.is_control],
        "gm": gm,
        "drawing": drawing,
        "may_redraw": drawing or gm,
    }
    if drawing or found.destroyed:
        return data
    try:
        ask, loser = changes.rights(look.scene, look.seat, [found])
    except Refused as refusal:
        return data | {"why_not": str(refusal)}

    def priced(kind: str, **terms: object) -> Data:
        price = changes.KINDS[kind](look.scene, terms).price
        return {"price": price, "able": price <= _tokens(look, look.seat), **terms}

    return data | {
        "open": True,
        "ask": listed(ask),
        "loser": loser and loser.name,
        "ways": [
            {"verb": kind, "command": f"verge.{kind}"}
            | {"options": [priced(kind, element=found.pk, by=by) for by in (1, 2, 3)]}
            for kind in ("strengthen", "weaken")
        ],
        "destroy": None if found.is_edge else priced("destroy", node=found.pk),
    }


@panel("verge/adding", EVERYONE)
def adding(look: Look) -> Data:
    """The form for a new `node` or `edge`, in play or, with `free`, drawn at no cost."""
    free = look.clock.phase == table.DRAWING.name or (
        look.viewer.is_control and "free" in look.query
    )
    return {
        "edge": look.query.get("what") == "edge",
        "free": free,
        "nodes": [
            {"id": n["id"], "name": n["name"], "kind": n["owner"]["name"]} for n in _nodes(look)
        ],
        "create_cost": rules.CREATE_COST,
        "link_cost": rules.LINK_COST,
    }


@panel("verge/story", EVERYONE)
def story(look: Look) -> Data:
    """The latest lines, newest first; or, with `whole`, a `page` of it in order."""
    look.watch(Beat, Spotlight)
    cast, beats = seats(look), Beat.objects.filter(game=look.game)
    scenes = {each.turn: each for each in Spotlight.objects.filter(game=look.game)}
    whole = "whole" in look.query
    shown, pages = paged(look, beats.reverse(), MOST_READ) if whole else paged(look, beats, LATEST)
    return {
        "whole": whole,
        "pages": pages,
        "scenes": [
            {
                "title": f"Scene {turn}: {cast[scenes[turn].focus_id]}"
                if turn in scenes
                else "Before play",
                "beats": [
                    {"text": each.text, "say": each.say, "by": _person(cast[each.by_id])}
                    for each in told
                ],
            }
            for turn, told in groupby(shown, lambda beat: beat.turn)
        ],
    }


@panel("verge/newcomer")
def newcomer(look: Look) -> Data:
    return {"people": [_person(seat) for seat in seats(look).values()]}
