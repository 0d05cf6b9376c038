"""Staged during the turn, prepared by a deadline, and committed exactly once."""

from collections.abc import Iterator
from decimal import Decimal

from django.db.models import Q, QuerySet

from megagame.core.kit import ledger
from megagame.core.kit.command import command, deadlines_only, unfinished
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Change, Choice, Flag, Pick, Text, Whole
from megagame.core.kit.offers import adjustable, trackers
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Due, Tracker
from megagame.core.kit.words import count
from megagame.core.models import Holder
from megagame.parts.upkeep import staging
from megagame.parts.upkeep.models import Item, ToDo, TurnSheet
from megagame.parts.upkeep.staging import sheets
from megagame.parts.upkeep.sums import apply
from megagame.parts.upkeep.terms import Terms


def due(scene: Scene) -> Iterator[Due]:
    """The turn’s sheet is drawn up."""
    clock = scene.clock
    if clock.phase == Terms.of(scene).phase.name and not sheets(scene).filter(turn=clock.turn):
        yield Due(0, "upkeep.prepare")


@command(
    "upkeep.prepare",
    who=deadlines_only,
    final="Preparing the sheet changed no number, and it would only be prepared again.",
)
def prepare(act: Act) -> str:
    """Add the regular lines to what Control has staged. The game gives this by itself."""
    terms, turn = Terms.of(act), TurnSheet.objects.create(game=act.game, turn=act.clock.turn).turn
    Item.objects.bulk_create(
        Item(
            game=act.game,
            turn=turn,
            holder=holder,
            kind=each.name,
            tracker=each.tracker.name,
            delta=0 if isinstance(each.amount, Tracker) else each.amount,
            reason=each.reason,
        )
        for each in terms.regulars
        for holder in Holder.objects.filter(game=act.game, kind=each.holders)
    )
    Item.objects.bulk_create(
        Item(
            game=act.game,
            turn=turn,
            holder=each.holder,
            kind=Item.STAGED,
            tracker=each.tracker.name,
            delta=each.amount,
            reason=each.reason,
            working=each.working,
            order=act.entry.number,
            step=step,
        )
        for step, each in enumerate(list(terms.extras(act)))
    )
    return f"Prepared the {terms.phase.label} sheet for turn {turn}."


def has_a_sheet(act: Act) -> None:
    if not Terms.of(act).is_used(act):
        raise Refused("This game has no upkeep sheet. Change the number now instead.")


@command(
    "upkeep.stage",
    when=[unfinished, has_a_sheet],
    holder=Pick(adjustable),
    tracker=Choice(trackers),
    delta=Change(),
    reason=Text(),
    turn=Whole(1, default=None),
)
def stage(
    act: Act, holder: Holder, tracker: Tracker, delta: Decimal, reason: str, turn: int | None
) -> str:
    """Put a change on the next sheet, unseen until it is committed. Name its turn, to be sure."""
    ledger.value(holder, tracker)  # Refuses a number that the holder doesn't have.
    turns, working = staging.open_turns(act), staging.working_turn(act)
    if turn is not None and turn not in turns:
        state = "has been committed" if turn < working else "isn't open yet"
        raise Refused(
            f"Turn {turn}’s sheet {state}. Change it now, or stage it for turn {working}."
        )
    item = staging.stage(act, holder, tracker, tracker.units(delta), reason, turn or turns[0])
    late = ", too late for this turn’s sheet" if item.turn == working > act.clock.turn else ""
    what = f"{holder}, {tracker.moved(item.delta)}"
    return f"Staged for turn {item.turn}{late}: {what}. {reason}"


def recent_items(act: Act) -> QuerySet[Item]:
    recent = Q(turn__gte=act.clock.turn - 1) | ~Q(state=Item.State.CLOSED)
    return Item.objects.filter(recent).select_related("holder")


@command("upkeep.strike", item=Pick(recent_items), struck=Flag(default=True))
def strike(act: Act, item: Item, struck: bool) -> str:
    """Strike a line off the sheet, or put it back. A regular line can be struck too."""
    if item.state == Item.State.CLOSED:
        raise Refused("That sheet has been committed.")
    item.change(state=Item.State.STRUCK if struck else Item.State.OPEN)
    return f"{'Struck off' if struck else 'Put back on'} the sheet: {item}."


@command(
    "upkeep.commit", offered=lambda act: sheets(act).filter(committed=False).exists(), turn=Whole(1)
)
def commit(act: Act, turn: int) -> str:
    """Apply the turn's sheet: its regular lines, and between them what has been staged."""
    sheet = sheets(act).filter(turn=turn).first()
    if sheet is None:
        phase = Terms.of(act).phase.label
        raise Refused(f"The sheet for turn {turn} is prepared when its {phase} begins.")
    if sheet.committed:
        raise Refused(f"The sheet for turn {turn} has already been committed.")
    if earlier := sheets(act).filter(committed=False, turn__lt=turn).first():
        raise Refused(f"Commit turn {earlier.turn}’s sheet first. An undo has reopened it.")
    if turn == act.clock.turn:
        Terms.of(act).check(act)
    return f"Committed the sheet for turn {turn}: {count(apply(act, sheet), 'change')}."


@command("upkeep.tick_off", to_do=Pick(lambda act: ToDo.objects.filter(done=False)))
def tick_off(act: Act, to_do: ToDo) -> str:
    """Take a to-do off every Control's desk."""
    to_do.change(done=True)
    return f"Done: {to_do}"
