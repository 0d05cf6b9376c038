"""Runs as Security and Control follow them."""

from facilities import services as facilities
from facilities.models import Facility
from facilities.panels.defences import corporation, owned_by
from megagame.core.kit.audiences import Per, roles
from megagame.core.kit.clock import countdown
from megagame.core.kit.models import Holder, Seat
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.core.kit.words import listed
from megagame.parts import cards
from megagame.parts.roster.purses import purses
from megagame.running_hot_base.roles import RUNNERS, RUNNING_ROLES, SECURITY
from megagame.running_hot_base.technologies import TECHNOLOGY
from runs.commands.control import GIVABLE
from runs.models import Member, Muster, Run, Status, Step
from runs.panels import view
from runs.panels.stories import Side, story
from runs.play import moves, queue
from runs.play.table import RunState

STALLED_MS = 30_000


def _line(table: RunState) -> Data:
    run = table.run
    there = table.members if run.status == Status.OVER else table.present
    line = {
        "id": run.pk,
        "status": run.status,
        "runners": listed(m.seat for m in there if m.state != Member.State.INVITED),
        "won": run.won,
        "outcome": run.outcome,
        **(view.heading(table) if run.facility else {}),
    }
    # Once they are in, even the step would say what they chose.
    if run.status == Status.RUNNING and not run.won:
        line |= {"card": table.card.name, "step": Step(run.step).label}
    return line


@shared
def _hired(look: Look) -> dict[str, str]:
    """By seat, the facility at which a runner is Directing Security."""
    look.watch(Facility)
    directed = Facility.objects.filter(game=look.game, director__role__in=RUNNING_ROLES)
    return dict(directed.values_list("director", "pk"))


@panel("runs/incursions", RUNNERS | roles(SECURITY), Per.SEAT)
def incursions(look: Look) -> Data:
    """The run that Security is directing, or must read a card for, large; the others as lines."""
    if look.viewer.role == SECURITY:
        owned = [each.pk for each in owned_by(look, corporation(look))]
    else:
        look.follow(Facility, look.seat.pk)
        if not (owned := [*filter(None, [_hired(look.aside()).get(look.seat.pk)])]):
            return {}
    look.follow(Run, *owned)
    large, lines = [], []
    for run in Run.objects.filter(facility__in=owned, turn=look.clock.turn, key__gt=""):
        table = view.table_of(look, run.pk)
        directing = table.is_directed_by(look.seat.pk)
        if run.status == Status.RUNNING and (directing or run.step == Step.DECLARE):
            large.append(view.live(look, table, Side.SECURITY))
        else:
            lines.append(_line(table) | {"story": story(look, table, Side.SECURITY)})
    large.sort(key=lambda run: (run["step"] != Step.DECLARE, run["facility"]))
    # Only one run may scroll the page, or another's step would take a countdown off the screen.
    staged = next((run for run in large if run["mine"]), large[0] if large else None)
    return {
        "large": [run | {"staged": run is staged} for run in large],
        "lines": sorted(lines, key=lambda line: (line["status"] == Status.OVER, line["facility"])),
        "in_action": look.clock.phase == "action",
    }


@shared
def _board_line(look: Look, run_id: str) -> Data:
    table = view.table_of(look, run_id)
    run = table.run
    line = _line(table) | {"tick": run.tick, "queued": run.place is not None}
    if run.status == Status.RUNNING:
        line |= {
            "step": Step(run.step).label,
            "waiting_on": "Security" if moves.waits_on_security(table) else run.leader.name,
            "overtime": run.overtime,
        }
    return line


@panel("runs/run_board")
def run_board(look: Look) -> Data:
    """A line for each run, with any that has stalled first."""
    look.watch(Run, Member, Muster)
    stage = [Status.RUNNING, Status.DECLARED, Status.FORMING, Status.OVER]
    runs = Run.objects.filter(game=look.game, turn=look.clock.turn).order_by("leader__order", "pk")
    rows, lines = list(runs.values_list("pk", "status", "since")), []
    # Busy runs tie, so that their lines don't change places under Control's finger at each move.
    busy = max((since for _, _, since in rows), default=0) - STALLED_MS
    rows.sort(key=lambda it: (stage.index(Status(it[1])), min(it[2], busy)))
    for pk, status, since in rows:
        waited = {"since": look.game.real_time_of(since), "waited_ms": look.scene.now - since}
        lines.append(_board_line(look, pk) | (waited if status == Status.RUNNING else {}))
    muster = queue.open_muster(look.scene)
    return {"lines": lines, "muster": countdown(look.scene, muster.at if muster else None)}


@panel("runs/run_desk")
def run_desk(look: Look) -> Data:
    """One run, with every side's moves, for Control."""
    run = queue.runs_of(look.scene).filter(pk=look.query.get("run")).first()
    if run is None:
        return {"runners": _runners(look)}
    table = RunState(look.scene, run)
    data = {
        "line": _line(table),
        "crew": view.crew(table),
        "before_bell": look.clock.phase == "action",
    }
    if run.status == Status.RUNNING:
        return data | {"run": view.live(look, table, Side.CONTROL)}
    if run.status == Status.OVER:
        return data | {"story": story(look, table, Side.CONTROL)}
    return data | {
        "behind": run in queue.queue_at(look.scene, run.facility)[1:],
        "queued": run.place is not None,
        "why_here": run.why_here,
        "runners": _runners(look),
        "facilities": _facilities(look),
    }


def _runners(look: Look) -> list[Data]:
    seats = Seat.objects.filter(game=look.game, role__in=RUNNING_ROLES)
    return [{"id": seat.pk, "name": seat.name} for seat in seats]


def _facilities(look: Look) -> list[Data]:
    return [{"id": each.pk, "name": each.name} for each in facilities.open_facilities(look.scene)]


@panel("runs/handouts")
def handouts(look: Look) -> Data:
    """What Control can hand out, and to whom."""
    holders = purses().filter(game=look.game).exclude(kind=Holder.BANK)
    return {
        "cards": list(
            cards.catalogue(look.scene, *GIVABLE)
            .order_by("kind", "name")
            .values("id", "name", "kind")
        ),
        "holders": list(holders.values("id", "name")),
        "runners": _runners(look),
        "technologies": list(cards.catalogue(look.scene, TECHNOLOGY).values("id", "name")),
        "facilities": _facilities(look),
    }
