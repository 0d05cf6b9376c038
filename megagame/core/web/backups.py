"""Backups and the ledger, to take away; and restoring."""

import csv
import io
from zipfile import ZipFile

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port
from django.shortcuts import redirect
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from megagame.core.access import hall
from megagame.core.journal import backups
from megagame.core.kit.scene import Scene
from megagame.core.models import Line, Seat
from megagame.core.web import organising
from megagame.core.web.pages import seated
from megagame.decks import export

LEDGER = [
    "entry",
    "turn",
    "phase",
    "by",
    "holder",
    "tracker",
    "before",
    "change",
    "after",
    "reason",
    "undone",
]
FORMULAS = ("=", "+", "-", "@")


def _takes_any_file(request: HttpRequest) -> bool:
    """Over plain HTTP, except at localhost, Chrome blocks a zip or a workbook but not text."""
    by_browser = request.headers.get("User-Agent", "").startswith("Mozilla/")
    host = split_domain_port(request.get_host())[0]
    return not by_browser or request.is_secure() or hall.is_only_here(host)


def _as_csv(rows: list[dict[str, object]]) -> bytes:
    writer = csv.writer(text := io.StringIO())
    writer.writerow(LEDGER)
    for row in rows:
        # Or a spreadsheet would take a player's words for a formula.
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULAS) else cell
            for cell in row.values()
        )
    # Without its mark, Excel doesn't read UTF-8.
    return text.getvalue().encode("utf-8-sig")


@seated
def backup(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    if not seat.is_control:
        raise PermissionDenied
    backups.write(file := io.BytesIO(), [seat.game])
    file.seek(0)
    name = f"{slugify(seat.game.name) or 'game'}-{backups.name_of(seat.game)}"
    if _takes_any_file(request):
        return FileResponse(file, as_attachment=True, filename=name)
    unpacked = io.BytesIO(ZipFile(file).read(backups.MEMBER))
    return FileResponse(unpacked, as_attachment=True, filename=f"{name.removesuffix('.zip')}.json")


@seated
def ledger(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    scene = Scene(seat.game)
    if not (seat.is_control or scene.clock.nothing_is_secret):
        raise PermissionDenied
    lines = (
        Line.objects.filter(entry__game=seat.game)
        .order_by("id")
        .values_list(
            "entry__number",
            "entry__turn",
            "entry__phase",
            "entry__seat__name",
            "holder__name",
            "tracker",
            "before",
            "after",
            "reason",
            "working",
            "entry__undone",
        )
    )
    rows = []
    for *first, name, before, after, reason, working, undone in lines:
        figures = map(scene.system.tracker(name).shown, (before, after - before, after))
        cells = [*first, name, *figures, working or reason, "yes" if undone else None]
        rows.append(dict(zip(LEDGER, cells, strict=True)))
    if _takes_any_file(request):
        suffix, data = "xlsx", export.tabs({"ledger": (LEDGER, rows)})
    else:
        suffix, data = "csv", _as_csv(rows)
    name = f"{slugify(seat.game.name) or 'game'}-ledger.{suffix}"
    return FileResponse(io.BytesIO(data), as_attachment=True, filename=name)


@login_required
@require_POST
def restore(request: HttpRequest, ticket: str) -> HttpResponse:
    """Only for whoever runs the server: a backup is trusted as the database is."""
    if not organising.organiser_of(request).is_superuser:
        raise PermissionDenied
    try:
        file = request.FILES.get("backup") or io.BytesIO()
        games = backups.restore(file, "replace" in request.POST)
    except backups.BadBackup as error:
        return organising.show_desk(request, organising.NewGame(), str(error))
    return organising.take_control(request, games[0]) if len(games) == 1 else redirect("organiser")
