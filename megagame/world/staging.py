"""Leaving things for Team Time and for Control."""

from django.db.models import QuerySet

from megagame.core.models import Holder
from megagame.core.scene import Act, Scene
from megagame.core.system import Setting, Tracker
from megagame.world.models import Item, Sheet, ToDo


def sheets(scene: Scene) -> QuerySet[Sheet]:
    return Sheet.objects.filter(game=scene.game)


def working_turn(scene: Scene) -> int:
    """The turn whose sheet is next to be committed."""
    if waiting := sheets(scene).filter(committed=False).first():
        return waiting.turn
    return scene.clock.turn + sheets(scene).filter(turn=scene.clock.turn).exists()


def stage(act: Act, holder: Holder, what: Tracker | Setting, amount: int, reason: str) -> Item:
    """A tracker will move by this amount; a setting will become it."""
    return Item.objects.create(
        game=act.game,
        turn=working_turn(act),
        kind=Item.Kind.RULE if isinstance(what, Setting) else Item.Kind.STAGED,
        holder=holder,
        tracker=what.name,
        delta=amount,
        reason=reason,
        order=act.entry.number,
    )


def to_do(act: Act, source: str, text: str) -> None:
    when = {"turn": act.clock.turn, "order": act.entry.number}
    ToDo.objects.create(game=act.game, source=source, text=text, **when)
