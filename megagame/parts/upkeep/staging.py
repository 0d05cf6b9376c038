"""Leaving things for the turn's sheet and for Control."""

from django.db.models import QuerySet

from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Setting, Tracker
from megagame.core.models import Holder
from megagame.parts.upkeep.models import Item, ToDo, TurnSheet


def sheets(scene: Scene) -> QuerySet[TurnSheet]:
    return TurnSheet.objects.filter(game=scene.game)


def working_turn(scene: Scene) -> int:
    """The turn whose sheet takes what happens now."""
    return scene.clock.turn + sheets(scene).filter(turn=scene.clock.turn, committed=True).exists()


def open_turns(scene: Scene) -> list[int]:
    """The turns of all the sheets yet to be committed. Only an undo makes that more than one."""
    committed = dict(sheets(scene).values_list("turn", "committed"))
    staged = Item.objects.filter(game=scene.game).exclude(state=Item.State.CLOSED)
    turns = {*committed, *staged.values_list("turn", flat=True), working_turn(scene)}
    return sorted(turn for turn in turns if not committed.get(turn))


def stage(
    act: Act, holder: Holder, what: Tracker | Setting, amount: int, reason: str, turn: int = 0
) -> Item:
    """A tracker will move by this amount; a setting will become it."""
    return Item.objects.create(
        game=act.game,
        turn=turn or working_turn(act),
        kind=Item.RULE if isinstance(what, Setting) else Item.STAGED,
        holder=holder,
        tracker=what.name,
        delta=amount,
        reason=reason,
        order=act.entry.number,
    )


def to_do(act: Act, source: str, text: str) -> None:
    when = {"turn": act.clock.turn, "order": act.entry.number}
    ToDo.objects.create(game=act.game, source=source, text=text, **when)
