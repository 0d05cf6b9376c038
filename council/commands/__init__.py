"""What the Council's commands share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db.models import Q, QuerySet

from council import rules, sittings
from council.models import ON_THE_AGENDA, Agenda, Councillor, Sitting, State
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import scoped
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act


def is_seated(seat: Seat) -> bool:
    return Councillor.objects.filter(seat=seat).exists()


def seated_or_control(seat: Seat) -> bool:
    return seat.is_control or is_seated(seat)


def in_session(act: Act) -> Sitting:
    if (sitting := sittings.sitting(act)) is None:
        raise Refused("The Council sits once the game has started.")
    return sitting


def chairs(act: Act) -> None:
    chair = in_session(act).chair
    if not act.overrules and chair != act.seat:
        raise Refused(f"That is for the Chair, who this turn is {chair or 'nobody'}.")


@scoped
def known(act: Act) -> QuerySet[Agenda]:
    """The agendas that this seat has seen."""
    kept = Agenda.objects.exclude(state=State.DISCARDED)
    if act.overrules:
        return kept
    seen = Q(state__in=(*ON_THE_AGENDA, State.HELD)) | Q(author=act.seat)
    if (sitting := sittings.sitting(act)) and sitting.chair == act.seat:
        seen |= Q(state__in=(State.DEALT, State.WITH_CHAIR))
    return kept.filter(seen)


def some(*states: str) -> Callable[[Act], bool]:
    return lambda act: known(act).filter(game=act.game, state__in=states).exists()


def check_state(agenda: Agenda, *allowed: str) -> None:
    if agenda.state not in allowed:
        raise Refused(f"“{agenda}” has moved on: {State(agenda.state).label}.")


@contextmanager
def within_limits() -> Iterator[None]:
    try:
        yield
    except rules.OutOfOrder as fault:
        raise Refused(str(fault)) from None
