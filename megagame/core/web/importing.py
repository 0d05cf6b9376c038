"""Uploading a deck or a pack, previewing it, and importing it."""

from dataclasses import asdict
from pathlib import PurePath
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from megagame.core.access import organisers
from megagame.core.kit.system import all_systems, system_for, system_named
from megagame.core.models import Game, Upload
from megagame.core.packs import correcting, games, library, sources, uploads
from megagame.core.web import once, workshop
from megagame.core.web.organising import organiser_of, take_control
from megagame.decks import files
from megagame.decks.files import Papers
from megagame.decks.pack import CheckedPack, Choices
from megagame.decks.reader import SKIP, Reading, known_headings
from megagame.decks.sheet import BadPack, Problem, Row, Sheet, fingerprint

PER_PAGE, MOST_PROBLEMS = 120, 200
OUTDATED = "Nothing was imported: this would no longer do what you were shown. Look again."


def _game(request: HttpRequest) -> Game | None:
    theirs, pk = organisers.games_of(organiser_of(request)), request.POST.get("game", "")
    return get_object_or_404(theirs, pk=pk.replace("\0", "")) if pk else None


def _preview_of(request: HttpRequest, name: str, papers: Papers, system: str) -> HttpResponse:
    game = _game(request)
    system = game.system if game else system
    kept = uploads.stash(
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
    return Choices(sheets, columns, "replace" in form, overrule="overrule" in form)


def _pack(upload: Upload) -> CheckedPack:
    papers, choices = uploads.unstash(upload)
    if upload.game:
        return sources.for_game(upload.game, papers, choices)
    pack = games.read(upload.system, papers, choices)
    return games.over_the_demo(upload.system, papers, choices) if pack.missing() else pack


def _problems(upload: Upload, pack: CheckedPack) -> list[Problem]:
    if upload.game:
        return correcting.problems(upload.game, pack)
    return games.try_out(upload.system, pack)


def _effect(pack: CheckedPack) -> str:
    """Stands for all that importing it would do. The pack must have been tried out."""
    rows = (row for sheet in pack.sheets for row in pack[sheet] if row.was != row.cells)
    changed = [(row.was, row.cells) for row in rows]
    return fingerprint([changed, list(pack.removed.values()), pack.later])


def _import(request: HttpRequest, upload: Upload, pack: CheckedPack) -> HttpResponse:
    if upload.game:
        entry = correcting.correct(upload.game, upload, pack, once.key(request))
        return workshop.back_to(upload.game, entry)
    name = workshop.name_in(request)
    game = once.make_game(request, upload.system, name, pack)
    upload.delete()
    return take_control(request, game)


def _keep(request: HttpRequest, upload: Upload) -> HttpResponse:
    pack = games.read(upload.system, *uploads.unstash(upload))
    pack.check()
    name = workshop.name_in(request) or upload.name
    return workshop.keep(request, name, pack.cells, back=request.path)


@login_required
def preview(request: HttpRequest, upload_id: str) -> HttpResponse:
    doing = request.POST.get("do")
    upload = Upload.objects.filter(pk=upload_id, organiser=organiser_of(request)).first()
    if not (upload and upload.game) and doing and (game := once.game_made(request)):
        return take_control(request, game)
    if upload is None:
        return render(request, "core/pages/upload_gone.html", status=404)
    if request.method == "POST" and not doing:
        choices = _choices(request.POST, uploads.unstash(upload)[0])
        Upload.objects.filter(pk=upload.pk).update(choices=asdict(choices))
        return redirect("preview", upload.pk)

    pack = _pack(upload)
    if upload.game and doing and (entry := correcting.done(upload.game, once.key(request))):
        return workshop.back_to(upload.game, entry)
    changes = [_changes(pack, sheet) for sheet in pack.sheets]
    problems, refusal = _problems(upload, pack), ""
    try:
        if doing == "keep":
            return _keep(request, upload)
        if doing and request.POST.get("seen", _effect(pack)) != _effect(pack):
            refusal = OUTDATED
        elif doing and not problems:
            # Trying a pack out uses it up.
            return _import(request, upload, pack if upload.game else _pack(upload))
    except BadPack as bad:
        refusal = str(bad)
    system = system_for(upload.game) if upload.game else system_named(upload.system)
    context = {
        "styles": system.styles,
        "upload": upload,
        "pack": pack,
        "name": workshop.name_in(request) or upload.name,
        "seen": _effect(pack),
        "once": once.token(),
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
        status=409 if doing else 200,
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


def _changes(pack: CheckedPack, sheet: Sheet) -> dict[str, Any]:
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


def _cards(request: HttpRequest, pack: CheckedPack) -> dict[str, Any]:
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
