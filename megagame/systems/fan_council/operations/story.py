"""An operation's thread: private while it asks its way, and public once it has arrived."""

import re
from itertools import groupby

from megagame.core.kit import notices
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act
from megagame.parts.messages import threads
from megagame.parts.messages.models import Thread
from megagame.systems.fan_council.models import Operation
from megagame.systems.fan_council.play.world import Venue, World

BOARD, COMPLETE = "operations", " [Complete]"


def as_text(line: str) -> str:
    """A unit's name mustn't be taken for Markdown."""
    return re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", line)


def link(op: Operation) -> str:
    return f"lookup/operation/?operation={op.pk}"


def _complete(thread_id: str | None) -> None:
    for thread in Thread.objects.filter(pk=thread_id).exclude(title__endswith=COMPLETE):
        thread.change(title=thread.title + COMPLETE)


def write(act: Act, world: World) -> None:
    """The world, with a post for what has happened in each operation."""
    for op, told in groupby(world.story, lambda it: it[0]):
        lines: list[str] = []
        for _, each in told:
            if isinstance(each, Venue):
                lines = _post(act, op, lines)
                _complete(op.thread_id)
                op.thread = threads.start(act, each.title, board=BOARD * each.is_public, to=each.to)
            else:
                lines.append(each)
        _post(act, op, lines)
        if op.state == Operation.State.DONE:
            _complete(op.thread_id)
    for op in dict.fromkeys(op for op, _ in world.story):
        teams = {world.factions[it].team_id for it in op.waiting} - {act.viewer.team_id}
        notices.mail(act, Seat.objects.filter(team__in=teams), "An operation is waiting for you.")
    world.write(act)


def _post(act: Act, op: Operation, lines: list[str]) -> list[str]:
    """Returns those that have yet to find a thread."""
    if not (lines and op.thread):
        return lines
    is_over = op.state == Operation.State.DONE
    threads.say(act, op.thread, "\n".join(map(as_text, lines)), "The rules", quietly=not is_over)
    return []
