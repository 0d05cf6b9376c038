"""What a sheet will do, and doing it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from megagame.core.kit import ledger, numbers
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Fault, Tracker
from megagame.core.models import Holder
from megagame.parts.roster.purses import tell_owner
from megagame.parts.upkeep.models import Item, TurnSheet
from megagame.parts.upkeep.staging import sheets
from megagame.parts.upkeep.terms import Terms


class Change(NamedTuple):
    item: Item
    label: str
    # What the item would do, even if it is struck out.
    delta: int
    before: int
    after: int
    # None for a house rule.
    tracker: Tracker | None

    @property
    def shown(self) -> dict[str, float]:
        figures = {"delta": self.delta, "before": self.before, "after": self.after}
        return {name: self.tracker.shown(n) if self.tracker else n for name, n in figures.items()}


def plan(scene: Scene, *turns: int) -> list[Change]:
    """What committing these sheets would do now. The page shows this, and the commit applies it."""
    rows = Item.objects.filter(game=scene.game, turn__in=turns)
    items = list(rows.select_related("holder__team"))
    values = ledger.values({item.holder_id for item in items})
    terms, changes = Terms.of(scene), []
    first, last = ([each.name for each in some] for some in (terms.first, terms.last))
    order = [*first, Item.STAGED, Item.RULE, *last]
    amounts = {each.name: each.amount for each in terms.regulars}
    for item in sorted(items, key=lambda item: (item.turn, order.index(item.kind))):
        held, tracker = values[item.holder_id], None
        if item.kind == Item.RULE:
            setting = scene.system.setting(item.tracker)
            label, before = setting.label, held.get(item.tracker, scene.setting(setting))
            delta = item.delta - before
        else:
            tracker = scene.system.tracker(item.tracker)
            label, before = tracker.label, held[item.tracker]
            amount = amounts.get(item.kind)
            wanted = held[amount.name] if isinstance(amount, Tracker) else item.delta
            delta = ledger.settle(item.holder, tracker, before + wanted) - before
        held[item.tracker] = before if item.struck else before + delta
        changes.append(Change(item, label, delta, before, held[item.tracker], tracker))
    return changes


def apply(act: Act, sheet: TurnSheet) -> int:
    results = []
    moved: dict[Holder, list[str]] = defaultdict(list)
    moves = []
    for change in (each for each in plan(act, sheet.turn) if each.after != each.before):
        item, tracker, delta = change.item, change.tracker, change.after - change.before
        if tracker is None:
            act.change_setting(act.system.setting(item.tracker), change.after)
        elif tracker.rolls_up:
            ledger.adjust(act, item.holder, tracker, delta, item.reason)
        else:
            moves.append(ledger.Move(item.holder_id, tracker, delta, item.reason, item.working))
        if tracker and numbers.owner_sees(act, item.holder, tracker):
            moved[item.holder].append(tracker.moved(delta))
        what = {
            "holder": item.holder_id,
            "tracker": tracker and tracker.name,
            "label": change.label,
        }
        figures = {name: change.shown[name] for name in ("before", "after")}
        results.append(what | {"reason": item.reason} | figures)
    ledger.post(act, moves)
    for holder, changes in moved.items():
        tell_owner(act, holder, f"{Terms.of(act).phase.label} for {holder}: {', '.join(changes)}.")
    # So that staging or striking a line can't be undone from under the commit.
    Item.objects.filter(game=act.game, turn=sheet.turn).update(state=Item.State.CLOSED)
    sheet.change(committed=True, results=results)
    Terms.of(act).committed(act, sheet.turn)
    return len(results)


def commit_outstanding(act: Act) -> None:
    """The turn’s sheet is committed, if Control hasn’t done so."""
    for sheet in sheets(act).filter(committed=False):
        apply(act, sheet)


def faults(scene: Scene) -> Iterator[Fault]:
    phase = Terms.of(scene).phase
    early = sheets(scene).filter(turn__gte=scene.clock.turn)
    before = takewhile(
        lambda each: each.name != phase.name, scene.system.phases_in(scene.clock.turn)
    )
    if early and (
        early.filter(turn__gt=scene.clock.turn) or scene.clock.phase in (it.name for it in before)
    ):
        yield Fault(f"This turn's sheet would be prepared before its {phase.label}.", *early)


def stray_lines(scene: Scene) -> Iterator[Fault]:
    committed = {each.turn: each for each in sheets(scene).filter(committed=True).defer("results")}
    lines = Item.objects.filter(game=scene.game, turn__in=committed)
    for item in lines.exclude(state=Item.State.CLOSED):
        yield Fault(f"“{item}” would be on a sheet that has been committed.", committed[item.turn])
