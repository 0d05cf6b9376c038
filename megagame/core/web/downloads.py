"""Spreadsheets for a seat to take away."""

import csv
import io

from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.http.request import split_domain_port
from django.utils.text import slugify

from megagame.core.access import hall
from megagame.core.live.lookups import look_up
from megagame.core.models import Seat
from megagame.core.web.pages import seated
from megagame.decks import export

FORMULAS = ("=", "+", "-", "@")


def takes_any_file(request: HttpRequest) -> bool:
    """Over plain HTTP, except at localhost, Chrome blocks a zip or a workbook but not text."""
    by_browser = request.headers.get("User-Agent", "").startswith("Mozilla/")
    host = split_domain_port(request.get_host())[0]
    return not by_browser or request.is_secure() or hall.is_only_here(host)


def _as_csv(tabs: export.Tabs) -> bytes:
    writer = csv.writer(text := io.StringIO())
    for name, (columns, rows) in tabs.items():
        if len(tabs) > 1:
            writer.writerows([[], [name]])
        writer.writerow(columns)
        for row in rows:
            # Or a spreadsheet would take a player's words for a formula.
            writer.writerow(
                f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULAS) else cell
                for cell in map(row.get, columns)
            )
    # Without its mark, Excel doesn't read UTF-8.
    return text.getvalue().encode("utf-8-sig")


def spreadsheet(request: HttpRequest, seat: Seat, name: str, tabs: export.Tabs) -> FileResponse:
    suffix, data = (
        ("xlsx", export.tabs(tabs)) if takes_any_file(request) else ("csv", _as_csv(tabs))
    )
    name = f"{slugify(seat.game.name) or 'game'}-{name}.{suffix}"
    return FileResponse(io.BytesIO(data), as_attachment=True, filename=name)


@seated
def download(request: HttpRequest, seat: Seat, name: str) -> HttpResponseBase:
    """A lookup whose data has `tabs`: by name, each one's columns and rows."""
    if (found := look_up(seat, name, request.GET)) is None or "tabs" not in found[1]:
        raise Http404
    return spreadsheet(request, seat, slugify(name.replace("_", " ")), found[1]["tabs"])
