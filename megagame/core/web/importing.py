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
from megagame.core.kit.registry import all_systems, system_for, system_named
from megagame.core.kit.system import System
from megagame.core.models import Game, Upload
from megagame.core.packs import (
    correcting,
    games,
    large_previews,
    library,
    previews,
    sources,
    uploads,
)
from megagame.core.web import once, workshop
from megagame.core.web.organising import organiser_of, take_control
from megagame.decks import files
from megagame.decks.files import Papers
from megagame.decks.formats import encodings
from megagame.decks.pack import CheckedPack, Choices, unasked
from megagame.decks.reader import SKIP
from megagame.decks.sheet import BadPack

PER_PAGE = 120
OUTDATED = "Nothing was imported: this would no longer do what you were shown. Look again."


def _game(request: HttpRequest) -> Game | None:
    theirs, pk = organisers.games_of(organiser_of(request)), request.POST.get("game", "")
    return get_object_or_404(theirs, pk=pk.replace("\0", "")) if pk else None


def _upload(request: HttpRequest, upload_id: str) -> Upload | None:
    return Upload.objects.filter(
        pk=upload_id.replace("\0", ""), organiser=organiser_of(request)
    ).first()


def _preview_of(request: HttpRequest, name: str, papers: Papers, system: str) -> HttpResponse:
    game, earlier = _game(request), _upload(request, request.POST.get("earlier", ""))
    if system not in all_systems():
        system = games.recognised(papers, earlier.system if earlier else games.DEFAULT_SYSTEM)
    choices = uploads.carried_over(earlier, papers) if earlier and not earlier.made_id else None
    organiser, system = organiser_of(request), game.system if game else system
    return redirect("preview", uploads.stash(name, papers, organiser, choices, game, system).pk)


@login_required
@require_POST
def upload(request: HttpRequest, ticket: str) -> HttpResponse:
    sent = [*request.FILES.getlist("files"), *request.FILES.getlist("folder")]
    named = ((each.name or "", each) for each in sent)
    papers = files.open_files(named, sources.columns(), alone=len(sent) == 1)
    name = PurePath(sent[0].name or "").stem if len(sent) == 1 else "My pack"
    return _preview_of(request, name, papers, request.POST.get("system", ""))


@login_required
@require_POST
def from_library(request: HttpRequest, pack_id: str) -> HttpResponse:
    pack = get_object_or_404(library.of(organiser_of(request)), pk=pack_id)
    try:
        return _preview_of(request, pack.name, library.papers_of(pack), library.system_of(pack))
    except BadPack as bad:
        return _preview_of(request, pack.name, Papers(problems=bad.problems), "")


def _rules_of(upload: Upload) -> System:
    return system_for(upload.game) if upload.game else system_named(upload.system)


def _choose(form: QueryDict, upload: Upload) -> None:
    """Fields are named for a table's place: `sheet-0`, and `column-0-HEADING`."""
    if not upload.game and (system := form.get("system")) in all_systems().keys() - {upload.system}:
        large_previews.forget(upload, system=system, choices=asdict(Choices()))
        return
    sheets, columns = {}, {}
    for place, table in enumerate(uploads.unstash(upload)[0].tables):
        # What was merely left as it stood is worked out afresh for a mended file.
        if (chosen := str(form.get(f"sheet-{place}", ""))) != unasked(
            table, _rules_of(upload).sheets
        ):
            sheets[table.file] = chosen
        prefix = f"column-{place}-"
        columns[table.file] = {
            name.removeprefix(prefix): str(form[name]) for name in form if name.startswith(prefix)
        }
    encoding = str(form["encoding"]) if form.get("encoding") in encodings.OFFERED else ""
    choices = Choices(sheets, columns, "replace" in form, {}, "overrule" in form, encoding)
    large_previews.forget(upload, choices=asdict(choices))


def _import(request: HttpRequest, upload: Upload, pack: CheckedPack) -> HttpResponse:
    if upload.game:
        entry = correcting.correct(upload.game, upload, pack, once.key(request))
        large_previews.forget(upload)
        return workshop.back_to(upload.game, entry)
    # Trying a pack out uses it up.
    game = once.make_game(
        request, upload.system, workshop.name_in(request), previews.pack_of(upload)
    )
    large_previews.forget(upload, made=game, papers="")
    return take_control(request, game)


def _keep(request: HttpRequest, upload: Upload) -> HttpResponse:
    pack = games.read(upload.system, *uploads.unstash(upload))
    pack.check()
    name = workshop.name_in(request) or upload.name
    return workshop.keep(request, name, pack.cells, back=request.path)


def _confirm(request: HttpRequest, upload: Upload) -> HttpResponse:
    pack, refusal = previews.pack_of(upload), OUTDATED
    if upload.game and (entry := correcting.done(upload.game, once.key(request))):
        return workshop.back_to(upload.game, entry)
    try:
        if request.POST["do"] == "keep":
            return _keep(request, upload)
        if not previews.problems_in(upload, pack):
            effect = previews.effect_of(pack)
            if request.POST.get("seen", effect) == effect:
                return _import(request, upload, pack)
    except BadPack as bad:
        refusal = str(bad)
    large_previews.forget(upload)
    upload.preview = ""
    return _show(request, upload, refusal)


@login_required
def preview(request: HttpRequest, upload_id: str) -> HttpResponse:
    doing, upload = request.POST.get("do"), _upload(request, upload_id)
    if not (upload and upload.game) and doing and (game := once.game_made(request)):
        return take_control(request, game)
    if upload is None or upload.made:
        made = upload and upload.made
        return render(
            request, "core/pages/upload_gone.html", {"game": made}, status=200 if made else 404
        )
    if doing:
        return _confirm(request, upload)
    if request.method == "POST":
        _choose(request.POST, upload)
        return redirect("preview", upload.pk)
    return _show(request, upload, OUTDATED if "again" in request.GET else "")


def _show(request: HttpRequest, upload: Upload, refusal: str) -> HttpResponse:
    status, system = 409 if request.method == "POST" else 200, _rules_of(upload)
    found = large_previews.ready(upload) if large_previews.is_large(upload) else previews.of(upload)
    if found is None or found == large_previews.FAILED:
        if found:
            large_previews.forget(upload)
        context = {"upload": upload, "failed": bool(found), "again": bool(refusal)}
        return render(request, "core/pages/previewing.html", context, status=status)
    context = {
        "styles": system.styles,
        "upload": upload,
        "systems": {} if upload.game else all_systems(),
        "rules": system.label,
        "sheets": system.sheets,
        "name": workshop.name_in(request) or upload.name,
        "once": once.token(),
        "refusal": "" if found["problems"] else refusal,
        "ticket": organisers.ticket(),
        "SKIP": SKIP,
    }
    context = found | context | _page_of(request, found["cards"])
    return render(request, "core/pages/preview.html", context, status=status)


def _page_of(request: HttpRequest, cards: list[dict[str, Any]]) -> dict[str, Any]:
    manual = [each for each in cards if not each["card"].get("automatic", True)]
    shown = manual if "manual" in request.GET else cards
    page = Paginator(shown, PER_PAGE).get_page(request.GET.get("page"))
    return {
        "page": page,
        "cards": len(cards),
        "manual": len(manual),
        "only_manual": shown is manual,
    }
