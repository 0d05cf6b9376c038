"""Where some effects come from, and the situation that they are worked out in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django.db.models import QuerySet

from facilities import protection
from facilities import services as facilities
from facilities.models import Facility
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Scene
from megagame.parts.cards.models import Copy
from megagame.running_hot_base.cards import EQUIPMENT
from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording.effects import Act, Effect, Effects
from megagame.running_hot_base.wording.perks import Kind
from megagame.running_hot_base.wording.terms import OF_ITS_OWNER, Target
from runs import equipment
from runs.play import sums
from runs.play.table import RunState, runners_at
from runs.rules.outcome import Shield, Situation

NEXT, INNERMOST = "next", "innermost"


@dataclass(frozen=True)
class Cause:
    """Plain values, since it is stored while a question waits. Seats and copies are ids."""

    name: str
    copy: str = ""
    # Whose card it is. Protection, traps and Control's modifiers are nobody's.
    you: str = ""
    that: str = ""
    # Whether its perks last the run, where they don't say.
    lasting: bool = False
    # Quantities that only it knows, and what an ability was aimed at.
    numbers: Mapping[str, int] = field(default_factory=dict)
    aim: Mapping[str, str] = field(default_factory=dict)

    def find_copy(self) -> Copy | None:
        return (
            Copy.objects.filter(pk=self.copy).select_related("card").first() if self.copy else None
        )


def situation(
    scene: Scene, table: RunState | None, cause: Cause, effects: Sequence[Effect]
) -> Situation:
    every = list(fx.flattened(effects))
    reads = {name for each in effects for name in fx.reads(each)}
    numbers = (
        (table.quantities() if table else {}) | _counters(cause, every, reads) | {**cause.numbers}
    )
    if table is None:
        named = {
            each.id: each
            for each in runners_at(Seat.objects.filter(pk__in=(cause.you, cause.that)))
        }
        return Situation([], "", numbers, you=named.get(cause.you), that=named.get(cause.that))
    revealed = _revealed(table) if Act.COPY in every else {}
    needs_gear = (
        "equipment" in reads or revealed or any(isinstance(it, fx.TakeGear) for it in every)
    )
    speaks_to_you = Target.YOU in fx.targets(effects) or reads & OF_ITS_OWNER
    aims = {Act.SWAP: _swaps, Act.SISTER: _sisters_by_id}
    return Situation(
        [*map(table.with_gear, table.runners)] if needs_gear else table.runners,
        table.run.leader_id,
        numbers,
        # No gear prevents what a runner's own card costs.
        () if cause.you else _shields(table),
        table.everyone.get(cause.you or (sums.spender(table) if speaks_to_you else "")),
        table.everyone.get(cause.that),
        revealed,
        {act: offer(table) for act, offer in aims.items() if act in every},
    )


def _counters(cause: Cause, every: list[Effect], reads: set[str]) -> dict[str, int]:
    ticks = any(isinstance(each, fx.Tick) or each is Act.ABSORB for each in every)
    if not (ticks or reads & {"boxes", "ticked", "met", "under"}) or not (
        copy := cause.find_copy()
    ):
        return {}
    if copy.card.kind == EQUIPMENT:
        return equipment.counters_of(copy)
    return protection.counters(copy, protection.read(copy.card).boxes)


def _shields(table: RunState) -> list[Shield]:
    """A pool comes last, so that it is drawn on only for what other gear lets through."""
    return [
        Shield(edge.pk, f"{edge.what}s", edge.amount, None if edge.once else edge.seat_id)
        for edge in (*table.awake(Kind.PREVENT), *table.awake(Kind.POOL))
    ]


def _revealed(table: RunState) -> dict[str, Effects]:
    """The cards that these runners have met, less what their consequences do to themselves."""

    def is_portable(effect: Effect) -> bool:
        own = (it for it in fx.flattened([effect]) if isinstance(it, fx.Tick | Act | fx.Boxes))
        under = any(getattr(it, "to", None) is fx.Pile.UNDER for it in fx.flattened([effect]))
        return not (any(True for _ in own) or under)

    met = (
        table.stack[each.position] for each in table.encounters if each.position < len(table.stack)
    )
    cards = (each.copy.card for each in met if each.active and each is not table.installation)
    read = {
        card.name: tuple(filter(is_portable, protection.read(card).consequence or ()))
        for card in cards
    }
    return {name: effects for name, effects in read.items() if effects}


def _swaps(table: RunState) -> dict[str, str]:
    """The runners don't know how many cards are further in, or whether any is."""
    passed = enumerate(table.stack[: table.encounter.position])
    return {NEXT: "The next card", INNERMOST: "The innermost card"} | {
        str(place): f"Card {place + 1}: {each.copy if each.active else 'an Inactive one'}"
        for place, each in passed
        if not table.is_gone(each)
    }


def sisters(table: RunState) -> QuerySet[Facility]:
    here = table.facility
    alike = facilities.open_facilities(table.scene).filter(owner=here.owner_id, type=here.type_id)
    return alike.exclude(pk=here.pk)


def _sisters_by_id(table: RunState) -> dict[str, str]:
    return {each.pk: each.name for each in sisters(table)} or {
        table.facility.pk: table.facility.name
    }
