"""How a kind of order is declared, and how one is taken.

It is a generator. What comes before its `yield` checks the order and prices it, which is all that
the running budget needs. What comes after carries it out.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from inspect import getdoc
from typing import Any, NamedTuple

from megagame.systems.fan_council.orders.asks import Ask, Typed
from megagame.systems.fan_council.orders.books import Books, Cost, Illegal, need

Plan = Iterator[Cost]


class Stage(IntEnum):
    """All factions finish each before any begins the next."""

    TRADE = auto()
    BUYING = auto()
    BUILDING = auto()
    CIRCUITS = auto()
    MOVING = auto()
    GUARDING = auto()
    AGENTS = auto()
    SPYING = auto()
    STRIKING = auto()
    RESEARCH = auto()


@dataclass(frozen=True)
class Kind:
    name: str
    label: str
    group: str
    stage: Stage
    plan: Callable[..., Plan]
    asks: Mapping[str, Ask]
    # It is drafted again for the next turn.
    standing: bool
    # Later orders lean on it, so it is carried out even in a plan. It may read nothing secret.
    planned: bool

    @property
    def about(self) -> str:
        return " ".join((getdoc(self.plan) or "").split())


class Taken(NamedTuple):
    kind: Kind
    details: list[str]
    cost: Cost | None
    why_not: str = ""

    def __str__(self) -> str:
        return ": ".join(filter(None, [self.kind.label, " · ".join(self.details)]))


@dataclass(frozen=True)
class Group:
    """A heading in the menu of orders, and in a report."""

    name: str
    stage: Stage

    def __call__(
        self,
        label: str,
        stage: Stage | None = None,
        /,
        *,
        standing: bool = False,
        planned: bool = False,
        **asks: Ask,
    ) -> Callable[[Callable[..., Plan]], Kind]:
        when = stage or self.stage
        return lambda it: Kind(it.__name__, label, self.name, when, it, asks, standing, planned)


def read(
    books: Books, asks: Mapping[str, Ask], terms: Mapping[str, Typed], details: list[str]
) -> dict[str, Any]:
    things: dict[str, Any] = dict.fromkeys(asks)
    for name, ask in asks.items():
        if ask.only and terms.get("option") not in ask.only:
            continue
        if typed := terms.get(name):
            things[name], said = ask.read(books, typed)
            details.append(said)
        else:
            need(ask.blank, f"{ask.label}: this can't be blank.")
    return things


def take(books: Books, kind: Kind, terms: Mapping[str, Typed], place: object = "") -> Taken:
    """Check it and pay for it. Unless the world is only a plan, carry it out and report it."""
    world, details = books.world, list[str]()
    world.heading = kind.group
    try:
        plan = kind.plan(books, **read(books, kind.asks, terms, details))
        taken = Taken(kind, details, cost := next(plan))
        books.pay(cost, str(taken)[:200])
    except Illegal as illegal:
        taken = Taken(kind, details, None, str(illegal))
        books.tell(f"Not carried out: {taken}. {illegal}")
        return taken
    books.tell(f"{taken}. {cost}.")
    if not world.is_a_plan:
        books.dice = world.dice(f"{books.faction.team.code}/{kind.name}/{place}")
    if kind.planned or not world.is_a_plan:
        next(plan, None)
    return taken
