"""The calendar's commands, and the GMs' part in a month."""

from collections.abc import Iterator

from django.db.models import QuerySet

from megagame.core.kit import calendar, notices
from megagame.core.kit.command import Slow, command, deadlines_only
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Flag, Shown, Text
from megagame.core.kit.models import Balance, Clock, Seat, Team
from megagame.core.kit.paging import Current
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Due
from megagame.core.kit.words import count
from megagame.systems.fan_council import models, terms
from megagame.systems.fan_council.models import (
    Faction,
    Matter,
    Month,
    Operation,
    Report,
    Submission,
)
from megagame.systems.fan_council.month import processing, reports, steps
from megagame.systems.fan_council.operations import opening
from megagame.systems.fan_council.orders import science
from megagame.systems.fan_council.play.world import World, audience_of

HOUR_MS = 3600_000
LONGEST_REPORT = 200_000
# Drafts aren't among these, so a latecomer's don't make it start again.
READ = (
    *(Balance, Clock, Team, models.Campaign, Faction, models.Hex, models.Element, models.Unit),
    *(models.Character, models.Project, models.Pact, Month, Submission, Operation),
)


def silent(scene: Scene) -> QuerySet[Seat]:
    """The players whose factions have submitted nothing this turn."""
    sent = Submission.objects.filter(game=scene.game, month__turn=scene.clock.turn)
    return Seat.objects.filter(game=scene.game, role=terms.PLAYER).exclude(
        team__in=sent.values("faction__team")
    )


def timers(scene: Scene) -> Iterator[Due]:
    """Orders are processed after their deadline, and a reminder goes before it."""
    if not scene.clock.running or (month := steps.month_of(scene)) is None:
        return
    if month.stage == Month.Stage.ORDERS:
        hours, ends_at = scene.setting(terms.REMINDER_HOURS), scene.clock.ends_at
        if hours and ends_at and not month.reminded:
            yield Due(ends_at - hours * HOUR_MS, remind.name)
    elif not month.held and steps.has_work(scene, month):
        yield Due(scene.now, process.name)


def hold_after_an_undo(act: Act) -> None:
    if (month := steps.month_of(act)) and steps.has_work(act, month):
        month.correct(held=True)


@command("campaign.remind", who=deadlines_only, final="A reminder can't be called back.")
def remind(act: Act) -> str:
    """Remind those who have yet to submit."""
    Month.objects.filter(game=act.game, turn=act.clock.turn).update(reminded=True)
    seats, deadline = list(silent(act)), calendar.deadline(act)
    assert deadline
    said = f"Orders for turn {act.clock.turn} are due by {calendar.said(deadline)}."
    notices.notify(act, seats, said, "orders")
    notices.mail(act, seats, said)
    return f"Reminded {count(len(seats), 'player')} of the deadline."


@Slow(processing.process, READ)
@command("campaign.process", who=deadlines_only)
def process(act: Act) -> str:
    """Process the orders that are waiting."""
    world = steps.process(act)
    done = count(sum(map(len, world.orders.values())), "order")
    return f"Processed {done}, and drew up {count(len(world.reports), 'report')}."


@command("campaign.go_ahead")
def go_ahead(act: Act) -> str:
    """Have the orders processed again, after an undo."""
    if (month := steps.month_of(act)) is None or not (month.held and steps.has_work(act, month)):
        raise Refused("No orders are being held.")
    month.change(held=False)
    return "Had the orders processed."


def _deliver(act: Act, faction: Faction, text: str) -> None:
    """In its report, if that has yet to go, so that nothing shows which matters the GMs had."""
    unsent = Report.objects.filter(faction=faction, released=False).first()
    if unsent:
        heading, line = "# From the GMs\n", " ".join(text.split())
        rest = unsent.text.removeprefix(heading)
        unsent.change(text=f"{heading}- {line}\n{rest}", revision=unsent.revision + 1)
    else:
        notices.notify(act, audience_of(faction), f"From the GMs: {text}")


@command(
    "campaign.settle",
    matter=Current(lambda act: Matter.objects.all(), settled=False),
    text=Text(2000, optional=True),
    for_other=Text(2000, optional=True),
    grant=Flag(default=False),
)
def settle(act: Act, matter: Matter, text: str, for_other: str, grant: bool) -> str:
    """Settle a matter, with what its faction is told and what the other one is."""
    if matter.settled:
        raise Refused("That has just been settled.")
    if grant and (code := matter.prize.get("world")):
        world = World(act)
        science.colonise(world, world.factions[matter.faction_id], world.hex(code))
        found = (line for lines in world.lines.pop(matter.faction_id).values() for line in lines)
        text = " ".join([*found, text])
        world.write(act)
    for faction, said in ((matter.faction, text), (matter.other, for_other)):
        if faction and said:
            _deliver(act, faction, said)
    matter.change(settled=True)
    return f"Settled {matter}. {text}".strip()


@command(
    "campaign.edit_report",
    report=Current(lambda act: Report.objects.all(), released=False),
    text=Text(LONGEST_REPORT),
    revision=Shown(default=None),
)
def edit_report(act: Act, report: Report, text: str, revision: int | None) -> str:
    """Rewrite a report that hasn't been released."""
    if report.released:
        raise Refused("That report has been released. Send its faction a message instead.")
    if revision not in (None, report.revision):
        raise Refused(
            "That report has been changed since you opened it. Copy your words, and open it again."
        )
    report.change(text="\n".join(text.splitlines()), revision=report.revision + 1)
    return f"Edited the report of {report}."


@command("campaign.release", anyway=Flag(default=False))
def release(act: Act, anyway: bool) -> str:
    """Release every report that is waiting. With `anyway`, even while matters are open."""
    if not Report.objects.filter(game=act.game, released=False).exists():
        raise Refused("No reports are waiting.")
    if not anyway and (waiting := Matter.objects.filter(game=act.game, settled=False).count()):
        raise Refused(f"The queue still has {count(waiting, 'matter')}.")
    sending = reports.release(act)
    readers = Seat.objects.filter(team__in=[it.faction.team_id for it in sending])
    notices.mail(act, readers, "Your report is ready.")
    opening.unseal(act)
    return f"Released {count(len(sending), 'report')}."
