"""Control's view of what can be put right."""

from megagame.core.commands import undo
from megagame.core.journal import scratch
from megagame.core.journal.undo import planning, telling
from megagame.core.kit.errors import Refused
from megagame.core.kit.panel import Data, Look, panel
from megagame.core.kit.scene import Act, Scene
from megagame.core.models import Clock, Entry, Game, recording
from megagame.core.transactions import rolled_back


@panel("core/undoing")
def undoing(look: Look) -> Data:
    """What undoing an entry would do, found by doing it to a copy of the game."""
    back, log = "step_back" in look.query, Entry.objects.filter(game=look.game)
    asked = (
        undo.last_bell(look.scene)
        if back and "entry" not in look.query
        else log.filter(pk=look.query.get("entry")).first()
    )
    if asked is None:
        return {}
    with scratch.copy_of(look.game.pk, journal_from=asked.number):
        game, entry = Game.objects.get(), Entry.objects.get(pk=asked.pk)
        data = {"id": entry.pk, "number": entry.number, "summary": entry.summary, "step_back": back}
        try:
            with rolled_back(), recording.record() as record:
                undone = planning.undo(Act(game, None), entry)
                changes, debts = record.close(), list(telling.debts(look.scene, undone))
        except Refused as refusal:
            return data | {"why_not": str(refusal)}
        told = telling.in_words(Scene(game), undone, changes)
    return data | {
        "by_date": bool(look.scene.system.time_zone),
        "others": [{"number": each.number, "summary": each.summary} for each in undone[:-1]],
        "effects": list(dict.fromkeys(each.text for each in told if not each.secret)),
        "secrets": list(dict.fromkeys(each.text for each in told if each.secret)),
        "debts": debts,
        "rolled": any(each.rolls for each in undone),
    }


@panel("core/repairs")
def repairs(look: Look) -> Data:
    # Each point to go back to is made, and unmade, with a change to the clock.
    look.watch(Clock)
    return {
        "points": [{"id": each.pk, "name": each.opened} for each in undo.points(look.scene)],
        "last_bell": getattr(undo.last_bell(look.scene), "pk", None),
        "host_plays": look.scene.system.host_plays,
        "extras": [
            {"name": name, "label": label, "printed": name in look.scene.system.printouts}
            for name, label in look.scene.system.rescue.items()
        ],
    }
