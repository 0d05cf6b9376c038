"""Sharing out what a run made."""

from django.db.models import QuerySet

from megagame.core.kit import ledger
from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Pick, Wholes, scoped
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count, listed
from megagame.parts.roster.purses import purse_of, tell_owner
from megagame.running_hot_base.trackers import CREDITS
from runs.commands.base import is_runner
from runs.models import Run, Status


@scoped
def led(act: Act) -> QuerySet[Run]:
    return Run.objects.filter(
        leader=act.seat, status=Status.OVER, split=False, turn__gte=act.clock.turn - 1
    ).exclude(key="")


def _crew(act: Act, run: Run) -> list[Seat]:
    return [each.seat for each in run.members.exclude(seat=act.player)]


@command(
    "trade.split",
    who=is_runner,
    offered=lambda act: led(act).exists(),
    run=Pick(led),
    shares=Wholes(30, _crew, of="run"),
)
def split(act: Act, run: Run, shares: list[int]) -> str:
    """Pay the others who were on your run, in one step: a share for each, in the crew's order."""
    crew, purse = _crew(act, run), purse_of(act.player)
    if len(shares) != len(crew) or not any(shares):
        raise Refused(
            f"Give a share for each of the {count(len(crew), 'other')}, and not all nothing."
        )
    if sum(shares) > (have := ledger.value(purse, CREDITS)):
        raise Refused(f"Those shares come to {sum(shares)}, and you have {have}.")
    for seat, share in zip(crew, shares, strict=True):
        ledger.transfer(
            act, CREDITS, share, purse, purse_of(seat), f"{seat}’s share from {run.facility}"
        )
        if share:
            text = f"{act.player} paid you {count(share, 'Credit')} from {run.facility}."
            tell_owner(act, purse_of(seat), text)
    run.change(split=True)
    paid = listed(f"{share} to {seat}" for seat, share in zip(crew, shares, strict=True))
    return f"{act.player} split the take: {paid}."
