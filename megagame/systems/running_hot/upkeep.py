"""Team Time's sheet: staged during the turn, prepared by Celery, committed exactly once."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q, QuerySet

from council import votes
from megagame.core import ledger
from megagame.core.command import command, deadlines_only, unfinished
from megagame.core.commands.control import adjustable, trackers
from megagame.core.errors import Refused
from megagame.core.fields import Choice, Delta, Flag, Pick, Text, Whole
from megagame.core.models import Holder
from megagame.core.scene import Act, Scene
from megagame.core.system import Due, Fault, Tracker
from megagame.core.words import count, signed
from megagame.world import staging
from megagame.world.commands import tell_owner
from megagame.world.models import Item, Sheet, ToDo
from megagame.world.roles import CORPORATION, RUNNER
from megagame.world.staging import sheets
from megagame.world.trackers import CREDITS, INCOME, WOUNDS

Kind = Item.Kind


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
    changes = []
    for item in sorted(items, key=lambda item: (item.turn, Kind.values.index(item.kind))):
        held = numbers[item.holder_id]
        if item.kind == Kind.RULE:
            setting = scene.system.setting(item.tracker)
            label, before = setting.label, held.get(item.tracker, scene.setting(setting))
            delta = item.delta - before
        else:
            tracker = scene.system.tracker(item.tracker)
            label, before = tracker.label, held[item.tracker]
            wanted = held[INCOME.name] if item.kind == Kind.INCOME else item.delta
            delta = ledger.settle(item.holder, tracker, before + wanted) - before
        held[item.tracker] = before if item.struck else before + delta
        changes.append(Change(item, label, delta, before, held[item.tracker]))
    return changes


def due(scene: Scene) -> Iterator[Due]:
    """The Team Time sheet is drawn up."""
    if (
        scene.clock.phase == "team_time"
        and not sheets(scene).filter(turn=scene.clock.turn).exists()
    ):
        yield Due(0, "upkeep.prepare")


@command(
    "upkeep.prepare",
    who=deadlines_only,
    final="Preparing the sheet changed no number, and it would only be prepared again.",
)
def prepare(act: Act) -> str:
    """Add Income and healing to what Control has staged. The game gives this by itself."""
    turn = Sheet.objects.create(game=act.game, turn=act.clock.turn).turn
    automatic: dict[str, dict[str, object]] = {
        CORPORATION: {"kind": Kind.INCOME, "tracker": CREDITS.name, "reason": "Income"},
        RUNNER: {"kind": Kind.HEALING, "tracker": WOUNDS.name, "reason": "Rest", "delta": -1},
    }
    Item.objects.bulk_create(
        Item(game=act.game, turn=turn, holder=holder, **automatic[holder.kind])
        for holder in Holder.objects.filter(game=act.game, kind__in=automatic)
    )
    return f"Prepared the Team Time sheet for turn {turn}."


@command(
    "upkeep.stage",
    when=[unfinished],
    holder=Pick(adjustable),
    tracker=Choice(trackers),
    delta=Delta(),
    reason=Text(),
    turn=Whole(1, default=None),
)
def stage(
    act: Act, holder: Holder, tracker: Tracker, delta: int, reason: str, turn: int | None
) -> str:
    """Put a change on the next sheet, unseen until it is committed. Name its turn, to be sure."""
    ledger.value(holder, tracker)  # Refuses a number that the holder doesn't have.
    turns, working = staging.open_turns(act), staging.working_turn(act)
    if turn is not None and turn not in turns:
        state = "has been committed" if turn < working else "isn't open yet"
        raise Refused(
            f"Turn {turn}’s sheet {state}. Change it now, or stage it for turn {working}."
        )
    item = staging.stage(act, holder, tracker, delta, reason, turn or turns[0])
    late = ", too late for this turn’s sheet" if item.turn == working > act.clock.turn else ""
    what = f"{holder}, {tracker.label} {signed(delta)}"
    return f"Staged for turn {item.turn}{late}: {what}. {reason}"


def recent_items(act: Act) -> QuerySet[Item]:
    recent = Q(turn__gte=act.clock.turn - 1) | ~Q(state=Item.State.CLOSED)
    return Item.objects.filter(recent).select_related("holder")


@command("upkeep.strike", item=Pick(recent_items), struck=Flag(default=True))
def strike(act: Act, item: Item, struck: bool) -> str:
    """Strike a line off the sheet, or put it back. Income and healing can be struck too."""
    if item.state == Item.State.CLOSED:
        raise Refused("That sheet has been committed.")
    item.change(state=Item.State.STRUCK if struck else Item.State.OPEN)
    return f"{'Struck off' if struck else 'Put back on'} the sheet: {item}."


@command(
    "upkeep.commit", offered=lambda act: sheets(act).filter(committed=False).exists(), turn=Whole(1)
)
def commit(act: Act, turn: int) -> str:
    """Apply the turn's sheet: Wounds heal, staged changes are made, and then Income is paid."""
    sheet = sheets(act).filter(turn=turn).first()
    if sheet is None:
        raise Refused(f"The sheet for turn {turn} is prepared when its Team Time begins.")
    if sheet.committed:
        raise Refused(f"The sheet for turn {turn} has already been committed.")
    if earlier := sheets(act).filter(committed=False, turn__lt=turn).first():
        raise Refused(f"Commit turn {earlier.turn}’s sheet first. An undo has reopened it.")
    if turn == act.clock.turn:
        votes.check_announced(act)
    return f"Committed the sheet for turn {turn}: {count(_apply(act, sheet), 'change')}."


