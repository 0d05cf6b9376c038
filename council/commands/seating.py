"""Council Control's say in who sits, who chairs and who was there."""

from django.db.models import F, QuerySet

from council import settings, sittings, telling, votes
from council.commands import in_session
from council.models import Absence, Councillor, State
from council.terms import Terms
from megagame.core.kit import ledger
from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Flag, Pick, Texts, Whole
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count, listed, signed
from megagame.parts.roster.purses import purse_of


def seated(act: Act) -> QuerySet[Seat]:
    return Seat.objects.filter(pk__in=sittings.councillors(act).values("seat"))


@command(
    "council.seat",
    seat=Pick(lambda act: Seat.objects.exclude(role=CONTROL)),
    weight=Whole(0, 999, default=None),
)
def seat_someone(act: Act, seat: Seat, weight: int | None) -> str:
    """Seat anyone, with a weight of their own. One who sits by right needs none."""
    terms = Terms.of(act)
    if weight is None and seat.role != terms.members:
        raise Refused(f"{seat} has no {terms.weight.label}, so give them a weight.")
    Councillor.objects.update_or_create(game=act.game, seat=seat, defaults={"weight": weight})
    votes_with = f"their {terms.weight.label}" if weight is None else count(weight, "vote")
    own = f"your {terms.weight.label}" if weight is None else votes_with
    telling.member(act, seat, f"You sit on the Council, with {own}.")
    return f"{seat} sits on the Council, with {votes_with}."


@command("council.unseat", seat=Pick(seated))
def unseat(act: Act, seat: Seat) -> str:
    """Take someone off the Council. Ballots that they have cast stand."""
    if (sitting := sittings.sitting(act)) and sitting.chair == seat:
        raise Refused(f"{seat} is in the Chair. Give that to someone else first.")
    Councillor.objects.filter(seat=seat).delete()
    telling.member(act, seat, "You no longer sit on the Council.")
    return f"{seat} no longer sits on the Council."


@command("council.set_rotation", order=Texts(60))
def set_rotation(act: Act, order: list[str]) -> str:
    """Give the ids of the seats that chair, in order. It carries on from this turn's Chair."""
    by_seat = {each.seat_id: each for each in sittings.councillors(act)}
    if not order or len(set(order) & by_seat.keys()) != len(order):
        raise Refused("List members of the Council, once each.")
    for seat_id, each in by_seat.items():
        each.change(rota=order.index(seat_id) if seat_id in order else None)
    chairs = listed((by_seat[each] for each in order), "then")
    return telling.members(act, f"The Chair rotates: {chairs}.")


@command("council.appoint", seat=Pick(seated))
def appoint(act: Act, seat: Seat) -> str:
    """Change this turn's Chair. Votes already open stay with the Chair who opened them."""
    in_session(act).change(chair=seat)
    return telling.members(act, f"{seat} takes the Chair.")


@command("council.mark", seat=Pick(seated), absent=Flag(default=True))
def mark(act: Act, seat: Seat, absent: bool) -> str:
    """Mark someone absent from this phase, which costs them votes, or take that back."""
    marked = sittings.absences(act).filter(seat=seat).first()
    if absent == bool(marked):
        raise Refused(f"{seat} is already marked {'absent' if absent else 'present'}.")
    if marked:
        delta = marked.cost
        marked.delete()
    else:
        delta = -act.setting(settings.ABSENCE)
        when = {"turn": act.clock.turn, "phase": act.clock.phase}
        Absence.objects.create(game=act.game, seat=seat, cost=-delta, **when)

    summary = f"{seat} was {'absent from' if absent else 'present after all at'} the Council."
    telling.member(act, seat, f"{summary} Votes {signed(delta)}." if delta else summary)
    own_weight = Councillor.objects.filter(seat=seat).exclude(weight=None)
    if not own_weight.update(weight=F("weight") + delta):
        ledger.adjust(act, purse_of(seat), Terms.of(act).weight, delta, summary)
    closed = [votes.close_if_complete(act, each) for each in sittings.agendas(act, State.VOTING)]
    return " ".join(filter(None, [summary, *closed]))
