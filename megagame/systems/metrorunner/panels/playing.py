"""A player's own things, and what they can do now."""

from collections import Counter
from dataclasses import asdict, replace

from megagame.core.kit.audiences import Per
from megagame.core.kit.panel import Data
from megagame.core.kit.words import count
from megagame.parts.turn_order import turns
from megagame.parts.turn_order.panels import rota
from megagame.systems.metrorunner.panels import board
from megagame.systems.metrorunner.panels.seeing import View, bits, shown, ticked
from megagame.systems.metrorunner.rules import boosts, box, gains, scoring, turn
from megagame.systems.metrorunner.rules.paying import Payment, Price
from megagame.systems.metrorunner.rules.state import Runner


@shown("purse", Per.SEAT)
def purse(view: View) -> Data:
    return {"holdings": board.holdings(view.me)} if view.me else {}


@shown("hand", Per.SEAT)
def hand(view: View) -> Data:
    if (me := view.me) is None:
        return {}
    return {"jobs": [view.job(code) for code in me.hand], "slots": board.slots(view, me)}


def _actions(view: View, me: Runner, at: int, fare: Payment | None = None) -> Data:
    """What a space lets this player do, but for what they have done this turn."""
    play, space = view.play, view.play.loop[at]
    done = view.state.turn.actions if view.current is me and at == me.space else []
    left = [*(Counter(me.cubes) - Counter(fare.cubes if fare else ())).elements()]
    jobs = [
        view.job(job.code)
        | {"affordable": bool(play.price(me, job).cheapest(left, play.hand(me, but=job.code)))}
        for job in play.hand(me)
        if any(f"{turn.COMPLETE} {it}" not in done for it in turn.districts_for(space, job))
    ]
    location = {
        "action": space.action,
        "label": box.LOCATIONS.get(space.action),
        "icon": board.ICONS[space.action],
        "gains": bits(turn.location_rewards(play, me, space)),
    }
    return {
        "location": location if space.action not in ("", *done) else None,
        "districts": [
            view.district(each) | {"gains": bits([each, *view.state.resources[each]])}
            for each in space.districts
            if f"{turn.COLLECT} {each}" not in done
        ],
        "jobs": jobs if len(me.completed) < box.SLOTS * box.JOBS_IN_A_SLOT else [],
    }


def _stage(view: View, me: Runner) -> Data:
    play, now = view.play, view.state.turn
    if now.owed:
        options, left = gains.options(play, now.owed[0]), now.owed.count(now.owed[0])
        if now.owed[0] == box.JOB:
            jobs = [view.job(each) for each in options if each]
            deck = len(view.state.deck)
            empties = deck <= left + view.state.offer.count("") and not view.state.ending
            return {"stage": "draw", "jobs": jobs, "deck": deck, "left": left, "empties": empties}
        return {"stage": "choose", "options": options, "left": left}
    if not now.moved:
        return {"stage": "move"}
    if now.cycled:
        return {"stage": "hack"}
    ending = {} if view.why_not(turn.end_turn) else {"ending": _cleanup(view, me)}
    if turn.actions_left(now):
        return {"stage": "act", **_actions(view, me, me.space), **ending}
    return {"stage": "end", "again": not view.why_not(boosts.strong_arm), **ending}


def _cleanup(view: View, me: Runner) -> Data:
    cubes, jobs = turn.least_missed(view.play, me)
    cards = (view.job(code) | {"ticked": code in jobs} for code in me.hand)
    return {
        "over": {"cubes": len(cubes), "jobs": len(jobs)},
        "cubes": ticked(me.cubes, cubes) if cubes else [],
        "cards": list(cards) if jobs else [],
    }


@shown("go", Per.SEAT)
def go(view: View) -> Data:
    """What to do now, or whom the game is waiting for."""
    if view.is_over:
        return {}
    if not view.look.clock.running:
        return {"stage": "paused"}
    if (current := view.current) is None:
        return {}
    if current is not view.me:
        return {"stage": "wait", "whose": view.pawn(current), "beats": board.beats(view, 3)}
    now = rota(view.look)
    return _stage(view, current) | {
        "mine": True,
        "step": view.step,
        "round": view.look.clock.turn,
        "latest": now and now.latest,
    }


