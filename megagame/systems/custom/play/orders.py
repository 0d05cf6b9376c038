"""Giving orders, and resolving them."""

from functools import partial
from typing import Any, NamedTuple

from django.db.models import QuerySet

from megagame.core.kit import dice
from megagame.core.kit.errors import Refused
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Setting
from megagame.systems.custom.design.orders import AT_ONCE, BY_CONTROL, PICKS, Action, scope_for
from megagame.systems.custom.design.whole import Design
from megagame.systems.custom.formulas import cells
from megagame.systems.custom.formulas.board import Move, Thing, Working
from megagame.systems.custom.formulas.effects import Effect
from megagame.systems.custom.formulas.lexicon import PLACE, SEAT
from megagame.systems.custom.formulas.plainly import plainly
from megagame.systems.custom.formulas.scope import NUMBER, TEXT, Type
from megagame.systems.custom.models import Order
from megagame.systems.custom.play import quotes, telling
from megagame.systems.custom.play.decks import DISCARDED
from megagame.systems.custom.play.quotes import Bill, Quote
from megagame.systems.custom.play.seeing import keys_of
from megagame.systems.custom.play.table import Table, rolled

State = Order.State
BY_LOT = Setting("by_lot", "Like orders resolve by lot, not in the roster’s order", 0)
SUCCESS, FAILURE, ROLL, REFUSE = VERDICTS = ("success", "failure", "roll", "refuse")


class Ruling(NamedTuple):
    verdict: str = ROLL
    note: str = ""
    effects: str = ""


def action_of(design: Design, order: Order) -> Action:
    return design.cards[order.code].action if order.card_id else design.orders[order.code]


def given(scene: Scene) -> QuerySet[Order]:
    return Order.objects.filter(game=scene.game).select_related("seat__team", "origin", "target")


def inputs_of(table: Table, order: Order, action: Action) -> dict[str, Any]:
    picked = {each: table.atlas.things.get(getattr(order, f"{each}_id")) for each in PICKS}
    return picked | {"amount": order.amount or 0, "text": order.text}


def is_secret(design: Design, order: Order, seat: Thing) -> bool:
    """Whether a glance at it on its giver's phone would show their hidden role."""
    action = action_of(design, order)
    return action.veiled and (order.card_id is not None or not action.who.has(seat))


def _move(table: Table, order: Order, bill: Bill, why: str) -> None:
    veiled = action_of(table.design, order).veiled
    table.board.move(Move(*bill, f"{order.name}: {why}", "", frozenset(), veiled))


def _pay(table: Table, order: Order, owed: list[Bill]) -> None:
    for each in () if table.act.waives_cost else owed:
        _move(table, order, each._replace(units=-each.units), "its cost")
    order.paid = (
        []
        if table.act.waives_cost
        else [[it.payer.id, it.measure.tracker.name, it.units] for it in owed]
    )


def refund(table: Table, order: Order) -> None:
    for holder_id, name, units in order.paid or ():
        thing, measure = table.atlas.things[holder_id], table.design.lexicon.measures[name]
        room = measure.tracker.most - table.board.units(thing, measure)
        _move(table, order, Bill(thing, measure, min(units, room)), "refunded")
    order.paid = None


def spare(table: Table, action: Action, seat: Thing) -> None:
    """Its side isn't told of what it did itself, unless that silence would show whose it was."""
    table.news.spared |= {seat.key} if action.veiled else keys_of(seat)


def place(table: Table, order: Order, action: Action) -> str:
    """Check it, take its cost, and seal it or else resolve it and say how. Raises Refused."""
    act, seat = table.act, table.atlas.things[order.seat.purse_id or ""]
    quote = Quote(table.board, table.sight, seat, action, inputs_of(table, order, action))
    owed = [] if act.waives_cost else quote.cost()
    if why := quote.why_not() or quotes.shortfall(table.board, owed or []):
        raise Refused(why)
    if owed is not None:
        _pay(table, order, owed)
    spare(table, action, seat)
    order.state = State.WITH_CONTROL if action.resolve == BY_CONTROL else State.SEALED
    order.due, order.ruling = action.due or act.clock.phase, None
    if action.resolve == AT_ONCE:
        return resolve(table, order, Ruling())
    order.save()
    return ""


def close(table: Table, order: Order, state: str) -> None:
    """One that never happened gives back its cost and its card."""
    if state != State.DONE:
        refund(table, order)
    if order.copy and order.hand_id:
        if state == State.DONE:
            table.decks.put(order.copy, DISCARDED)
        else:
            table.board.hands[order.hand_id].append(table.decks.type_of(order.copy).face)
            table.decks.move(order.copy, order.hand_id)
    order.state, order.copy, order.hand, order.ruling = state, None, None, None
    order.save()


def extra_effects(design: Design, action: Action, text: str) -> Effect:
    """Control's own, for one order. Raises Unreadable."""
    inputs: dict[str, Type] = {**action.picks, "amount": NUMBER, "text": TEXT}
    return cells.effect(scope_for(design.lexicon, design.lexicon.sorts(SEAT), **inputs), text)


