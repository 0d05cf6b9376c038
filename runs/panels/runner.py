"""A runner's run, from planning it to how it ended."""

from facilities import services as facilities
from megagame.core.kit.audiences import Per
from megagame.core.kit.clock import countdown
from megagame.core.kit.models import Seat
from megagame.core.kit.panel import Data, Look, panel
from megagame.running_hot_base.roles import RUNNERS, RUNNING_ROLES
from runs.deeds import commitment
from runs.models import Member, Muster, Run, Status
from runs.panels import own, view
from runs.panels.stories import Side, story
from runs.play import queue
from runs.play.table import RunState, group_alerts


@panel("runs/my_run", RUNNERS, Per.SEAT)
def my_run(look: Look) -> Data:
    joined = (each for each in own.memberships(look) if each.state != Member.State.INVITED)
    if (member := next(joined, None)) is None:
        in_time = look.clock.phase != "team_time" and look.clock.status != "finished"
        why_not = own.why_not_act(look)
        return {"state": "free", "in_time": in_time, "why_not": why_not, **_invitations(look)}
    table = view.table_of(look, member.run_id)
    run = table.run
    if run.status in queue.WAITING:
        return {"state": "group", "run": _group(look, table), **_invitations(look)}
    if run.status == Status.RUNNING and member.state == Member.State.IN:
        own_part = {"leads": run.leader_id == look.seat.pk, "lending": member.lends, "staged": True}
        return {
            "state": "live",
            "me": look.seat.pk,
            "run": view.live(look, table, Side.RUNNERS) | own_part,
        }
    # Someone who got out early doesn't learn how it ended.
    outcome = {"left": "You left the run.", "down": "You were incapacitated."}.get(member.state)
    return {
        "state": "over",
        "id": run.pk,
        "missed": run.missed_the_bell,
        "facility": run.facility.name if run.facility else None,
        "won": run.won and not outcome,
        "outcome": outcome or run.outcome,
        "story": story(look, table, Side.RUNNERS),
    }


def _invitations(look: Look) -> Data:
    asked = [each.run_id for each in own.memberships(look) if each.state == Member.State.INVITED]
    tables = [view.table_of(look, pk) for pk in asked]
    runs = [t.run for t in tables if t.run.is_open]
    return {"invitations": [{"id": run.pk, "leader": run.leader.name} for run in runs]}


def _group(look: Look, table: RunState) -> Data:
    run, scene = table.run, look.scene
    look.watch(Muster)
    muster = queue.open_muster(scene)
    size, tags = len(table.runners), sum(runner.tags for runner in table.runners)
    alerts = group_alerts(scene, size, tags)
    me = table.member(look.seat.pk)
    data = {
        "id": run.pk,
        "me": look.seat.pk,
        "leads": run.leader_id == look.seat.pk,
        "leader": run.leader.name,
        "lending": me is not None and me.lends,
        "crew": view.crew(table),
        "target": view.heading(table) if run.facility else None,
        "alerts": {"total": alerts, "size": alerts - tags, "tags": tags},
        "countdown": countdown(scene, muster.at if muster else None),
        "mustered": queue.is_mustered(scene),
        "cedes": run.cedes,
        "queued": run.place is not None,
    }
    if run.place is not None:
        look.follow(Run, run.facility_id)
        waiting = queue.queue_at(scene, run.facility)
        data |= {
            "ahead": waiting.index(run) + 1,
            "behind": next((str(each) for each in waiting[waiting.index(run) + 1 :]), None),
            "why_here": run.why_here,
        }
    return data


@panel("runs/recruits", RUNNERS, Per.SEAT)
def recruits(look: Look) -> Data:
    """Whom a leader could invite: their own gang first."""
    member = commitment(look.scene, look.seat.pk)
    if member is None:
        return {}
    # Not their states, which would tell one who has left who is still in.
    asked = set(member.run.members.values_list("seat", flat=True))
    seats = Seat.objects.filter(game=look.game, role__in=RUNNING_ROLES).exclude(pk=look.seat.pk)
    gangs: dict[str, list[Data]] = {}
    for seat in sorted(seats.select_related("team"), key=lambda s: s.team_id != look.seat.team_id):
        row = {"id": seat.pk, "name": seat.name, "colour": seat.colour, "asked": seat.pk in asked}
        gangs.setdefault(seat.team.name if seat.team else "Freelancers", []).append(row)
    return {"run": member.run_id, "gangs": [{"name": n, "runners": r} for n, r in gangs.items()]}


@panel("runs/targets", RUNNERS, Per.SEAT)
def targets(look: Look) -> Data:
    member = commitment(look.scene, look.seat.pk)
    if member is None:
        return {}
    got_in = Run.objects.filter(won=True, members__seat=look.seat, members__state=Member.State.IN)
    known = set(got_in.values_list("facility__type", flat=True))
    owners: dict[str, Data] = {}
    types = {}
    for facility in facilities.open_facilities(look.scene):
        name, kind = "Unowned" if facility.is_plot else facility.owner.name, facility.type
        owner = owners.setdefault(
            name, {"name": name, "colour": facility.owner.colour, "places": []}
        )
        owner["places"].append({"id": facility.pk, "name": facility.name, "type": kind.name})
        types[kind.name] = kind.effect if not kind.researched or kind.pk in known else None
    return {
        "run": member.run_id,
        "target": member.run.facility_id,
        "at_once": queue.is_mustered(look.scene),
        "owners": list(owners.values()),
        "types": [{"name": name, "effect": effect} for name, effect in types.items()],
    }
