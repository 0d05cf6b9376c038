"""A run's story, as each of those who were there knows it."""

from enum import StrEnum
from itertools import dropwhile

from megagame.core.kit.audiences import Per, roles
from megagame.core.kit.paging import paged
from megagame.core.kit.panel import Data, Look, panel
from megagame.running_hot_base.roles import RUNNERS, SECURITY
from runs.models import Event, Status
from runs.play import encounter, queue
from runs.play.table import RunState

EVENTS_A_PAGE = 40


class Side(StrEnum):
    RUNNERS = "runners"
    SECURITY = "security"
    CONTROL = "control"


def _told(look: Look, table: RunState, side: Side) -> list[Event]:
    """The events that this viewer knows of, the latest first."""
    me = look.viewer.seat_id
    if side is Side.CONTROL:
        return table.events
    if side is Side.RUNNERS:
        member = table.member(me)
        until = member.witnessed if member else 0
        return [e for e in table.events if e.for_runners and (until is None or e.order < until)]
    events = [each for each in table.events if each.for_security]
    if not table.run.won or table.is_directed_by(me):
        return events
    # What happens inside is for the director alone. Any other Security seat learns how it ended.
    outside = list(dropwhile(lambda each: each.text != encounter.GOT_IN, events))
    return [events[0], *outside] if table.run.status == Status.OVER else outside


def _lines(events: list[Event]) -> list[Data]:
    return [{"text": event.text, "dice": event.dice} for event in events]


def story(look: Look, table: RunState, side: Side) -> list[Data]:
    """Its latest lines. If there are more, the last one names the run to look up."""
    events = _told(look, table, side)
    lines = _lines(events[:EVENTS_A_PAGE])
    if len(events) > len(lines):
        lines[-1]["goes_on"] = table.run.pk
    return lines


@panel("runs/run_story", RUNNERS | roles(SECURITY), Per.SEAT)
def run_story(look: Look) -> Data:
    """The whole story `of` one of this turn's runs, a page at a time."""
    runs, side = queue.runs_of(look.scene).filter(turn=look.clock.turn), Side.CONTROL
    if look.viewer.role == SECURITY:
        runs, side = runs.filter(facility__owner=look.seat.purse_id), Side.SECURITY
    elif not look.viewer.is_control and (directed := runs.filter(facility__director=look.seat)):
        runs, side = directed, Side.SECURITY
    elif not look.viewer.is_control:
        runs, side = runs.filter(members__seat=look.seat), Side.RUNNERS
    if (run := runs.exclude(key="").filter(pk=look.query.get("of")).first()) is None:
        return {}
    events, pages = paged(look, _told(look, RunState(look.scene, run), side), EVENTS_A_PAGE)
    return {"run": run.pk, "facility": str(run.facility), "story": _lines(events), "pages": pages}
