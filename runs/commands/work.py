"""Mercenary and contract work, alone or together."""

from django.db.models import QuerySet

from megagame.core import ledger
from megagame.core.command import command, during
from megagame.core.errors import Malformed, Refused
from megagame.core.fields import Pick, Texts
from megagame.core.models import Holder, Seat
from megagame.core.scene import Act, Scene
from megagame.core.words import count, listed
from megagame.world.commands import purse_of
from megagame.world.roles import WORLD
from megagame.world.trackers import CIVIL_UNREST, CREDITS
from runs import deeds, settings
from runs.commands.base import is_runner, runner_seats
from runs.models import Contract, Deed, Shift, Worker
from runs.rules.between import equal_share, mercenary_rate

IN_ACTION = [during("action")]


def rate(scene: Scene) -> int:
    unrest = ledger.value(Holder.objects.get(game=scene.game, kind=WORLD), CIVIL_UNREST)
    return mercenary_rate(
        unrest, scene.setting(settings.MERC_PAY), scene.setting(settings.MERC_STEP)
    )


def own_contracts(act: Act) -> QuerySet[Contract]:
    return Contract.objects.filter(contractor=act.seat, open=True)


def known_shifts(act: Act) -> QuerySet[Shift]:
    return Shift.objects.filter(workers__seat=act.seat)


def _is_free(act: Act) -> bool:
    return not deeds.why_not_act(act, act.player)


def _is_asked(act: Act) -> bool:
    return known_shifts(act).exists()


def _work(act: Act, crew: list[Seat], contract: Contract | None) -> str:
    rolls = [
        deeds.roll_skill(act, seat, contract.skill if contract else "brawn", "work")
        for seat in crew
    ]
    hits = sum(roll.successes for roll in rolls)
    scored = count(hits, "success", "successes") + (f" between {listed(crew)}" if crew[1:] else "")
    if contract is None:
        pay = equal_share(hits * rate(act), len(crew))
        for seat in crew:
            ledger.adjust(act, purse_of(seat), CREDITS, pay, "Mercenary work")
        text = f"Mercenary work: {scored}, for {count(pay, 'Credit')}{' each' if crew[1:] else ''}."
    else:
        progress = min(contract.needed, contract.progress + hits)
        contract.change(progress=progress, open=progress < contract.needed)
        text = f"Contract work: {scored}, making {progress} of {contract.needed}."
        if not contract.open:
            ledger.adjust(
                act, purse_of(contract.contractor), CREDITS, contract.fee, f"Contract: {contract}"
            )
            text += f" {contract.contractor} is paid {count(contract.fee, 'Credit')}."
    for seat, roll in zip(crew, rolls, strict=True):
        deeds.record(act, seat, Deed.Kind.ACTION, text, roll.shown)
    return f"{crew[0]}: {text}"


@command(
    "work.alone",
    who=is_runner,
    when=IN_ACTION,
    offered=_is_free,
    contract=Pick(own_contracts, optional=True),
)
def alone(act: Act, contract: Contract | None) -> str:
    """Spend your action on one of your contracts or, with none named, on mercenary work."""
    deeds.check_free(act, act.player)
    return _work(act, [act.player], contract)


@command(
    "work.gather",
    who=is_runner,
    when=IN_ACTION,
    offered=_is_free,
    runners=Texts(30),
    contract=Pick(own_contracts, optional=True),
)
def gather(act: Act, runners: list[str], contract: Contract | None) -> str:
    """Ask other runners, by their seats' ids, to work with you."""
    deeds.check_free(act, act.player)
    asked = list(runner_seats(act).filter(game=act.game, pk__in=runners).exclude(pk=act.player.pk))
    if not asked or len(asked) != len(runners):
        raise Malformed("Runners: name at least one other runner, once each.")
    if Shift.objects.filter(leader=act.player).exists():
        raise Refused("You are already gathering a crew.")
    shift = Shift.objects.create(game=act.game, leader=act.player, contract=contract)
    for seat in (act.player, *asked):
        Worker.objects.create(game=act.game, shift=shift, seat=seat, willing=seat == act.player)
    return f"{act.player} asked {listed(asked)} to work."


@command("work.join", who=is_runner, when=IN_ACTION, offered=_is_asked, shift=Pick(known_shifts))
def join(act: Act, shift: Shift) -> str:
    """Agree to work. Your action is spent when the crew goes."""
    deeds.check_free(act, act.player)
    shift.workers.filter(seat=act.player).update(willing=True)
    return f"{act.player} joined {shift}."


def _break_up(shift: Shift) -> None:
    shift.workers.all().delete()
    shift.delete()


@command("work.decline", who=is_runner, offered=_is_asked, shift=Pick(known_shifts))
def decline(act: Act, shift: Shift) -> str:
    """Say no, or drop out. If you were gathering the crew, it breaks up."""
    if shift.leader == act.player:
        _break_up(shift)
    else:
        shift.workers.filter(seat=act.player).delete()
    return f"{act.player} is out of {shift}."


def _go(act: Act, shift: Shift) -> str:
    willing = (each.seat for each in shift.workers.filter(willing=True))
    crew = [seat for seat in willing if not deeds.why_not_act(act, seat)]
    _break_up(shift)
    cancelled = shift.contract is not None and not shift.contract.open
    return _work(act, crew, shift.contract) if crew and not cancelled else f"{shift} broke up."


@command(
    "work.go",
    who=is_runner,
    when=IN_ACTION,
    offered=lambda act: Shift.objects.filter(leader=act.seat).exists(),
    shift=Pick(lambda act: Shift.objects.filter(leader=act.seat)),
)
def go(act: Act, shift: Shift) -> str:
    """Go to work with whoever has joined and is still free."""
    deeds.check_free(act, act.player)
    return _go(act, shift)


def ring_bell(act: Act) -> None:
    """A crew that is still gathering goes as it is."""
    for shift in Shift.objects.filter(game=act.game):
        _go(act, shift)
