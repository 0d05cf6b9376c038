"""What Security pays for in a run, and with what."""

from typing import NamedTuple

from facilities import rules as prices
from megagame.core.kit import ledger
from megagame.core.kit.errors import Refused
from megagame.parts.roster.purses import purse_of
from megagame.running_hot_base.trackers import CREDITS
from megagame.running_hot_base.wording.perks import Kind
from runs import settings
from runs.play.table import Hearers, Play, RunState

FREE_ACTIVATION = "activation"


class Payment(NamedTuple):
    alerts: int
    budget: int = 0
    # How many Alerts went with their Credits.
    cooled: int = 0
    # From a runner who is directing.
    own: int = 0


def full_activation_cost(table: RunState) -> int:
    if table.installation.active:
        return 0
    active = (each for each in table.stack if each.active and not table.is_gone(each))
    return prices.activation_cost(
        table.installation.kind, sum(each.kind == "cyber" for each in active)
    )


def free_activation(table: RunState) -> str:
    """What makes this activation free, if it would cost anything."""
    sources = (
        table.standing.parts(Kind.ACTIVATIONS, directed=table.directed)
        if full_activation_cost(table)
        else []
    )
    left = [part.label for part in sources for _ in range(part.amount)]
    return next(iter(left[table.run.spent.count(FREE_ACTIVATION) :]), "")


def activation_cost(table: RunState) -> int:
    return 0 if free_activation(table) else full_activation_cost(table)


def spend(play: Play, cost: int, doing: str, alerts_only: bool = False) -> Payment:
    """From the Alerts' temporary Credits, then the budget, unless Security has chosen otherwise."""
    run, act = play.run, play.act
    if cost > (funds := run.alert_credits if alerts_only else play.funds):
        raise Refused(
            f"{doing} costs {cost}; this facility has {funds} left{' from Alerts' * alerts_only}."
        )
    in_budget = ledger.value(play.facility.budget, CREDITS) if cost else 0
    budget_first = run.budget_first and act.setting(settings.PAYER_CHOOSES) and not alerts_only
    alerts = min(max(0, cost - in_budget) if budget_first else cost, run.alert_credits)
    budget, cooled = min(cost - alerts, in_budget), alerts * act.setting(settings.SPENT_ALERTS_COOL)
    paid = Payment(alerts, budget, cooled, cost - alerts - budget)
    run.change(alert_credits=run.alert_credits - alerts, alerts=max(0, run.alerts - cooled))
    why = f"{doing} {play.card}"
    if budget:
        ledger.transfer(act, CREDITS, budget, play.facility.budget, ledger.bank(act), why)
    if paid.own and play.hired_gun:
        ledger.transfer(act, CREDITS, paid.own, purse_of(play.hired_gun), ledger.bank(act), why)
    if cost:
        play.say(f"{why} cost {cost}, {alerts} of it from Alerts.", Hearers.SECURITY)
    return paid


def refund(play: Play, paid: Payment) -> None:
    run = play.run
    run.change(alert_credits=run.alert_credits + paid.alerts, alerts=run.alerts + paid.cooled)
    ledger.adjust(play.act, play.facility.budget, CREDITS, paid.budget, "Charge refunded")
    if play.hired_gun:
        ledger.adjust(play.act, purse_of(play.hired_gun), CREDITS, paid.own, "Charge refunded")
