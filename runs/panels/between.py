"""Jobs, work and recovery, as runners, their employers and Control see them."""

from django.db.models import QuerySet

from megagame.core.kit import ledger
from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.models import Balance, Seat
from megagame.core.kit.panel import Data, Look, panel, shared, still
from megagame.parts.roster.purses import purse_of
from megagame.running_hot_base.lingo import Talents
from megagame.running_hot_base.roles import CORPORATE, RUNNERS, RUNNING_ROLES
from megagame.running_hot_base.trackers import CIVIL_UNREST, CREDITS
from runs import rules, settings
from runs.commands.work import rate
from runs.models import Contract, Deed, Job, Remedy, Shift, Worker
from runs.panels import own
from runs.panels.chances import percent
from runs.play.table import runners_at
from runs.rules.between import nhs_chance, nhs_most_dice
from runs.rules.runner import Runner

MERCENARY = "mercenary"


def _jobs(look: Look, **only: str | None) -> list[Data]:
    look.watch(Job)
    return [
        {
            "id": job.pk,
            "requestor": job.requestor.name,
            "team": str(job.requestor.team),
            "colour": job.requestor.colour,
            "expiring": job.turn < look.clock.turn,
            **{name: getattr(job, name) for name in ("fee", "description", "turn")},
        }
        for job in Job.objects.filter(game=look.game, **only).select_related("requestor__team")
    ]


def _contracts(look: Look, **only: object) -> list[Data]:
    open_ones = Contract.objects.filter(game=look.game, open=True, **only)
    return [
        {
            "id": each.pk,
            "issuer": each.issuer.name,
            "contractor": each.contractor.name,
            **{n: getattr(each, n) for n in ("description", "skill", "needed", "progress", "fee")},
        }
        for each in open_ones.select_related("issuer", "contractor")
    ]


def _runners(look: Look) -> QuerySet[Seat]:
    return Seat.objects.filter(game=look.game, role__in=RUNNING_ROLES)


@panel("runs/job_board", RUNNERS)
def job_board(look: Look) -> Data:
    return {"jobs": _jobs(look)}


@panel("runs/hiring", CORPORATE, Per.TEAM)
def hiring(look: Look) -> Data:
    """A corporation's own jobs and contracts; for Control, everyone's."""
    look.watch(Contract)
    team = look.viewer.team_id
    return {
        "control": look.viewer.is_control,
        "jobs": _jobs(look, requestor__team=team) if team else _jobs(look),
        "contracts": _contracts(look, issuer__team=team) if team else _contracts(look),
    }


@panel("runs/contracting", CORPORATE)
def contracting(look: Look) -> Data:
    return {
        "runners": list(_runners(look).values("id", "name")),
        "skills": [{"id": each.name, "name": each.label} for each in Talents.of(look).skills],
    }


@panel("runs/going_rate", EVERYONE)
def going_rate(look: Look) -> Data:
    look.follow(Balance, CIVIL_UNREST.name)
    return {"rate": rate(look.scene)}


@panel("runs/other_action", RUNNERS, Per.SEAT)
def other_action(look: Look) -> Data:
    """What a runner can do instead of a run, and what came of it."""
    seat, phase = look.seat, look.clock.phase
    me, (shifts, contracts) = own.runner(look), _work_of(look, seat)
    done = [
        each
        for each in own.deeds_done(look)
        if each.kind in (Deed.Kind.ACTION, Deed.Kind.BUY_OFF, Deed.Kind.BARRED)
    ]
    free = phase != "setup" and not own.why_not_act(look, needs_to_be_fit=False)
    bought_off = any(each.kind == Deed.Kind.BUY_OFF for each in done)
    may_buy_off = phase == "team_time" and me.tags and not bought_off
    return {
        "done": [{"text": each.text, "dice": each.dice} for each in done],
        "may_work": free and phase == "action" and not me.incapacitated,
        "may_recover": free and bool(me.wounds or me.tags),
        "tag_price": look.scene.setting(settings.TAG_PRICE) if may_buy_off else None,
        "contracts": contracts,
        "shifts": [shift for shift in shifts if free or shift["leads"]],
    }


@shared
def _work_of(look: Look, seat: Seat) -> tuple[list[Data], list[Data]]:
    shifts = Shift.objects.filter(workers__seat=seat).select_related("leader", "contract")
    look.follow(Worker, seat.pk, *(each.pk for each in shifts))
    look.follow(Contract, seat.pk)
    contracts = _contracts(look, contractor=seat)
    return [_shift(shift, seat) for shift in shifts], contracts


def _shift(shift: Shift, seat: Seat) -> Data:
    workers, leads = shift.workers.select_related("seat"), shift.leader == seat
    willing = [each.seat for each in workers if each.willing]
    return {
        "id": shift.pk,
        "leader": shift.leader.name,
        "leads": leads,
        "contract": shift.contract.description if shift.contract else None,
        "joined": seat in willing,
        "crew": ["you" if each == seat else each.name for each in willing],
        # Even those who are busy elsewhere: that is their secret.
        "unanswered": [each.seat.name for each in workers if leads and not each.willing],
    }


@panel("runs/work", RUNNERS, Per.SEAT)
def work(look: Look) -> Data:
    """The work on offer. `crew_for` is a contract's id, or "mercenary", to pick a crew for it."""
    (me,) = runners_at([look.seat])
    sides, pay = rules.sides(me.wounds), rate(look.scene)
    contracts = _contracts(look, contractor=look.seat)
    for each in contracts:
        each["dice"] = me.total(each["skill"])
        each["percent"] = percent(
            rules.chance_of(each["needed"] - each["progress"], each["dice"], sides)
        )
    others = sorted(_runners(look).exclude(pk=me.id), key=lambda each: each.team_id != me.gang)
    crew_for = look.query.get("crew_for")
    return {
        "gathering": crew_for == MERCENARY or any(each["id"] == crew_for for each in contracts),
        "contract": next((each for each in contracts if each["id"] == crew_for), None),
        "rate": pay,
        "dice": me.brawn,
        "sides": sides,
        "contracts": contracts,
        "others": [{"id": each.pk, "name": each.name} for each in others],
    }


def _offers(remedy: Remedy, me: Runner) -> list[Data]:
    if remedy.treats == Remedy.Treats.NHS:
        return [
            {
                "amount": n,
                "cost": remedy.price,
                "percent": percent(nhs_chance(n)),
                "average": round(1 + n * nhs_chance(n), 1),
            }
            for n in range(min(1, me.wounds - 1), nhs_most_dice(me.wounds) + 1)
            if me.wounds
        ]
    have = me.total(remedy.treats)
    return [
        {"amount": n, "cost": n * remedy.price} for n in range(1, min(have, remedy.most or 12) + 1)
    ]


@panel("runs/recovery", RUNNERS, Per.SEAT)
def recovery(look: Look) -> Data:
    (me,) = runners_at([look.seat])
    return {
        "have": ledger.value(purse_of(look.seat), CREDITS),
        "options": [
            {"id": each.pk, "name": each.name, "treats": each.treats, "offers": offers}
            for each in Remedy.objects.filter(game=look.game, open=True)
            if (offers := _offers(each, me))
        ],
    }


@panel("runs/remedies")
def remedies(look: Look) -> Data:
    look.watch(Remedy)
    return {
        "options": list(
            Remedy.objects.filter(game=look.game).values(
                "id", "name", "treats", "price", "most", "open"
            )
        ),
        "kinds": [{"id": value, "name": label} for value, label in Remedy.Treats.choices],
    }


posting = still("runs/posting", CORPORATE)
