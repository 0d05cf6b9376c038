"""Where runners talk: each group's channel in the app, and their rooms on Discord."""

from collections import defaultdict
from collections.abc import Iterator

from facilities import services as facilities
from facilities.models import Facility
from megagame.core.kit import audiences
from megagame.core.kit.audiences import Viewer
from megagame.core.kit.panel import Look, seats
from megagame.core.kit.rooms import EVERYONES, Bulletin, Room
from megagame.core.kit.words import count
from megagame.parts.messages.terms import Channel
from megagame.running_hot_base.roles import RUNNERS, RUNNING_ROLES, SECURITY
from runs.models import Job, Member, Run, Status


def channels(look: Look, viewer: Viewer) -> Iterator[Channel]:
    """From when a group forms. Whoever leaves it, or goes down, can no longer read it."""
    members = Member.objects.filter(game=look.game, state=Member.State.IN)
    if viewer.is_control:
        look.watch(Member, Run)
    elif viewer.role in RUNNING_ROLES:
        own = list(members.filter(seat=viewer.seat_id).values_list("run", flat=True))
        look.follow(Member, viewer.seat_id, *own)
        look.follow(Run, *own)
        members = members.filter(run__in=own)
    else:
        return
    groups = defaultdict[tuple[int, str, str, str], list[str]](list)
    for turn, leader, run, status, seat in members.values_list(
        "run__turn", "run__leader__name", "run", "run__status", "seat"
    ):
        groups[turn, leader, run, status].append(seat)
    for (turn, leader, run, status), ids in sorted(groups.items()):
        label = f"{leader}’s run, turn {turn}"
        yield Channel(f"run:{run}", label, audiences.seats(*ids), status != Status.OVER)


def rooms(look: Look) -> Iterator[Room]:
    places = list(facilities.open_facilities(look.scene))
    listed = Bulletin("list", "Facilities", [_in_the_list(each) for each in places])
    yield Room("facilities", "Facilities", EVERYONES, audiences.EVERYONE, bulletins=[listed])
    yield Room("jobs", "Job board", "Runners", RUNNERS, bulletins=[*_jobs(look)])
    yield Room("runners", "Runners", "Runners", RUNNERS)
    inside = Member.objects.filter(
        game=look.game, state=Member.State.IN, run__status=Status.RUNNING
    )
    runners = list(inside.values_list("run__facility", "seat"))
    guards = [each for each in seats(look).values() if each.role == SECURITY]
    for each in places:
        # Just those whom the app shows a run to, and only once it has begun.
        own = (it.pk for it in guards if it.team_id == each.owner.team_id)
        guests = (each.director_id, *(seat for facility, seat in runners if facility == each.pk))
        yield Room(
            f"facility:{each.pk}",
            each.name,
            "Facilities",
            audiences.seats(*own),
            guests=audiences.seats(*guests),
        )


def _in_the_list(facility: Facility) -> str:
    owner = "Unowned" if facility.is_plot else facility.owner.name
    return f"{owner} · {facility.name} ({facility.type.name})"


def _jobs(look: Look) -> Iterator[Bulletin]:
    for job in Job.objects.filter(game=look.game).select_related("requestor__team"):
        heading = f"{job.requestor} of {job.requestor.team} offers {count(job.fee, 'Credit')}"
        yield Bulletin(job.pk, heading, [job.description])
