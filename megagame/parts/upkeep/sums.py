"""What a sheet will do, and doing it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from megagame.core.kit import ledger
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Fault, Tracker
from megagame.core.kit.words import signed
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


def plan(scene: Scene, *turns: int) -> list[Change]:
    """What committing these sheets would do now. The page shows this, and the commit applies it."""
    rows = Item.objects.filter(game=scene.game, turn__in=turns)
    items = list(rows.select_related("holder__team"))
    numbers = ledger.values({item.holder_id for item in items})
    terms, changes = Terms.of(scene), []
    first, last = ([each.name for each in some] for some in (terms.first, terms.last))
    order = [*first, Item.STAGED, Item.RULE, *last]
    amounts = {each.name: each.amount for each in terms.regulars}
    for item in sorted(items, key=lambda item: (item.turn, order.index(item.kind))):
        held = numbers[item.holder_id]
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
        changes.append(Change(item, label, delta, before, held[item.tracker]))
    return changes


def apply(act: Act, sheet: TurnSheet) -> int:
    results = []
    moved: dict[Holder, list[str]] = defaultdict(list)
    for item, label, _, before, after in plan(act, sheet.turn):
        if after == before:
            continue
        if rule := item.kind == Item.RULE:
            act.change_setting(act.system.setting(item.tracker), after)
        else:
            tracker = act.system.tracker(item.tracker)
            ledger.adjust(act, item.holder, tracker, after - before, item.reason)
            moved[item.holder].append(f"{label} {signed(after - before)}")
        what = {"holder": item.holder_id, "tracker": None if rule else item.tracker, "label": label}
        results.append(what | {"reason": item.reason, "before": before, "after": after})
    for holder, changes in moved.items():
        tell_owner(act, holder, f"{Terms.of(act).phase.label} for {holder}: {', '.join(changes)}.")
    # So that staging or striking a line can't be undone from under the commit.
    Item.objects.filter(game=act.game, turn=sheet.turn).update(state=Item.State.CLOSED)
    sheet.change(committed=True, results=results)
    return len(results)


def commit_outstanding(act: Act) -> None:
    """The turn’s sheet is committed, if Control hasn’t done so."""
    for sheet in sheets(act).filter(committed=False):
        apply(act, sheet)


def faults(scene: Scene) -> Iterator[Fault]:
    phase = Terms.of(scene).phase
    early = sheets(scene).filter(turn__gte=scene.clock.turn)
    if scene.clock.phase != phase.name and early:
        yield Fault(f"This turn's sheet would be prepared before its {phase.label}.", *early)


def stray_lines(scene: Scene) -> Iterator[Fault]:
    committed = {each.turn: each for each in sheets(scene).filter(committed=True).defer("results")}
    lines = Item.objects.filter(game=scene.game, turn__in=committed)
    for item in lines.exclude(state=Item.State.CLOSED):
        yield Fault(f"“{item}” would be on a sheet that has been committed.", committed[item.turn])