@command("upkeep.tick_off", to_do=Pick(lambda act: ToDo.objects.filter(done=False)))
def tick_off(act: Act, to_do: ToDo) -> str:
    """Take a to-do off every Control's desk."""
    to_do.change(done=True)
    return f"Done: {to_do}"


def commit_outstanding(act: Act) -> None:
    """The Team Time sheet is committed, if Control hasn’t done so."""
    for sheet in sheets(act).filter(committed=False):
        _apply(act, sheet)


def _apply(act: Act, sheet: Sheet) -> int:
    results = []
    moved: dict[Holder, list[str]] = defaultdict(list)
    for item, label, _, before, after in plan(act, sheet.turn):
        if after == before:
            continue
        if rule := item.kind == Kind.RULE:
            act.change_setting(act.system.setting(item.tracker), after)
        else:
            tracker = act.system.tracker(item.tracker)
            ledger.adjust(act, item.holder, tracker, after - before, item.reason)
            moved[item.holder].append(f"{label} {signed(after - before)}")
        what = {"holder": item.holder_id, "tracker": None if rule else item.tracker, "label": label}
        results.append(what | {"reason": item.reason, "before": before, "after": after})
    for holder, changes in moved.items():
        tell_owner(act, holder, f"Team Time for {holder}: {', '.join(changes)}.")
    # So that staging or striking a line can't be undone from under the commit.
    Item.objects.filter(game=act.game, turn=sheet.turn).update(state=Item.State.CLOSED)
    sheet.change(committed=True, results=results)
    return len(results)


def faults(scene: Scene) -> Iterator[Fault]:
    if scene.clock.phase != "team_time" and (
        early := sheets(scene).filter(turn__gte=scene.clock.turn)
    ):
        yield Fault("This turn's sheet would be prepared before its Team Time.", *early)


def stray_lines(scene: Scene) -> Iterator[Fault]:
    committed = {each.turn: each for each in sheets(scene).filter(committed=True).defer("results")}
    lines = Item.objects.filter(game=scene.game, turn__in=committed)
    for item in lines.exclude(state=Item.State.CLOSED):
        yield Fault(f"“{item}” would be on a sheet that has been committed.", committed[item.turn])