@shown("space", Per.SEAT)
def space(view: View) -> Data:
    """One `space`: what getting there costs, and what can be done there."""
    play, me = view.play, view.me
    if (at := view.number("space", len(play.loop))) is None:
        return {}
    data: Data = {"number": at + 1, "name": turn.place_name(play, play.loop[at]), "step": view.step}
    data["lying"] = [
        view.district(each) | {"cubes": bits(view.state.resources[each])}
        for each in play.loop[at].districts
    ]
    if me is None:
        return data
    occupied = at in view.state.occupied(me)
    why_not = view.why_not(turn.move)
    data |= {"occupied": occupied, "why_not": why_not, "here": at == me.space}
    fare = Price.any(0) if occupied or at == me.space else turn.fare(play, me, at)
    if not occupied and at != me.space:
        data |= {"fare": len(fare.cubes), "payment": view.payment(fare)}
    data |= _actions(view, me, at, play.cheapest(me, fare))
    data["by_car"] = not (occupied or why_not or boosts.why_not(play, me, boosts.CAR))
    return data


def _progress(view: View, me: Runner, slot: int, job: box.Job) -> str:
    """What tucking it there does for the player's contracts."""
    contracts, slots = scoring.contracts_of(view.box, view.state), scoring.slots_of(view.box, me)
    after = [[*each, job.district] if at == slot else each for at, each in enumerate(slots)]
    if more := scoring.contract_points(after, contracts) - scoring.contract_points(
        slots, contracts
    ):
        return f"+{more} from contracts"
    room = box.JOBS_IN_A_SLOT - len(after[slot])
    open_ = sum(0 < scoring.lacking(after[slot], tokens) <= room for tokens, _ in contracts)
    return f"{count(open_, 'contract')} still open" if open_ else ""


@shown("job", Per.SEAT)
def job(view: View) -> Data:
    """A `job` in the viewer's hand, and how to complete it."""
    play, me = view.play, view.me
    if me is None or (code := view.look.query.get("job", "")) not in me.hand:
        return {}
    card, done = view.box.jobs[code], view.state.turn.actions
    price, fitting = play.price(me, card), turn.districts_for(play.loop[me.space], card)
    districts = [each for each in fitting if f"{turn.COMPLETE} {each}" not in done]
    nowhere = (
        "You have completed a job here this turn." if fitting else "You aren’t in its district."
    )
    return {
        "job": view.job(code),
        **board.contracts.build(view.look),
        "step": view.step,
        "saved": bits(price.saved),
        "substitutes": bits(price.substitutes),
        "payment": view.payment(price, code),
        "why_not": view.why_not(turn.complete) or ("" if districts else nowhere),
        "districts": [
            view.district(each) | {"cubes": bits(view.state.resources[each])} for each in districts
        ],
        "slots": [
            each | {"progress": _progress(view, me, at, card)}
            for at, each in enumerate(board.slots(view, me))
        ],
    }


@shown("boosts", Per.SEAT)
def boosts_on_offer(view: View) -> Data:
    if (me := view.me) is None:
        return {}
    return {
        "step": view.step,
        "boosts": [
            {"name": name, **each._asdict(), "price": bits([box.CREDIT] * each.credits)}
            | {"why_not": view.why_not() or boosts.why_not(view.play, me, name)}
            for name, each in boosts.BOOSTS.items()
        ],
        "lower": boosts.lower_tracks(me),
        "offer": [{"id": it, "name": view.box.jobs[it].name} for it in view.state.offer if it],
    }


@shown("position", Per.SEAT)
def position(view: View) -> Data:
    """The whole game for a program, with "" for each card that this seat can't see."""

    def hidden(cards: list[str]) -> list[str]:
        return [""] * len(cards)

    state, ai = view.state, view.state.rogue
    seen = replace(
        state,
        runners=[
            it if it is view.me else replace(it, hand=hidden(it.hand)) for it in state.runners
        ],
        deck=hidden(state.deck),
        boxed=hidden(state.boxed),
        stacks=[[top, *hidden(rest)] for top, *rest in state.stacks],
        rogue=ai and replace(ai, deck=hidden(ai.deck)),
    )
    order = turns.order_of(view.look.scene, rota(view.look))
    return {"state": asdict(seen), "order": order._asdict(), "step": view.step}
