"""A runner's own turn, picked out of what is read once for them all."""

from megagame.core.kit import numbers
from megagame.core.kit.panel import Look, shared
from runs import deeds
from runs.models import Deed, Member, Shift
from runs.play.table import runner_at, stats
from runs.rules.runner import Runner


def runner(look: Look) -> Runner:
    look.follow_numbers(look.seat.purse_id, *stats(look.scene))
    return runner_at(look.seat, numbers.values(look, look.seat.purse_id))


@shared
def _deeds(look: Look, turn: int) -> list[Deed]:
    look.watch(Deed)
    return list(Deed.objects.filter(game=look.game, turn=turn))


def deeds_done(look: Look) -> list[Deed]:
    """By this seat, this turn."""
    look.follow(Deed, look.seat.pk)
    this_turn, me = _deeds(look.aside(), look.clock.turn), look.seat.pk
    return [each for each in this_turn if each.seat_id == me]


@shared
def _members(look: Look, turn: int) -> list[Member]:
    look.watch(Member)
    this_turn = Member.objects.filter(game=look.game, run__turn=turn)
    return list(this_turn.order_by("run__leader__order"))


def memberships(look: Look) -> list[Member]:
    """This seat's, this turn, invitations and all."""
    look.follow(Member, look.seat.pk)
    this_turn, me = _members(look.aside(), look.clock.turn), look.seat.pk
    return [each for each in this_turn if each.seat_id == me]


@shared
def _crew_leaders(look: Look) -> set[str]:
    look.watch(Shift)
    return {each.leader_id for each in Shift.objects.filter(game=look.game)}


def why_not_act(look: Look, needs_to_be_fit: bool = True) -> str:
    """The rules are asked only if something could stand in the way."""
    busy = memberships(look) or any(each.kind == Deed.Kind.ACTION for each in deeds_done(look))
    look.follow(Shift, look.seat.pk)
    if runner(look).incapacitated or busy or look.seat.pk in _crew_leaders(look.aside()):
        return deeds.why_not_act(look.scene, look.seat, needs_to_be_fit)
    return ""
