"""A faction's draft with its running budget, and the form for an order or an offer."""

from collections.abc import Mapping
from itertools import groupby

from megagame.core.kit.audiences import Per
from megagame.core.kit.panel import Data, Look, panel
from megagame.core.kit.words import count
from megagame.systems.fan_council import terms
from megagame.systems.fan_council.commands.orders import is_sealed, mark
from megagame.systems.fan_council.models import Month, Order, Report, Submission, Unit
from megagame.systems.fan_council.month import planning
from megagame.systems.fan_council.orders import kinds
from megagame.systems.fan_council.orders.asks import Ask, Typed
from megagame.systems.fan_council.orders.books import Books
from megagame.systems.fan_council.orders.catalogue import ORDERS, PACTS
from megagame.systems.fan_council.panels import reading
from megagame.systems.fan_council.rules.formations import WEIGHTS, Formation
from megagame.systems.fan_council.rules.numbers import plain
from megagame.systems.fan_council.terms import PLAYERS

# Between the items of a list, in a query.
AND = "|"
LISTS = ("ticks", "formations")


def left(books: Books) -> list[Data]:
    pools = [(it.label, books.world.has(books.faction, it)) for it in terms.POOLS]
    room = [
        (f"{it.capitalize()} capacity", books.room([it]))
        for it, has in books.capacity.items()
        if has
    ]
    return [{"label": label, "value": plain(value)} for label, value in (*pools, *room)]


def _line(order: Order, taken: kinds.Taken) -> Data:
    return {
        "id": order.pk,
        "kind": order.kind,
        "label": taken.kind.label,
        "details": " · ".join(taken.details),
        "cost": str(taken.cost or ""),
        "why_not": taken.why_not,
        "submitted": order.submitted,
        "standing": taken.kind.standing,
    }


@panel("fan_council/draft", PLAYERS, Per.TEAM)
def draft(look: Look) -> Data:
    faction, month, clock = reading.own(look), reading.month(look), look.clock
    if faction is None or month is None or clock.status == "finished":
        return {"status": clock.status}
    look.follow(Submission, faction.pk)
    sent = Submission.objects.filter(faction=faction, month=month).first()
    data = {
        "status": clock.status,
        "turn": month.turn,
        "phase": clock.phase,
        "deadline": reading.deadline(look),
    }
    data |= {"sent": sent and sent.timing, "processed": bool(sent and sent.processed)}
    if is_sealed(look.scene, sent):
        look.follow(Report, faction.pk)
        withheld = Report.objects.filter(faction=faction, month=month, released=False)
        return data | {"sealed": True, "withheld": withheld.exists()}
    reading.follow(look, faction)
    look.follow(Order, faction.pk)
    every = list(Order.objects.filter(faction=faction, month=month))
    drafts = [it for it in every if it.drafted]
    budget = planning.budget(look.scene, faction.pk, drafts, month.stage == Month.Stage.PROCESSED)
    lines = [_line(it, budget.taken[it.pk]) for it in planning.in_sequence(drafts)]
    return data | {
        "orders": lines,
        "illegal": sum(bool(it["why_not"]) for it in lines),
        "changed": any(it.drafted != it.submitted for it in every),
        "mark": mark(drafts),
        "unpaid": [it.text for it in budget.unpaid],
        "left": left(budget.books),
    }


@panel("fan_council/order_menu", PLAYERS)
def order_menu(look: Look) -> Data:
    groups: dict[str, list[Data]] = {}
    for kind in ORDERS.values():
        groups.setdefault(kind.group, []).append({"kind": kind.name, "label": kind.label})
    return {"groups": [{"name": name, "kinds": listed} for name, listed in groups.items()]}


def _family(thing: object) -> str:
    if isinstance(thing, Formation):
        is_mech, is_tank = " Mech " in thing.name, thing.name.startswith(WEIGHTS)
        troops = "’Mechs" if is_mech else "Armor" if is_tank else "Other troops"
        others = {"ground": troops, "marine": "Marines", "fighters": "Fighters"}
        tech = {"clan": ", Clan", "introductory": ", introductory"}.get(thing.tech, "")
        return others[thing.kind] + tech if thing.kind in others else "Ships"
    return thing.at if isinstance(thing, Unit) else ""


