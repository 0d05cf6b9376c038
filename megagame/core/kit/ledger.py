"""The only way a number moves."""

from collections.abc import Iterable, Iterator, Mapping

from django.db.models import F, QuerySet, Sum

from megagame.core.kit.errors import Refused
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Tracker
from megagame.core.models import Balance, Holder, Line, kept_sql, recording
from megagame.core.models.base import unrecorded


def value(holder: Holder, tracker: Tracker) -> int:
    return _balance(holder, tracker).value


def values(holder_ids: Iterable[str | None]) -> dict[str, dict[str, int]]:
    """Every number of these holders, by holder id and then tracker name."""
    return _by_holder(Balance.objects.filter(holder__in=holder_ids))


def all_values(scene: Scene) -> dict[str, dict[str, int]]:
    return _by_holder(Balance.objects.filter(game=scene.game))


def _by_holder(balances: QuerySet[Balance]) -> dict[str, dict[str, int]]:
    found: dict[str, dict[str, int]] = {}
    for holder, tracker, number in balances.values_list("holder", "tracker", "value"):
        found.setdefault(holder, {})[tracker] = number
    return found


def bank(scene: Scene) -> Holder:
    return Holder.objects.get(game=scene.game, kind=Holder.BANK)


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
    if tracker.rolls_up and holder.is_personal and holder.team_id and act.setting(tracker.rolls_up):
        having = Holder.objects.filter(team=holder.team_id, balances__tracker=tracker.name)
        for team in (each for each in having if not each.is_personal):
            adjust(act, team, tracker, after - before, f"{holder}: {reason}")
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


class OutOfRange(str):
    """A sentence about a number that is `by` past where it stops."""

    holder_id: str
    tracker: str
    by: int


class Reversed:
    """The opposites of some lines. Later movements stand.

    Make it before an undo puts rows back, and write it after: a balance may be coming or going.
    """

    def __init__(self, act: Act, lines: Iterable[Line]) -> None:
        self.act, self.lines = act, [each for each in lines if each.delta]
        self.numbers = all_values(act)
        self.moved = {(each.holder_id, each.tracker) for each in self.lines}

    def write(self) -> None:
        posted = []
        for line in self.lines:
            held = self.numbers.setdefault(line.holder_id, {})
            before = held.get(line.tracker, 0)
            held[line.tracker] = before - line.delta
            reason = line.reason.removeprefix("Undone: ")
            posted.append(
                Line(
                    entry_id=self.act.entry.pk,
                    holder_id=line.holder_id,
                    tracker=line.tracker,
                    before=before,
                    after=before - line.delta,
                    reason=f"Undone: {reason}" if reason == line.reason else reason,
                )
            )
        Line.objects.bulk_create(posted)
        for holder_id, tracker in self.moved:
            balance = unrecorded(Balance).filter(holder=holder_id, tracker=tracker)
            balance.update(value=self.numbers[holder_id][tracker])
            _note_moved(holder_id, tracker)

    def faults(self) -> Iterator[OutOfRange]:
        """A number whose balance has gone can only be 0."""
        moved = {pk for pk, _ in self.moved}
        balances = Balance.objects.filter(holder__in=moved).select_related("holder")
        holders = {(each.holder_id, each.tracker): each.holder for each in balances}
        for holder_id, name in sorted(self.moved):
            number, tracker = self.numbers[holder_id][name], self.act.system.tracker(name)
            holder = holders.get((holder_id, name))
            if by := number - (settle(holder, tracker, number) if holder else 0):
                fault = OutOfRange(f"{holder or 'Nobody'} would have {number} {tracker.label}.")
                fault.holder_id, fault.tracker, fault.by = holder_id, name, by
                yield fault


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
    if (balance := Balance.objects.filter(holder=holder, tracker=tracker.name).first()) is None:
        raise Refused(f"{holder} has no {tracker.label}.")
    return balance


def _post(act: Act, balance: Balance, delta: int, reason: str) -> None:
    if not delta:
        return
    line = Line(
        entry_id=act.entry.pk,
        holder_id=balance.holder_id,
        tracker=balance.tracker,
        before=balance.value,
        after=balance.value + delta,
        reason=reason,
    )
    kept_sql.insert(line)
    balance.value += delta
    kept_sql.update(balance, "value")
    _note_moved(balance.holder_id, balance.tracker)


def _note_moved(holder_id: str, tracker: str) -> None:
    about = (None, holder_id, tracker, f"{holder_id}/{tracker}")
    recording.current().topics.update(recording.topic(Balance, each) for each in about)
