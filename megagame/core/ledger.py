"""The only way a number moves."""

from collections.abc import Iterable, Iterator, Mapping

from django.db.models import F, Sum

from megagame.core import quick, recording
from megagame.core.errors import Refused
from megagame.core.models import Balance, Holder, Line
from megagame.core.scene import Act, Scene
from megagame.core.system import Tracker


def value(holder: Holder, tracker: Tracker) -> int:
    return _balance(holder, tracker).value


def values(holder_ids: Iterable[str | None]) -> dict[str, dict[str, int]]:
    """Every number of these holders, by holder id and then tracker name."""
    return values_where(holder__in=holder_ids)


def values_where(**lookups: object) -> dict[str, dict[str, int]]:
    found: dict[str, dict[str, int]] = {}
    for holder, tracker, number in quick.values(Balance, "holder", "tracker", "value", **lookups):
        found.setdefault(holder, {})[tracker] = number
    return found


def bank(scene: Scene) -> Holder:
    return quick.one(Holder, game=scene.game, kind=Holder.BANK)


def open_balances(act: Act, holder: Holder, opening: Mapping[Tracker, int]) -> None:
    Balance.objects.bulk_create(
        Balance(game=act.game, holder=holder, tracker=tracker.name) for tracker in opening
    )
    for tracker, amount in opening.items():
        if amount:
            adjust(act, holder, tracker, amount, "At the start")


def settle(holder: Holder, tracker: Tracker, wanted: int) -> int:
    """Where a number stops on its way to `wanted`."""
    if not tracker.currency:
        wanted = max(-tracker.most, min(wanted, tracker.most))
    owes = holder.kind == Holder.BANK or (tracker.signed and holder.may_owe)
    return wanted if owes else max(wanted, 0)


def adjust(act: Act, holder: Holder, tracker: Tracker, delta: int, reason: str) -> tuple[int, int]:
    """Move a number as far as it goes, and return it before and after."""
    balance = _balance(holder, tracker)
    before = balance.value
    after = settle(holder, tracker, before + delta)
    _post(act, balance, after - before, reason)
    if tracker.currency:
        _post(act, _balance(bank(act), tracker), before - after, f"{holder}: {reason}")
    return before, after


def transfer(
    act: Act, tracker: Tracker, amount: int, payer: Holder, payee: Holder, why: str, note: str = ""
) -> None:
    """Pay what the payer has. The payer's statement says `why`; the payee's, `note` if given."""
    if act.waives_cost and payee.kind == Holder.BANK:
        return
    source = _balance(payer, tracker)
    if amount > max(source.value, 0):
        raise Refused(f"That costs {amount}; {payer} has {source.value} left.")
    _post(act, source, -amount, why)
    _post(act, _balance(payee, tracker), amount, note or why)


def reverse(act: Act, lines: Iterable[Line]) -> set[tuple[str, str]]:
    """Post the opposite of these lines. Later movements stand."""
    moved = set()
    for line in (each for each in lines if each.delta):
        reason = line.reason.removeprefix("Undone: ")
        balance = Balance.objects.get(holder=line.holder_id, tracker=line.tracker)
        _post(act, balance, -line.delta, f"Undone: {reason}" if reason == line.reason else reason)
        moved.add((line.holder_id, line.tracker))
    return moved


def out_of_range(scene: Scene, numbers: set[tuple[str, str]]) -> Iterator[str]:
    for each in Balance.objects.filter(holder__in={pk for pk, _ in numbers}).select_related(
        "holder"
    ):
        tracker = scene.system.tracker(each.tracker)
        if (each.holder_id, each.tracker) in numbers and settle(
            each.holder, tracker, each.value
        ) != each.value:
            yield f"{each.holder} would have {each.value} {tracker.label}."


def faults(scene: Scene) -> Iterator[str]:
    """Every balance must equal its lines, and every currency must sum to zero."""
    lines = Line.objects.filter(entry__game=scene.game).order_by().values_list("holder", "tracker")
    totals = {row[:2]: row[2] for row in lines.annotate(total=Sum(F("after") - F("before")))}
    balances = Balance.objects.filter(game=scene.game).select_related("holder")
    for balance in balances:
        total = totals.get((balance.holder_id, balance.tracker), 0)
        if total != balance.value:
            yield (
                f"{balance.holder} has {balance.value} {balance.tracker}, "
                f"but its ledger adds up to {total}."
            )
    for tracker in scene.system.trackers:
        if tracker.currency and (
            off := sum(b.value for b in balances if b.tracker == tracker.name)
        ):
            yield f"{tracker.label} are out by {off}."


def _balance(holder: Holder, tracker: Tracker) -> Balance:
    if (balance := quick.first(Balance, holder=holder, tracker=tracker.name)) is None:
        raise Refused(f"{holder} has no {tracker.label}.")
    return balance


def _post(act: Act, balance: Balance, delta: int, reason: str) -> None:
    if not delta:
        return
    Line.objects.create(
        entry_id=act.entry.pk,
        holder_id=balance.holder_id,
        tracker=balance.tracker,
        before=balance.value,
        after=balance.value + delta,
        reason=reason,
    )
    balance.value += delta
    Balance._base_manager.filter(pk=balance.pk).update(value=balance.value)
    about = (None, balance.holder_id, balance.tracker, f"{balance.holder_id}/{balance.tracker}")
    recording.current().topics.update(recording.topic(Balance, each) for each in about)
