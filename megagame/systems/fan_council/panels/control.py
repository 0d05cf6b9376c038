"""The GMs' side of a month: who has submitted, the preview, the queue and the reports."""

from collections import Counter
from collections.abc import Iterator

from megagame.core.kit.audiences import CONTROL, EVERYONE, roles
from megagame.core.kit.models import Entry
from megagame.core.kit.panel import Data, Look, panel
from megagame.core.kit.scene import Scene
from megagame.core.kit.sheets import Names
from megagame.core.kit.system import Concern, Wait
from megagame.core.kit.words import count
from megagame.systems.fan_council import terms
from megagame.systems.fan_council.commands import amending, running
from megagame.systems.fan_council.models import Matter, Month, Order, Report, Submission
from megagame.systems.fan_council.month import processing, reports, steps
from megagame.systems.fan_council.panels import reading
from megagame.systems.fan_council.play.world import World

MOST_MATTERS = 30


@panel("fan_council/processing")
def month_board(look: Look) -> Data:
    look.watch(Submission, Report, Matter)
    month, this = reading.month(look), {"game": look.game, "month__turn": look.clock.turn}
    sent = {it.faction_id: it for it in Submission.objects.filter(**this)}
    sizes = Counter(Order.objects.filter(**this, submitted=True).values_list("faction", flat=True))
    unsent = Report.objects.filter(game=look.game, released=False).order_by("order")
    waiting = list(unsent.values("id", "faction", "title"))
    processed = Entry.objects.filter(
        game=look.game, command=running.process.name, turn=look.clock.turn, undone=False
    )
    has_work = month is not None and steps.has_work(look.scene, month)
    return {
        "turn": look.clock.turn,
        "phase": look.clock.phase,
        "deadline": reading.deadline(look),
        "stage": month and month.stage,
        "has_work": has_work,
        "processed_by": processed.values_list("pk", flat=True).first(),
        "held": has_work and month and month.held,
        "unsent": len(waiting),
        "matters": Matter.objects.filter(game=look.game, settled=False).count(),
        "factions": [
            reading.badge(it)
            | {"sent": pk in sent and Submission.Timing(sent[pk].timing).label, "orders": sizes[pk]}
            | {"reports": [each for each in waiting if each["faction"] == pk]}
            for pk, it in reading.factions(look).items()
        ],
    }


@panel("fan_council/preview")
def preview(look: Look) -> Data:
    """What processing would come to now. The dice will be the same, if the orders are."""
    month = reading.month(look)
    if month is None or (
        month.stage == Month.Stage.PROCESSED and not steps.has_work(look.scene, month)
    ):
        return {}
    world = processing.process(look.scene)
    drawn = {it.faction_id: it for it in world.reports}
    chosen = drawn.get(look.query.get("faction", "")) or next(iter(drawn.values()), None)
    return {
        "factions": [reading.badge(world.factions[pk]) for pk in drawn],
        "chosen": chosen and chosen.faction_id,
        "sections": reports.sections(chosen.text) if chosen else [],
        "notes": chosen.notes.splitlines() if chosen else [],
        "matters": [str(it) for it in world.matters],
        "struck": sum(it.text.count("\n- Not carried out") for it in world.reports),
    }


@panel("fan_council/matters")
def matters(look: Look) -> Data:
    look.watch(Matter)
    known, waiting = reading.factions(look), Matter.objects.filter(game=look.game, settled=False)
    return {
        "count": waiting.count(),
        "matters": [
            {
                "id": it.pk,
                "title": it.title,
                "text": it.text,
                "faction": reading.badge(known[it.faction_id]),
                "other": it.other_id and known[it.other_id].name,
                "prize": it.prize.get("label", ""),
            }
            for it in waiting[:MOST_MATTERS]
        ],
    }


@panel("fan_council/amending")
def amend(look: Look) -> Data:
    if (thing := amending.THINGS.get(name := look.query.get("thing", ""))) is None:
        return {}
    world, code = World(look.scene), look.query.get("code", "")
    if (found := thing.find(world, code) if code else None) is None and code:
        return {}
    cells = thing.cells(world, found) if found else {"faction": look.query.get("of", "")}
    columns = {it: field for it, field in thing.sheet.columns.items() if it not in thing.fixed}
    return {
        "thing": name,
        "code": code,
        "title": str(found or f"A new {name}"),
        "removable": bool(found) and name in ("unit", "character"),
        "cells": [
            {
                "name": column,
                "label": column.replace("_", " ").capitalize(),
                "value": str(cells.get(column, "")),
                "is_list": isinstance(field, Names),
                "options": getattr(field, "options", []),
            }
            for column, field in columns.items()
        ],
    }


@panel("fan_council/standings", EVERYONE)
def standings(look: Look) -> Data:
    held = Counter(owner for _, owner, *_ in reading.public_map(look).values())
    rows = [
        reading.badge(it) | {"hexes": held[it.team.code]}
        for it in reading.factions(look).values()
        if held[it.team.code]
    ]
    return {
        "factions": sorted(rows, key=lambda it: -it["hexes"]),
        "deadline": reading.deadline(look),
    }


def concerns(scene: Scene) -> Iterator[Concern]:
    if scene.clock.phase == terms.ORDERS and (seats := list(running.silent(scene))):
        factions = count(len({it.team_id for it in seats}), "faction")
        yield Concern(
            "orders", f"{factions} yet to submit", seats, "The GMs are waiting for your orders."
        )
    if Report.objects.filter(game=scene.game, released=False).exists():
        said = "Reports are unreleased, so operations can't be opened"
        yield Concern("reports", said, grave=scene.clock.phase == terms.RESOLVING)


def waits(look: Look) -> Iterator[Wait]:
    look.watch(Report, Matter, Submission)
    gms, month = roles(CONTROL), reading.month(look)
    if month and month.held and steps.has_work(look.scene, month):
        yield Wait(
            gms,
            "Orders are being held until you have them processed.",
            "board/panel-processing",
            month.pk,
        )
    if first := Matter.objects.filter(game=look.game, settled=False).first():
        yield Wait(gms, "A matter needs your ruling.", "queue/panel-matters", first.pk)
    elif (
        report := Report.objects.filter(game=look.game, released=False)
        .order_by("faction__team__order", "order")
        .first()
    ):
        yield Wait(gms, "Reports are waiting to be released.", "board/panel-processing", report.pk)