def ask_data(books: Books, name: str, ask: Ask, typed: Typed) -> Data:
    data: Data = {
        "name": name,
        "label": ask.label,
        "widget": ask.widget,
        "blank": ask.blank,
        "only": " ".join(ask.only),
        "value": typed,
    }
    options = ask.options(books) if ask.options else {}
    if ask.widget not in LISTS:
        return data | {"rows": [{"id": key, "name": label} for key, (label, _) in options.items()]}
    chosen = dict(it.partition("=")[::2] for it in typed)
    has_clan = books.faction.clan or any(n for it, n in books.capacity.items() if "captured" in it)
    rows = sorted(
        (
            (
                _family(thing),
                {"id": key, "name": label, "chosen": key in chosen, "count": chosen.get(key, "")},
            )
            for key, (label, thing) in options.items()
            if has_clan or key in chosen or getattr(thing, "tech", "") != "clan"
        ),
        key=lambda it: it[0],
    )
    groups = [
        (family, [row for _, row in alike]) for family, alike in groupby(rows, lambda it: it[0])
    ]
    return data | {"groups": [_group(books, ask, family, rows) for family, rows in groups]}


def _group(books: Books, ask: Ask, family: str, rows: list[Data]) -> Data:
    """Units are grouped by hex, and formations by kind."""
    is_hex = ask.widget == "ticks" and family in books.world.owners
    return {
        "name": str(books.world.hex(family)) if is_hex else family,
        "about": count(len(rows), "unit") if is_hex else "",
        "rows": rows,
        "open": any(it["chosen"] for it in rows),
    }


def _typed(kind: kinds.Kind, query: Mapping[str, str]) -> dict[str, Typed]:
    given = {name: " ".join(query.get(name, "").split()) for name in kind.asks}
    return {
        name: it.split(AND) if kind.asks[name].widget in LISTS else it
        for name, it in given.items()
        if it
    }


def _revised(look: Look) -> Order | None:
    ours = Order.objects.filter(faction=reading.own(look), month=reading.month(look), drafted=True)
    return ours.filter(pk=look.query["order"]).first() if look.query.get("order") else None


def quoted(look: Look, kind: kinds.Kind, typed: Mapping[str, Typed]) -> Data:
    """What it would cost and leave, or why it can't be given."""
    faction, month, old = reading.own(look), reading.month(look), _revised(look)
    assert faction
    if lacking := [
        ask.label for name, ask in kind.asks.items() if not (ask.blank or typed.get(name))
    ]:
        return {"lacking": lacking}
    if kind.name in PACTS:
        return {
            "why_not": kinds.take(planning.books_of(look.scene, faction.pk), kind, typed).why_not
        }
    if month is None:
        return {"why_not": "The campaign hasn't begun."}
    others = [it for it in planning.drafts(faction, month) if it != old]
    new = Order(faction=faction, kind=kind.name, terms=typed, place=old.place if old else 10**6)
    budget, why_not = planning.why_not(look.scene, month, new, others)
    if why_not or (cost := budget.taken[new.pk].cost) is None:
        return {"why_not": why_not}
    return {"cost": str(cost), "remark": cost.remark, "left": left(budget.books)}


def _kind(look: Look) -> kinds.Kind | None:
    return (ORDERS | PACTS).get(look.query.get("kind", "")) if reading.own(look) else None


@panel("fan_council/order", PLAYERS, Per.TEAM)
def order(look: Look) -> Data:
    """With `order`, it is filled in from that draft. Otherwise, from the query."""
    if (kind := _kind(look)) is None or (faction := reading.own(look)) is None:
        return {}
    old, books = _revised(look), planning.books_of(look.scene, faction.pk)
    typed = old.terms if old else _typed(kind, look.query)
    return {
        "kind": kind.name,
        "label": kind.label,
        "about": kind.about,
        "is_offer": kind.name in PACTS,
        "order": old.pk if old else "",
        "asks": [
            ask_data(books, name, ask, typed.get(name, "")) for name, ask in kind.asks.items()
        ],
        "quote": quoted(look, kind, typed),
    }


@panel("fan_council/quote", PLAYERS, Per.TEAM)
def quote(look: Look) -> Data:
    kind = _kind(look)
    return {"quote": kind and quoted(look, kind, _typed(kind, look.query))}
