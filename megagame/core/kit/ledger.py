"""The only way a number moves."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from django.db.models import F, QuerySet, Sum

from megagame.core.kit.errors import Refused
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Tracker
from megagame.core.models import Balance, Holder, Line, kept_sql, recording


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


def open_the_bank(act: Act) -> None:
    """For each currency that it lacks."""
    vault = bank(act)
    has = values([vault.pk]).get(vault.pk, {})
    open_balances(
        act, vault, {it: 0 for it in act.system.trackers if it.currency and it.name not in has}
    )


def close_balance(act: Act, holder: Holder, tracker: Tracker, reason: str) -> None:
    """It is emptied first, whatever its floor, so that its lines add up to nothing."""
    balance = _balance(holder, tracker)
    if tracker.currency and holder.kind != Holder.BANK:
        _post(act, _balance(bank(act), tracker), balance.value, f"{holder}: {reason}")
    _post(act, balance, -balance.value, reason)
    balance.delete()


def open_balances(act: Act, holder: Holder, opening: Mapping[Tracker, int]) -> None:
    Balance.objects.bulk_create(
        Balance(game=act.game, holder=holder, tracker=tracker.name) for tracker in opening
    )
    for tracker, amount in opening.items():
        if amount:
            adjust(act, holder, tracker, amount, "At the start")


def settle(holder: Holder, tracker: Tracker, wanted: int) -> int:
    """Where a number stops on its way to `wanted`."""
    if tracker.least is not None and holder.kind != Holder.BANK:
        return max(tracker.least, min(wanted, tracker.most))
    if not tracker.currency:
        wanted = max(-tracker.most, min(wanted, tracker.most))
    owes = holder.kind == Holder.BANK or (tracker.signed and holder.may_owe)
    return wanted if owes else max(wanted, 0)


def adjust(
    act: Act, holder: Holder, tracker: Tracker, delta: int, reason: str, working: str = ""
) -> tuple[int, int]:
    """Move a number as far as it goes, and return it before and after."""
    balance = _balance(holder, tracker)
    before = balance.value
    after = settle(holder, tracker, before + delta)
    _post(act, balance, after - before, reason, working)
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
    if amount > max(left := spendable(tracker, source.value), 0):
        raise Refused(
            f"That costs {tracker.shown(amount)}; {payer} has {tracker.shown(left)} left."
        )
    _post(act, source, -amount, why)
    _post(act, receiving := _balance(payee, tracker), amount, note or why)
    # To refuse would tell the payer what the payee has.
    if tracker.least is not None and payee.kind != Holder.BANK and receiving.value > tracker.most:
        adjust(act, payee, tracker, 0, f"Nobody can hold more than {tracker.counted(tracker.most)}")


def spendable(tracker: Tracker, held: int) -> int:
    """Nobody pays or trades their way into debt, or through a floor."""
    return held - max(tracker.least or 0, 0)


class Move(NamedTuple):
    holder_id: str
    tracker: Tracker
    delta: int
    reason: str
    working: str = ""


def post(act: Act, moves: Iterable[Move]) -> None:
    """Many at once, as given: the caller sees to bounds. The bank makes up currencies."""
    moves = [each for each in moves if each.delta]
    minted: Counter[Tracker] = Counter()
    for each in (it for it in moves if it.tracker.currency):
        minted[each.tracker] -= each.delta
    if minted:
        vault = bank(act).pk
        moves += [Move(vault, it, delta, "By the rules") for it, delta in minted.items() if delta]
    held, lines = values({each.holder_id for each in moves}), []
    for holder_id, tracker, delta, reason, working in moves:
        before = held[holder_id][tracker.name]
        after = held[holder_id][tracker.name] = before + delta
        lines.append((act.entry.pk, holder_id, tracker.name, before, after, reason, working))
    kept_sql.insert_many(
        Line, ["entry", "holder", "tracker", "before", "after", "reason", "working"], lines
    )
    _set(held, {(each.holder_id, each.tracker.name) for each in moves})


def _set(held: Mapping[str, Mapping[str, int]], moved: Collection[tuple[str, str]]) -> None:
    rows = [(held[holder_id][tracker], holder_id, tracker) for holder_id, tracker in moved]
    kept_sql.update_many(Balance, "value", ["holder", "tracker"], rows)
    for each in moved:
        _note_moved(*each)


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
        _set(self.numbers, self.moved)

    def faults(self) -> Iterator[OutOfRange]:
        """A number whose balance has gone can only be 0."""
        moved = {pk for pk, _ in self.moved}
        balances = Balance.objects.filter(holder__in=moved).select_related("holder")
        holders = {(each.holder_id, each.tracker): each.holder for each in balances}
        for holder_id, name in sorted(self.moved):
            number, tracker = self.numbers[holder_id][name], self.act.system.tracker(name)
            holder = holders.get((holder_id, name))
            if by := number - (settle(holder, tracker, number) if holder else 0):
                fault = OutOfRange(
                    f"{holder or 'Nobody'} would have {tracker.shown(number)} {tracker.label}."
                )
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


def _post(act: Act, balance: Balance, delta: int, reason: str, working: str = "") -> None:
    if not delta:
        return
    line = Line(
        entry_id=act.entry.pk,
        holder_id=balance.holder_id,
        tracker=balance.tracker,
        before=balance.value,
        after=balance.value + delta,
        reason=reason,
        working=working,
    )
    kept_sql.insert(line)
    balance.value += delta
    kept_sql.update(balance, "value")
    _note_moved(balance.holder_id, balance.tracker)


def _note_moved(holder_id: str, tracker: str) -> None:
    about = (None, holder_id, tracker, f"{holder_id}/{tracker}")
    recording.current().topics.update(recording.topic(Balance, each) for each in about)
