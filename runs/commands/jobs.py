"""What corporations ask of runners: jobs on the board, and contracts."""

from django.db.models import QuerySet

from facilities import staff
from facilities.services import charge
from megagame.core.kit import ledger, notices
from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Choice, Pick, Text, Whole, scoped
from megagame.core.kit.models import Holder, Seat
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count
from megagame.running_hot_base.roles import CEO, CORPORATE, RESEARCH, RUNNERS, SECURITY
from megagame.running_hot_base.trackers import CREDITS
from runs.commands import work
from runs.commands.base import runner_seats
from runs.commands.encounters import skills
from runs.models import Contract, Job, Shift

MOST_JOBS, MOST_CONTRACTS = 10, 20


@scoped
def own_jobs(act: Act) -> QuerySet[Job]:
    jobs = Job.objects.filter(game=act.game)
    return jobs if act.overrules else jobs.filter(requestor__team=act.player.team_id)


def _any_job(act: Act) -> bool:
    return own_jobs(act).exists()


@command(
    "job.post",
    who=lambda seat: seat.role in (CEO, SECURITY, RESEARCH),
    fee=Whole(0, 9999),
    description=Text(300),
)
def post(act: Act, fee: int, description: str) -> str:
    """Put a job on the runners' board, in your name. The fee is a promise, and nothing more."""
    if own_jobs(act).count() >= MOST_JOBS:
        raise Refused(f"You have {MOST_JOBS} jobs on the board. Withdraw one first.")
    when = {"turn": act.clock.turn, "order": act.entry.number}
    job = Job.objects.create(
        game=act.game, requestor=act.player, fee=fee, description=description, **when
    )
    summary = f"{act.player} posted a job for {count(fee, 'Credit')}: {description}"
    notices.notify(act, RUNNERS, summary, f"now/job-{job.pk}")
    return summary


@command("job.renew", who=CORPORATE, offered=_any_job, job=Pick(own_jobs))
def renew(act: Act, job: Job) -> str:
    """Keep a job up until next turn's Team Time."""
    if job.turn >= act.clock.turn:
        raise Refused("That job is already up until next turn's Team Time.")
    job.change(turn=act.clock.turn)
    notices.notify(
        act, job.requestor, f"{act.player} renewed your job: {job}", f"deals/job-{job.pk}"
    )
    return f"Renewed {job.requestor}’s job: {job}"


@command("job.withdraw", who=CORPORATE, offered=_any_job, job=Pick(own_jobs))
def withdraw(act: Act, job: Job) -> str:
    """Take a job off the board."""
    job.delete()
    notices.notify(act, job.requestor, f"{act.player} withdrew your job: {job}", "deals/hiring")
    return f"Withdrew {job.requestor}’s job: {job}"


def expire(act: Act) -> None:
    """Jobs from earlier turns come off the job board."""
    old = Job.objects.filter(game=act.game, turn__lt=act.clock.turn)
    for job in old.select_related("requestor"):
        notices.notify(act, job.requestor, f"Your job’s time is up: {job}", "deals/hiring")
    old.delete()


def _giver(contract: Contract) -> str:
    return "Control" if contract.issuer.kind == Holder.BANK else contract.issuer.name


@scoped
def issued(act: Act) -> QuerySet[Contract]:
    contracts = Contract.objects.filter(game=act.game, open=True)
    return contracts if act.overrules else contracts.filter(issuer=act.player.purse_id)


@command(
    "work.offer_contract",
    who=CORPORATE,
    runner=Pick(runner_seats),
    description=Text(),
    skill=Choice(skills),
    successes=Whole(1, 99),
    fee=Whole(0, 9999),
)
def offer_contract(
    act: Act, runner: Seat, description: str, skill: str, successes: int, fee: int
) -> str:
    """Give a runner a contract. Its fee is set aside now, and paid when the work is done."""
    # Not for each runner: that would tell one corporation of another's contracts.
    if not act.overrules and issued(act).count() >= MOST_CONTRACTS:
        raise Refused(f"You have {MOST_CONTRACTS} contracts out. Cancel one first.")
    issuer = act.player.purse or ledger.bank(act)
    charge(act, issuer, fee, f"Set aside for {runner}’s contract")
    contract = Contract.objects.create(
        game=act.game,
        issuer=issuer,
        contractor=runner,
        description=description,
        skill=skill,
        needed=successes,
        fee=fee,
        order=act.entry.number,
    )
    text = f"{_giver(contract)} gave you a contract for {count(fee, 'Credit')}: {description}"
    notices.notify(act, runner, text, f"now/contract-{contract.pk}")
    return f"{issuer} gave {runner} a contract for {count(fee, 'Credit')}: {description}"


@command(
    "work.cancel_contract",
    who=CORPORATE,
    offered=lambda act: issued(act).exists(),
    contract=Pick(issued),
)
def cancel_contract(act: Act, contract: Contract) -> str:
    """Withdraw a contract that isn't complete, and get its fee back."""
    contract.change(open=False)
    if contract.issuer != ledger.bank(act):
        ledger.adjust(act, contract.issuer, CREDITS, contract.fee, "A contract was cancelled")
    by = "Control" if act.overrules else _giver(contract)
    notices.notify(act, contract.contractor, f"{by} cancelled your contract: {contract}")
    if act.overrules:
        text = (
            f"Control cancelled {contract.contractor}’s contract, and returned its fee: {contract}"
        )
        notices.notify(act, staff.of(contract.issuer), text, "deals/hiring")
    for shift in Shift.objects.filter(contract=contract):
        work.call_off(act, shift, work.CANCELLED)
    return f"{contract.issuer} cancelled {contract.contractor}’s contract: {contract}"
