"""Reports, as factions and GMs read them."""

from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.paging import paged
from megagame.core.kit.panel import Data, Look, panel
from megagame.systems.fan_council.models import Report
from megagame.systems.fan_council.month import reports
from megagame.systems.fan_council.panels import reading
from megagame.systems.fan_council.terms import PLAYERS

LATEST_REPORTS = 6


def _released(look: Look, size: int) -> Data:
    if (faction := reading.asked_about(look)) is None:
        return {}
    look.follow(Report, faction.pk)
    rows, pages = paged(
        look, Report.objects.filter(faction=faction, released=True).values("id", "title"), size
    )
    return {"reports": rows, "pages": pages}


@panel("fan_council/reports", PLAYERS, Per.TEAM)
def latest_reports(look: Look) -> Data:
    return _released(look, LATEST_REPORTS)


@panel("fan_council/old_reports", EVERYONE, Per.TEAM)
def old_reports(look: Look) -> Data:
    return _released(look, 3000)


@panel("fan_council/report", EVERYONE, Per.TEAM)
def report(look: Look) -> Data:
    readable = Report.objects.filter(game=look.game, pk=look.query.get("report"))
    if not look.viewer.is_control:
        readable = readable.filter(faction=reading.own(look), released=True)
    if (found := readable.first()) is None:
        return {}
    data: Data = {
        "id": found.pk,
        "title": found.title,
        "faction": reading.factions(look)[found.faction_id].name,
    }
    data |= {"sections": reports.sections(found.text)}
    if look.viewer.is_control:
        data |= {"notes": found.notes.splitlines(), "editable": not found.released}
        data |= {"text": found.text, "revision": found.revision}
    return data
