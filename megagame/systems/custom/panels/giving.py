"""The form for one order, and what it would cost as it is filled in."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.panel import Data, Look, panel
from megagame.systems.custom.design.orders import AT_ONCE, Action
from megagame.systems.custom.formulas.board import Board
from megagame.systems.custom.formulas.lexicon import PLACE, family
from megagame.systems.custom.formulas.plainly import plainly
from megagame.systems.custom.models import Order
from megagame.systems.custom.panels import maps, orders
from megagame.systems.custom.play import boards, quotes
from megagame.systems.custom.play.orders import action_of
from megagame.systems.custom.play.quotes import Quote
from megagame.systems.custom.play.seeing import Sight

LABELS = {"origin": "From", "target": "Target"}


class Asked(NamedTuple):
    action: Action
    command: str
    # The query's one field that says which, and what the command calls it.
    key: dict[str, str]
    field: str
    revised: Order | None = None


def _asked(look: Look) -> Asked | None:
    """By an `order`'s code, a `card`'s id, or the id of an order to `revise`."""
    design, query = boards.design_of(look), look.query
    for action in (each for each in orders.mine(look) if each.code == query.get("order")):
        return Asked(action, "order.give", {"order": action.code}, "order")
    for copy in (each for each in orders.held(look) if each.pk == query.get("card")):
        return Asked(design.cards[copy.card.code].action, "card.play", {"card": copy.pk}, "card")
    for order in orders.orders_of(look, look.seat.pk):
        if order.pk == query.get("revise") and order.state in Order.OPEN:
            return Asked(
                action_of(design, order), "order.revise", {"revise": order.pk}, "order", order
            )
    return None


def _board(look: Look, asked: Asked) -> Board:
    """As it would be once a revised order's cost had come back."""
    board = boards.read(look.scene)
    for holder_id, tracker, units in asked.revised.paid or () if asked.revised else ():
        board.numbers[holder_id][tracker] += units
    return board


def _quote(look: Look, asked: Asked, typed: dict[str, str]) -> Quote:
    board, action = _board(look, asked), asked.action
    seat, inputs = board.atlas.things[look.seat.purse_id or ""], dict[str, Any](text="")
    quote = Quote(board, Sight(boards.design_of(look), board.atlas), seat, action, inputs)
    for pick in action.picks:
        if (thing := board.atlas.things.get(typed.get(pick, ""))) in quote.choices(pick):
            inputs[pick] = thing
    if (amount := typed.get("amount", "")).removeprefix("-").isdecimal() and int(amount) in (
        action.amount or ()
    ):
        inputs["amount"] = int(amount)
    return quote


def _priced(quote: Quote) -> Data:
    action, owed, chance = quote.action, quote.cost(), quote.odds()
    is_whole = all(
        each in quote.inputs for each in (*action.picks, *["amount"] * bool(action.amount))
    )
    has_a_test = bool(action.roll and action.roll.test)
    return {
        "whole": is_whole,
        "bills": [
            {
                "cost": str(it),
                "payer": str(it.payer),
                "has": it.measure.tracker.shown(quote.board.units(it.payer, it.measure)),
            }
            for it in owed or ()
        ],
        "cost_unknown": is_whole and owed is None,
        "odds": None
        if chance is None
        else max(min(round(100 * chance), 99), 1)
        if 0 < chance < 1
        else int(100 * chance),
        "odds_unknown": is_whole and has_a_test and chance is None,
        "roll": plainly(action.roll.source) if action.roll and chance is not None else "",
        "why_not": next(quote.unmet(), "") or quotes.shortfall(quote.board, owed or []),
        "fitting": {pick: [each.id for each in quote.fitting(pick)] for pick in action.picks},
    }


@panel("custom/quote", EVERYONE, Per.SEAT)
def quote(look: Look) -> Data:
    """Takes the query of `order`, with whichever of `origin`, `target` and `amount` are chosen."""
    if (asked := _asked(look)) is None:
        return {"quote": None}
    priced = _priced(found := _quote(look, asked, dict(look.query)))
    if (span := asked.action.amount) and look.query.get("amount") and "amount" not in found.inputs:
        priced["why_not"] = f"How many goes from {span[0]} to {span[-1]}."
    return {"quote": priced}


@panel("custom/order", EVERYONE, Per.SEAT)
def order(look: Look) -> Data:
    if (asked := _asked(look)) is None:
        return {}
    action, was = asked.action, asked.revised
    chosen = {
        pick: getattr(was, f"{pick}_id", None) or look.query.get(pick, "") for pick in action.picks
    }
    amount = (
        was.amount
        if was
        else min(max(1, action.amount[0]), action.amount[-1])
        if action.amount
        else None
    )
    blank = _quote(look, asked, {})
    on_the_map = [pick for pick, sorts in action.picks.items() if PLACE in map(family, sorts)]
    offer = orders.offered(look, action, is_card=asked.field == "card")
    return {
        **offer,
        "why_not": "" if was else offer["why_not"],
        "command": asked.command,
        "which": {asked.field: next(iter(asked.key.values()))},
        "key": asked.key,
        "query": urlencode(asked.key),
        "at_once": action.resolve == AT_ONCE,
        "picks": [
            {
                "name": pick,
                "label": "To" if pick == "target" and "origin" in action.picks else LABELS[pick],
                "on_the_map": pick in on_the_map,
                "rows": [{"id": it.id, "name": str(it)} for it in blank.fitting(pick)],
                "chosen": chosen[pick],
            }
            for pick in action.picks
        ],
        "amount": action.amount
        and {"least": action.amount[0], "most": action.amount[-1], "value": amount},
        "asks": action.asks,
        "text": was.text if was else "",
        "map": maps.drawn(look) if on_the_map else None,
        "quote": _priced(_quote(look, asked, chosen | {"amount": str(amount)})),
    }
