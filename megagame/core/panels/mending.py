"""Control's view of what can be put right."""

from megagame.core import readiness, recording, scratch
from megagame.core.commands import mending
from megagame.core.errors import Refused
from megagame.core.models import Entry, Game, Holder, Pass, Webhook
from megagame.core.panel import Data, Look, panel
from megagame.core.panels import numbers
from megagame.core.scene import Act, Scene
from megagame.core.transactions import rolled_back
from megagame.core.undo import planning, telling


@panel("core/concerns")
def concerns(look: Look) -> Data:
    # Much of it depends on the time, so it is built at each roll call of who is connected.
    look.watch(Pass)
    return {
        "concerns": [
            {
                "key": each.key,
                "text": each.text,
                "names": [seat.name for seat in each.seats],
                "nudge": each.nudge,
                "grave": each.grave,
            }
            for each in readiness.concerns(look.scene)
        ]
    }


@panel("core/undoing")
def undoing(look: Look) -> Data:
    """What undoing an entry would do, found by doing it to a copy of the game."""
    with scratch.copy_of(look.game.pk, journal=True):
        game, back = Game.objects.get(), "step_back" in look.query
        entry = (
            mending.last_bell(Scene(game))
            if back and "entry" not in look.query
            else Entry.objects.filter(pk=look.query.get("entry")).first()
        )
        if entry is None:
            return {}
        data = {"id": entry.pk, "number": entry.number, "summary": entry.summary, "step_back": back}
        try:
            with rolled_back(), recording.record() as record:
                undone = planning.undo(Act(game, None), entry)
                changes, debts = record.close(), list(telling.debts(look.scene, undone))
        except Refused as refusal:
            return data | {"why_not": str(refusal)}
        told = telling.in_words(Scene(game), undone, changes)
    return data | {
        "others": [{"number": each.number, "summary": each.summary} for each in undone[:-1]],
        "effects": list(dict.fromkeys(each.text for each in told if not each.secret)),
        "secrets": list(dict.fromkeys(each.text for each in told if each.secret)),
        "debts": debts,
        "rolled": any(each.rolls for each in undone),
    }


@panel("core/repairs")
def repairs(look: Look) -> Data:
    look.watch(Webhook)
    return {
        "points": [{"id": each.pk, "name": each.opened} for each in mending.points(look.scene)],
        "last_bell": getattr(mending.last_bell(look.scene), "pk", None),
        "discord": Webhook.objects.filter(game=look.game, dead=False).exists(),
        "has_books": look.clock.status == "finished"
        and "game.open_books" in look.scene.system.commands,
        "books_open": look.clock.books_open,
        "extras": [
            {"name": name, "label": label, "printed": name in look.scene.system.printouts}
            for name, label in look.scene.system.rescue.items()
        ],
    }


@panel("core/key_in")
def key_in(look: Look) -> Data:
    left_out = (Holder.BANK, *look.scene.system.minor_holders)
    return {"holders": numbers.holders(look, lambda each: each.kind not in left_out, aside=None)}
