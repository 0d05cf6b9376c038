"""Control's desks: rulings, rules, decks, and the game on paper."""

from collections import Counter
from collections.abc import Iterator

from megagame.core.kit import numbers
from megagame.core.kit.audiences import CONTROL, roles
from megagame.core.kit.models import Holder
from megagame.core.kit.paging import paged
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.core.kit.system import Wait
from megagame.core.kit.words import count
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.systems.custom.design.rules import BY_HAND
from megagame.systems.custom.formulas import effects
from megagame.systems.custom.formulas.board import Atlas, Deed
from megagame.systems.custom.formulas.lexicon import PLACE, SEAT, TEAM, WORLD
from megagame.systems.custom.models import Order, Reckoning
from megagame.systems.custom.play import boards, orders
from megagame.systems.custom.play.boards import CARD, design_of
from megagame.systems.custom.play.decks import DISCARDED, IN_DECK
from megagame.systems.custom.play.orders import Ruling, State

MOST_RECKONINGS = 4
VERDICTS = {
    orders.SUCCESS: "It succeeds",
    orders.FAILURE: "It fails",
    orders.ROLL: "By the rules",
    orders.REFUSE: "Refuse and refund",
}


def _order(order: Order) -> Data:
    ruling = Ruling(*order.ruling)._asdict() if order.ruling else None
    own = {
        name: getattr(order, name)
        for name in ("id", "name", "details", "text", "revision", "state", "result", "working")
    }
    return own | {"seat": order.seat.name, "colour": order.seat.colour, "ruling": ruling}


@shared
def _open(look: Look) -> list[Order]:
    look.watch(Order)
    return list(orders.given(look.scene).filter(state__in=Order.OPEN))


@panel("custom/rulings")
def rulings(look: Look) -> Data:
    if not (design_of(look).orders or design_of(look).cards):
        return {}
    waiting = _open(look)
    return {
        "queue": [_order(each) for each in waiting if each.state == State.WITH_CONTROL],
        "sealed": [_order(each) for each in waiting if each.state != State.WITH_CONTROL],
        "has_orders": True,
    }


@panel("custom/ruling")
def ruling(look: Look) -> Data:
    if (order := orders.given(look.scene).filter(pk=look.query.get("order")).first()) is None:
        return {}
    design = design_of(look)
    row = (design.rows_of_cards if order.card_id else design.rows_of_orders)[order.code]
    return {
        "order": _order(order),
        "open": order.state in Order.OPEN,
        "formulas": {it: row[it] for it in ("requires", "roll", "success", "failure") if row[it]},
        "phase": look.scene.phase.label,
        "verdicts": [
            {"id": verdict, "name": label}
            for verdict, label in VERDICTS.items()
            if verdict != orders.ROLL or row["roll"] or row["requires"]
        ],
    }


@panel("custom/resolved")
def resolved(look: Look) -> Data:
    rows = orders.given(look.scene).filter(state__in=(State.DONE, State.VOID)).reverse()
    found, pages = paged(look, rows, 25)
    return {"orders": [_order(each) | {"turn": each.turn} for each in found], "pages": pages}


def _deed(look: Look, atlas: Atlas, deed: Deed) -> str:
    design, who = design_of(look), atlas.things.get(deed.to) or deed.to.capitalize() or "Nobody"
    what = atlas.things.get(deed.what) or design.lexicon.decks.get(deed.what) or deed.what
    return {
        effects.TELL: f"{who} is told: {what}",
        effects.SHOW: f"{who} learns of {what}",
        effects.OWN: f"{who} gets {what}",
        effects.GIVE: f"{who} gets {what}",
        effects.DRAW: f"{who} draws {deed.number} from {what}",
        effects.DISCARD: f"{who} discards {deed.number} of {what}",
    }[deed.verb]


@panel("custom/on_commit")
def on_commit(look: Look) -> Data:
    look.watch(Reckoning)
    return {
        "effects": [
            {
                "reckoning": each.pk,
                "id": number,
                "source": source,
                "text": _deed(look, boards.atlas(look), Deed(*deed)),
            }
            for each in Reckoning.objects.filter(game=look.game).exclude(waiting=[])
            for number, source, *deed in each.waiting
        ]
    }


