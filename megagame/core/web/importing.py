"""Uploading a deck or a pack, previewing it, and importing it."""

from dataclasses import asdict
from pathlib import PurePath
from typing import Any
from uuid import uuid4

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from megagame.core import engine, games, library, organisers, sources
from megagame.core.errors import Refused
from megagame.core.models import Game, Upload
from megagame.core.system import all_systems
from megagame.core.web.organising import control_seat, organiser_of, take_control
from megagame.decks import files
from megagame.decks.files import Papers
from megagame.decks.pack import Choices, Pack
from megagame.decks.reader import SKIP, Reading, known_headings
from megagame.decks.sheet import BadPack, Problem, Row, Sheet

PER_PAGE, MOST_PROBLEMS = 120, 200


def _game(request: HttpRequest) -> Game | None:
    theirs, pk = organisers.games_of(organiser_of(request)), request.POST.get("game", "")
    return get_object_or_404(theirs, pk=pk.replace("\0", "")) if pk else None


def _preview_of(request: HttpRequest, name: str, papers: Papers, system: str) -> HttpResponse:
    game = _game(request)
    system = game.system if game else system
    kept = sources.stash(
        name,
        papers,
        organiser_of(request),
        game=game,
        system=system if system in all_systems() else games.DEFAULT_SYSTEM,
    )
    return redirect("preview", kept.pk)


@login_required
@require_POST
def upload(request: HttpRequest, ticket: str) -> HttpResponse:
    sent = [*request.FILES.getlist("files"), *request.FILES.getlist("folder")]
    columns = known_headings([sheet for each in all_systems().values() for sheet in each.sheets])
    papers = files.open_files(
        ((each.name or "", each) for each in sent), columns, alone=len(sent) == 1
    )
    return _preview_of(
        request,
        PurePath(sent[0].name or "").stem if len(sent) == 1 else "My pack",
        papers,
        request.POST.get("system", ""),
    )


@login_required
@require_POST
def from_library(request: HttpRequest, pack_id: str) -> HttpResponse:
    pack = get_object_or_404(library.of(organiser_of(request)), pk=pack_id)
    try:
        return _preview_of(request, pack.name, library.papers_of(pack), library.system_of(pack))
    except BadPack as bad:
        return _preview_of(request, pack.name, Papers(problems=bad.problems), "")


def _choices(form: QueryDict, papers: Papers) -> Choices:
    """Fields are named for a table's place: `sheet-0`, and `column-0-HEADING`."""
    sheets, columns = {}, {}
    for place, table in enumerate(papers.tables):
        sheets[table.file] = str(form.get(f"sheet-{place}", ""))
        prefix = f"column-{place}-"
        columns[table.file] = {
            name.removeprefix(prefix): str(form[name]) for name in form if name.startswith(prefix)
        }
    return Choices(sheets, columns, "replace" in form)


def _pack(upload: Upload) -> Pack:
    papers, choices = sources.unstash(upload)
    if upload.game:
        return sources.for_game(upload.game, papers, choices)
    pack = games.read(upload.system, papers, choices)
    return games.over_the_demo(upload.system, papers, choices) if pack.missing() else pack


def _commit(request: HttpRequest, upload: Upload) -> HttpResponse:
    organiser, name = (
        organiser_of(request),
        request.POST.get("name", "").replace("\0", "").strip()[:80],
    )
    if request.POST["do"] == "keep":
        pack = games.read(upload.system, *sources.unstash(upload))
        pack.check()
        library.keep(name or upload.name, pack.cells, organiser)
        return redirect("organiser")
    if upload.game is None:
        game = games.create(upload.system, name=name, pack=_pack(upload), organiser=organiser)
        upload.delete()
        return take_control(request, game)
    pack = _pack(upload)
    pack.check()
    if pack.changes_anything:
        engine.give(control_seat(upload.game), "pack.import", {"upload": upload.pk}, uuid4().hex)
    return redirect("game", upload.game.pk)


@login_required
def preview(request: HttpRequest, upload_id: str) -> HttpResponse:
    upload = get_object_or_404(Upload, pk=upload_id, organiser=organiser_of(request))
    refusal = ""
    if request.method == "POST" and "do" not in request.POST:
        upload.choices = asdict(_choices(request.POST, sources.unstash(upload)[0]))
        upload.save()
        return redirect("preview", upload.pk)
    if request.method == "POST":
        try:
            return _commit(request, upload)
        except (BadPack, Refused) as error:
            refusal = str(error)

    pack = _pack(upload)
    changes = [_changes(pack, sheet) for sheet in pack.sheets]
    problems = games.try_out(upload.system, pack, upload.game)
    context = {
        "upload": upload,
        "pack": pack,
        "over_demo": pack.base and not upload.game,
        "refusal": "" if problems else refusal,
        "problems": _in_order(problems)[:MOST_PROBLEMS],
        "problem_count": len(problems),
        "readings": [_reading(each) for each in pack.readings],
        "unsettled": any(each.sheet is None or each.strangers for each in pack.readings),
        "changes": [each for each in changes if each["given"] or each["changed"]],
        "ticket": organisers.ticket(),
        "SKIP": SKIP,
    }
    return render(
        request,
        "core/pages/preview.html",
        context | _cards(request, pack),
        status=409 if refusal else 200,
    )


def _in_order(problems: list[Problem]) -> list[Problem]:
    files_seen = {
        file: place for place, file in enumerate(dict.fromkeys(each.file for each in problems))
    }
    return sorted(problems, key=lambda each: (files_seen[each.file], each.row))


def _reading(reading: Reading) -> dict[str, Any]:
    skipped = reading.sheet is None and reading.legible
    return {
        "file": reading.table.file,
        "sheet": reading.sheet,
        "skipped": skipped,
        "strangers": reading.strangers,
    }


def _changes(pack: Pack, sheet: Sheet) -> dict[str, Any]:
    def differences(row: Row) -> list[tuple[str, object, object]]:
        was = row.was or {}
        return [(c, was.get(c, ""), row.cells.get(c, "")) for c in sheet.columns if row.moved(c)]

    rows = pack[sheet]
    return {
        "label": sheet.label,
        "given": len(pack.given.get(sheet, ())),
        "added": [sheet.title_of(row) for row in rows if row.was is None],
        "changed": [
            (sheet.title_of(row), differences(row))
            for row in rows
            if row.was not in (None, row.cells)
        ],
        "removed": [sheet.title_of(cells) for cells in pack.removed[sheet]],
        "kept": 0 if pack.choices.replace else len(pack.left_out[sheet]),
    }


def _cards(request: HttpRequest, pack: Pack) -> dict[str, Any]:
    cards: list[dict[str, Any]] = [
        {"sheet": sheet, "row": row, "card": sheet.face(row)}
        for sheet, rows in pack.given.items()
        if sheet.face
        for row in rows
    ]
    manual = [each for each in cards if not each["card"].get("automatic", True)]
    shown = manual if "manual" in request.GET else cards
    page = Paginator(shown, PER_PAGE).get_page(request.GET.get("page"))
    return {
        "page": page,
        "cards": len(cards),
        "manual": len(manual),
        "only_manual": shown is manual,
    }