class Outcome(NamedTuple):
    # None if it could no longer be done.
    succeeded: bool | None
    said: str
    # Whether its giver may be shown its sums.
    is_open: bool = True


def _work_out(table: Table, order: Order, ruling: Ruling, working: Working) -> Outcome:
    action, seat = action_of(table.design, order), working.words["seat"]
    if ruling.verdict == ROLL and not all(each.run(working) for each in action.requires):
        seen = next(
            Quote(table.board, table.sight, seat, action, inputs_of(table, order, action)).unmet(),
            "",
        )
        return Outcome(None, seen or quotes.UNSEEN)
    if order.paid is None:
        if quotes.shortfall(table.board, owed := quotes.bills(action, working)):
            return Outcome(None, "Its cost was more than could be paid.")
        _pay(table, order, owed)
    succeeded, shown = rolled(action, working)
    is_open = not action.roll or table.sight.sees_all(keys_of(seat), working.secrets)
    if ruling.verdict != ROLL:
        succeeded, shown = ruling.verdict == SUCCESS, ""
    if effect := action.success if succeeded else action.failure:
        effect(working)
    if ruling.effects:
        extra_effects(table.design, action, ruling.effects)(working)
    return Outcome(succeeded, f"{shown}." if shown else "", is_open)


def resolve(table: Table, order: Order, ruling: Ruling) -> str:
    """Returns all of its working, for Control."""
    seat, action = table.atlas.things[order.seat.purse_id or ""], action_of(table.design, order)
    first, paid, outcome = len(table.board.moves), order.paid, None
    mark = table.news.mark()
    if ruling.verdict != REFUSE:
        earlier = Order.objects.filter(seat=order.seat, code=order.code, state=State.DONE).count()
        words = quotes.words_for(seat, inputs_of(table, order, action))
        purpose = f"order/{order.seat.code}/{order.code}/{earlier}"
        working = table.working(order.name, purpose, quotes.chain_for(seat, table.board), words)
        working.veiled = action.veiled
        outcome = table.attempt(working, partial(_work_out, table, order, ruling))
    secret = is_secret(table.design, order, seat)
    heard = table.news.heard(mark, keys_of(seat), hush=[seat.key] * secret)
    table.unsigned.update(range(first, len(table.board.moves)))
    if outcome is None:
        order.paid = paid
        why = (
            "Control turned it down."
            if ruling.verdict == REFUSE
            else "It couldn't be worked out, and Control has been told."
        )
        order.result = [why, *filter(None, [ruling.note]), "It cost nothing."]
    else:
        order.succeeded, order.working = outcome.succeeded, outcome.said
        dice_said = plainly(outcome.said) if outcome.is_open else ""
        changes = _changes(table, seat, table.board.moves[first:], outcome.is_open)
        order.result = [
            *filter(None, [headline(action, order.succeeded), ruling.note, dice_said]),
            *changes,
            *heard,
        ]
    close(table, order, State.DONE if outcome else State.VOID)
    if not secret:
        gist = [each for each in order.result if each not in heard][:3]
        table.news.tell(seat.key, " ".join([f"{order}:", *gist]), "now/panel-given")
    return " ".join(filter(None, [order.result[0], outcome and outcome.said]))


def headline(action: Action, succeeded: bool | None) -> str:
    if succeeded is None:
        return "It came to nothing."
    can_fail = action.resolve == BY_CONTROL or (action.roll and action.roll.test)
    return "It failed." if not succeeded else "It succeeded." if can_fail else "Done."


def _changes(table: Table, seat: Thing, moves: list[Move], with_sums: bool) -> list[str]:
    """Those that its giver may see. Of a place it says only what there is now."""
    sight, keys, said = table.sight, keys_of(seat), {}
    for place, move in enumerate(moves):
        thing, measure = move.thing, move.measure
        if not sight.sees(keys, thing, measure.tracker.name):
            continue
        if thing.family == PLACE or measure.tracker.levels:
            now = table.board.units(thing, measure)
            said[thing.id, measure.tracker.name] = f"{telling.change(thing, measure, 0, now)}."
        else:
            shown = with_sums and move.working and sight.sees_all(keys, move.secrets)
            said[thing.id, str(place)] = telling.change(thing, measure, move.delta) + (
                f": {plainly(move.working)}." if shown else "."
            )
    return [*said.values()][:20]


def ring_bell(act: Act) -> None:
    """The sealed orders, and the rulings that were held for the bell, resolve."""
    waiting = list(
        given(act)
        .filter(state__in=(State.SEALED, State.HELD), due=act.clock.phase)
        .select_related("copy__card")
    )
    if not waiting:
        return
    table, seats = Table(act), sorted({each.seat for each in waiting}, key=lambda it: it.order)
    if act.setting(BY_LOT):
        seats = dice.shuffled(act.game, f"orders/{act.clock.turn}/{act.clock.phase}", seats)
    places = {seat.pk: place for place, seat in enumerate(seats)}
    for order in sorted(
        waiting, key=lambda it: (action_of(table.design, it).rank, places[it.seat_id])
    ):
        resolve(table, order, Ruling(*order.ruling or ()))
    table.commit()
