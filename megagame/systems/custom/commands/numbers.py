"""Players pay each other, and keep the numbers that are theirs to keep."""

from decimal import Decimal

from megagame.core.kit import ledger
from megagame.core.kit.audiences import CONTROL, roles
from megagame.core.kit.command import command, players
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Amount, Change, Choice, Text
from megagame.core.kit.models import Holder
from megagame.core.kit.notices import notify
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Tracker
from megagame.parts.roster.purses import purse_with, tell_owner, to_spend
from megagame.systems.custom.commands import known, me, sight_of
from megagame.systems.custom.formulas.board import Thing
from megagame.systems.custom.formulas.lexicon import PLACE, SEAT, TEAM, WORLD
from megagame.systems.custom.play import seeing

BANK = "bank"


def _currencies(act: Act) -> dict[str, Tracker]:
    return {name: act.system.tracker(name) for name in to_spend(act, act.player)}


def _payees(act: Act) -> dict[str, object]:
    return {**{each.id: each for each in seeing.payees(sight_of(act))}, BANK: "The bank"}


@command(
    "currency.pay",
    who=players,
    offered=lambda act: bool(_currencies(act)),
    currency=Choice(_currencies),
    to=Choice(_payees),
    amount=Amount(0, 10**9),
    note=Text(80, optional=True),
)
def pay(act: Act, currency: Tracker, to: Thing | str, amount: Decimal, note: str) -> str:
    """Pay a team, a seat or the bank, from your own purse or else your team's."""
    purse, units = purse_with(act.player, currency), currency.units(amount)
    payee = Holder.objects.get(pk=to.id) if isinstance(to, Thing) else ledger.bank(act)
    if not units or payee == purse:
        raise Refused("That would pay nothing to anyone else.")
    by, note = "" if purse.is_personal else f" by {act.player}", f": {note}" if note else ""
    ledger.transfer(
        act, currency, units, purse, payee, f"Paid to {payee}{by}{note}", f"From {purse}{note}"
    )
    summary = f"{purse} paid {currency.counted(units)} to {payee}{note or '.'}"
    if payee.kind == Holder.BANK:
        notify(act, roles(CONTROL), summary, "log")
    tell_owner(act, payee, summary)
    return summary


def _editable(act: Act) -> list[tuple[Thing, Tracker]]:
    sight, seat = sight_of(act), me(act)
    things = known(act, TEAM, SEAT, PLACE, WORLD).values()
    return [(thing, each) for thing in things for each in seeing.editable(sight, seat, thing)]


@command(
    "tracker.edit",
    who=players,
    offered=lambda act: bool(_editable(act)),
    holder=Choice(lambda act: {thing.id: thing for thing, _ in _editable(act)}),
    tracker=Choice(lambda act: {each.name: each for _, each in _editable(act)}),
    delta=Change(),
)
def edit(act: Act, holder: Thing, tracker: Tracker, delta: Decimal) -> str:
    """Change a number that the game leaves you to keep. The statement says that it was you."""
    if tracker not in seeing.editable(sight_of(act), me(act), holder):
        raise Refused(f"You can't change {holder}’s {tracker.label}.")
    row = Holder.objects.get(pk=holder.id)
    before, after = ledger.adjust(act, row, tracker, tracker.units(delta), f"Set by {act.player}")
    if before == after:
        raise Refused(f"{tracker.label} stops at {tracker.said(after)}.")
    was, now = map(tracker.said, (before, after))
    return f"{act.player} changed {holder}’s {tracker.label} from {was} to {now}."
