"""Backups and the ledger, to take away; and restoring."""

import io
from zipfile import ZipFile

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from megagame.core.journal import backups
from megagame.core.kit.registry import system_for
from megagame.core.kit.scene import Scene
from megagame.core.models import Line, Seat
from megagame.core.web import organising
from megagame.core.web.downloads import spreadsheet, takes_any_file
from megagame.core.web.joining import front_door
from megagame.core.web.pages import seated

# Not even at the end, which can be undone.
HOLDS_SECRETS = "A backup holds everyone’s secrets, so the host can’t download one."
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


@seated
def backup(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    if not seat.is_control:
        raise PermissionDenied
    if system_for(seat.game).host_plays:
        return front_door(request, HOLDS_SECRETS, 403)
    backups.write(file := io.BytesIO(), [seat.game])
    file.seek(0)
    name = f"{slugify(seat.game.name) or 'game'}-{backups.name_of(seat.game)}"
    if takes_any_file(request):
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
    return spreadsheet(request, seat, "ledger", {"ledger": (LEDGER, rows)})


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
