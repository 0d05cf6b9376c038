"""Mercenary and contract work, alone or together."""

from django.db.models import QuerySet

from facilities import staff
from megagame.core.kit import ledger, notices
from megagame.core.kit.audiences import CONTROL, roles
from megagame.core.kit.command import command, during
from megagame.core.kit.errors import Malformed, Refused
from megagame.core.kit.fields import Ids, Pick, by_id, scoped
from megagame.core.kit.models import Holder, Seat
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.words import count, listed
from megagame.parts.roster.purses import purse_of
from megagame.running_hot_base.roles import WORLD
from megagame.running_hot_base.trackers import CIVIL_UNREST, CREDITS
from runs import deeds, settings
from runs.commands.base import is_runner, runner_seats
from runs.models import Contract, Deed, Shift, Worker
from runs.rules.between import equal_share, mercenary_rate

IN_ACTION = [during("action")]
CANCELLED = "its contract was cancelled"


def rate(scene: Scene) -> int:
    unrest = ledger.value(Holder.objects.get(game=scene.game, kind=WORLD), CIVIL_UNREST)
    return mercenary_rate(
        unrest, scene.setting(settings.MERC_PAY), scene.setting(settings.MERC_STEP)
    )


@scoped
def own_contracts(act: Act) -> QuerySet[Contract]:
    return Contract.objects.filter(contractor=act.seat, open=True)


@scoped
def known_shifts(act: Act) -> QuerySet[Shift]:
    return Shift.objects.filter(workers__seat=act.seat)


def _is_free(act: Act) -> bool:
    return not deeds.why_not_act(act, act.player)


def _is_asked(act: Act) -> bool:
    return known_shifts(act).exists()


def _other_runners(act: Act) -> QuerySet[Seat]:
    return runner_seats(act).filter(game=act.game).exclude(pk=act.player.pk)


def _link_to(shift: Shift) -> str:
    return f"now/shift-{shift.pk}"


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
            finished = f"{contract.contractor} finished a contract, and has its fee: {contract}"
            notices.notify(act, staff.of(contract.issuer) or roles(CONTROL), finished)
    for seat, roll in zip(crew, rolls, strict=True):
        deeds.record(act, seat, Deed.Kind.ACTION, text, roll.shown)
    notices.notify(act, crew, text, "now")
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
    runners=Ids(30, lambda act: by_id(_other_runners(act))),
    contract=Pick(own_contracts, optional=True),
)
def gather(act: Act, runners: list[str], contract: Contract | None) -> str:
    """Gather a crew to work with you. List the other runners' seats."""
    deeds.check_free(act, act.player)
    asked = list(_other_runners(act).filter(pk__in=runners))
    if not asked or len(asked) != len(runners):
        raise Malformed("Runners: name at least one other runner, once each.")
    shift = Shift.objects.create(game=act.game, leader=act.player, contract=contract)
    for seat in (act.player, *asked):
        Worker.objects.create(game=act.game, shift=shift, seat=seat, willing=seat == act.player)
    what = f"a contract: {contract}" if contract else "mercenary work."
    notices.notify(act, asked, f"{act.player} wants you for {what}", _link_to(shift))
    return f"{act.player} asked {listed(asked)} to work."


@command("work.join", who=is_runner, when=IN_ACTION, offered=_is_asked, shift=Pick(known_shifts))
def join(act: Act, shift: Shift) -> str:
    """Agree to work. Your action is spent when the crew goes."""
    deeds.check_free(act, act.player)
    shift.workers.filter(seat=act.player).update(willing=True)
    notices.notify(act, shift.leader, f"{act.player} joined your crew.", _link_to(shift))
    return f"{act.player} joined {shift}."


def _break_up(shift: Shift) -> list[Worker]:
    workers = list(shift.workers.select_related("seat"))
    shift.workers.all().delete()
    shift.delete()
    return workers


def call_off(act: Act, shift: Shift, why: str) -> None:
    text = f"{shift} has broken up: {why}. It cost nobody their action."
    notices.notify(act, [each.seat for each in _break_up(shift)], text, "now")


@command("work.decline", who=is_runner, offered=_is_asked, shift=Pick(known_shifts))
def decline(act: Act, shift: Shift) -> str:
    """Say no, or drop out. If you were gathering the crew, it breaks up."""
    if shift.leader == act.player:
        call_off(act, shift, f"{act.player} called it off")
    else:
        shift.workers.filter(seat=act.player).delete()
        notices.notify(act, shift.leader, f"{act.player} won’t work with you.", _link_to(shift))
    return f"{act.player} is out of {shift}."


def _go(act: Act, shift: Shift) -> str:
    workers = _break_up(shift)
    crew = [w.seat for w in workers if w.willing and not deeds.why_not_act(act, w.seat)]
    left = [each.seat for each in workers if each.seat not in crew]
    notices.notify(act, left, f"{shift} is no longer gathering, and you didn’t work with it.")
    return _work(act, crew, shift.contract) if crew else f"{shift} broke up."


def _is_cancelled(shift: Shift) -> bool:
    return shift.contract is not None and not shift.contract.open


@command(
    "work.go",
    who=is_runner,
    when=IN_ACTION,
    offered=lambda act: Shift.objects.filter(leader=act.seat).exists(),
    shift=Pick(scoped(lambda act: Shift.objects.filter(leader=act.seat))),
)
def go(act: Act, shift: Shift) -> str:
    """Go to work with whoever has joined and is still free."""
    if _is_cancelled(shift):
        raise Refused("That contract has been cancelled. Call the crew off.")
    if reason := deeds.why_not_act(act, act.player, but_for=shift):
        raise Refused(reason)
    return _go(act, shift)


def ring_bell(act: Act) -> None:
    """A crew that is still gathering goes as it is."""
    for shift in Shift.objects.filter(game=act.game):
        if _is_cancelled(shift):
            call_off(act, shift, CANCELLED)
        else:
            _go(act, shift)