@shared
def _broken(look: Look) -> list[str]:
    things, tracker = boards.atlas(look).things, look.scene.system.tracker
    found = (
        (pk, name) for pk, own in boards.derived(look).items() for name in own if own[name] is None
    )
    return [f"{things[pk]}’s {tracker(name).label}" for pk, name in found]


def _choices(look: Look, *families: str) -> list[Data]:
    things = boards.atlas(look.aside()).things.values()
    return [{"id": it.id, "name": str(it)} for of in families for it in things if it.family == of]


@panel("custom/rule_desk")
def rule_desk(look: Look) -> Data:
    design = design_of(look)
    if not (design.rules or design.tallies):
        return {}
    look.watch(Reckoning)
    latest = Reckoning.objects.filter(game=look.game).values("turn", "moment", "fired")
    return {
        "by_hand": [
            {"code": it.code, "name": it.name} for it in design.rules if BY_HAND in it.when
        ],
        "reckonings": list(latest[:MOST_RECKONINGS]),
        "broken": _broken(look)[:12],
        "has_rules": True,
    }


@panel("custom/applying")
def applying(look: Look) -> Data:
    design = design_of(look)
    return {
        "holders": _choices(look, TEAM, SEAT, PLACE),
        "rules": [{"id": each.code, "name": each.name} for each in design.rules],
        "trackers": design.lexicon.labels,
    }


@panel("custom/decks")
def decks(look: Look) -> Data:
    if not (design := design_of(look)).cards:
        return {}
    look.watch(Copy)
    piles, hands = Counter[tuple[str, str]](), dict[Holder, list[Data]]()
    for copy in cards.everywhere(look.scene, CARD).select_related("holder__team"):
        face = design.cards[copy.card.code].face
        if copy.holder.kind == Holder.BANK:
            piles[face.deck, copy.form] += 1
        else:
            hands.setdefault(copy.holder, []).append(
                {"id": copy.pk, "name": face.name, "role": bool(face.role)}
            )
    return {
        "decks": [
            {
                "id": deck,
                "name": name,
                "left": piles[deck, IN_DECK],
                "discarded": piles[deck, DISCARDED],
            }
            for deck, name in design.lexicon.decks.items()
        ],
        "hands": [
            {"name": it.name, "colour": it.colour, "cards": hands[it]}
            for it in sorted(hands, key=lambda it: (it.order, it.name))
        ],
    }


@panel("custom/dealing")
def dealing(look: Look) -> Data:
    design, deck = design_of(look), look.query.get("deck", "")
    if deck not in design.lexicon.decks:
        return {}
    inside = (
        it for it in cards.catalogue(look.scene, CARD) if design.cards[it.code].face.deck == deck
    )
    return {
        "deck": deck,
        "name": design.lexicon.decks[deck],
        "takers": _choices(look, WORLD, TEAM, SEAT),
        "cards": [{"id": each.pk, "name": each.name} for each in inside],
    }


@panel("custom/paper")
def paper(look: Look) -> Data:
    """Enough to carry on with if the server is lost."""
    places = numbers.holders(look, lambda each: each.kind.startswith(f"{PLACE}:"))
    things = boards.atlas(look).things
    return {
        "game": look.game.name,
        "moment": look.scene.moment,
        "tables": numbers.tables(look, numbers.in_tables(look)),
        "places": [
            {
                "name": str(it),
                "owner": str(it.side or ""),
                "numbers": next((p["numbers"] for p in places if p["id"] == it.id), []),
            }
            for it in things.values()
            if it.family == PLACE
        ],
        "hands": decks.build(look).get("hands", []),
        "orders": [_order(each) for each in _open(look)],
    }


def waits(look: Look) -> Iterator[Wait]:
    if queue := [each for each in _open(look) if each.state == State.WITH_CONTROL]:
        text = f"{count(len(queue), 'order')} to rule on"
        yield Wait(
            roles(CONTROL), text, "desk/panel-rulings", f"rule-{queue[-1].pk}-{queue[-1].revision}"
        )


def broken(look: Look) -> Iterator[Wait]:
    if found := _broken(look):
        yield Wait(
            roles(CONTROL), f"{found[0]} can't be worked out", "desk/panel-rule_desk", "broken"
        )
