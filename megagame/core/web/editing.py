"""A game's own pack: editing it row by row, exporting it and cloning it."""

import io
from typing import Any
from uuid import uuid4

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from megagame.core import engine, games, library, organisers, passes, sources
from megagame.core.errors import Refused
from megagame.core.models import Game
from megagame.core.system import all_systems, system_named
from megagame.core.web.organising import control_seat, organiser_of
from megagame.decks import export
from megagame.decks.cells import OneOf, Prose
from megagame.decks.files import Papers
from megagame.decks.models import Picture
from megagame.decks.pack import Base, Choices
from megagame.decks.sheet import BadPack, Problem, Sheet


def _game(request: HttpRequest, game_id: str) -> Game:
    return get_object_or_404(organisers.games_of(organiser_of(request)), pk=game_id)


def _sheet(game: Game, name: str) -> Sheet:
    if sheet := next(
        (each for each in system_named(game.system).sheets if each.name == name), None
    ):
        return sheet
    raise Http404


def _workshop(request: HttpRequest, game: Game, problems: list[Problem]) -> HttpResponse:
    rows = sources.of(game)
    context = {
        "game": game,
        "sheets": [
            (each, len(rows.get(each.name, ()))) for each in system_named(game.system).sheets
        ],
        "library": library.of(organiser_of(request)).only("name"),
        "ticket": organisers.ticket(),
        "problems": problems,
    }
    return render(request, "core/pages/game.html", context, status=409 if problems else 200)


@login_required
@require_safe
def workshop(request: HttpRequest, game_id: str) -> HttpResponse:
    return _workshop(request, _game(request, game_id), [])


@login_required
@require_POST
def clone(request: HttpRequest, game_id: str) -> HttpResponse:
    """The same pack, with its corrections: a new game, or a copy for the library."""
    game, organiser = _game(request, game_id), organiser_of(request)
    name = request.POST.get("name", "").replace("\0", "").strip()[:80] or game.name
    if "keep" in request.POST:
        library.keep(name, sources.of(game), organiser)
        return redirect("organiser")
    try:
        pack = games.read(game.system, sources.as_papers(game.name, sources.of(game)))
        return redirect(
            "game", games.create(game.system, name=name, pack=pack, organiser=organiser).pk
        )
    except BadPack as bad:
        return _workshop(request, game, bad.problems)


def _download(name: str, system: str, rows: Base) -> HttpResponseBase:
    suffix, data = export.export(system_named(system).sheets, rows)
    return FileResponse(
        io.BytesIO(data), as_attachment=True, filename=f"{slugify(name) or 'pack'}.{suffix}"
    )


@login_required
@require_safe
def download(request: HttpRequest, game_id: str) -> HttpResponseBase:
    game = _game(request, game_id)
    return _download(game.name, game.system, sources.of(game))


@login_required
@require_safe
def template(request: HttpRequest, system: str, which: str) -> HttpResponseBase:
    if system not in all_systems() or which not in ("blank", "demo"):
        raise Http404
    return _download(
        f"{system} {which}", system, games.read(system).cells if which == "demo" else {}
    )


@login_required
@require_safe
def rows(request: HttpRequest, game_id: str, sheet_name: str) -> HttpResponse:
    game = _game(request, game_id)
    sheet, words = _sheet(game, sheet_name), request.GET.get("q", "")[:80]
    found = [
        {
            "number": number,
            "title": sheet.title_of(cells),
            "rest": [v for c, v in cells.items() if c not in sheet.named_by],
        }
        for number, cells in enumerate(sources.of(game).get(sheet.name, ()), 2)
        if words.casefold() in " ".join(map(str, cells.values())).casefold()
    ]
    page = Paginator(found, 100).get_page(request.GET.get("page"))
    return render(
        request, "core/pages/rows.html", {"game": game, "sheet": sheet, "page": page, "q": words}
    )


def _save(request: HttpRequest, game: Game, papers: Papers, choices: Choices) -> list[Problem]:
    pack = sources.for_game(game, papers, choices)
    if problems := games.try_out(game.system, pack, game):
        return problems
    if pack.changes_anything:
        upload = sources.stash("An edit", papers, choices=choices, game=game, system=game.system)
        try:
            engine.give(control_seat(game), "pack.import", {"upload": upload.pk}, uuid4().hex)
        except Refused as refusal:
            return [Problem(game.name, 0, "", str(refusal))]
        finally:
            upload.delete()
    return []


@login_required
def row(request: HttpRequest, game_id: str, sheet_name: str, number: int = 0) -> HttpResponse:
    game = _game(request, game_id)
    sheet = _sheet(game, sheet_name)
    listed = sources.of(game).get(sheet.name, [])
    if number and not 2 <= number < len(listed) + 2:
        raise Http404
    stored = listed[number - 2] if number else {}
    cells: dict[str, Any] = {name: stored.get(name, "") for name in sheet.columns}
    seen = sources.fingerprint(stored)

    problems: list[Problem] = []
    if request.method == "POST":
        cells |= {
            name: request.POST.get(name, "")
            for name in sheet.columns
            if not (stored and name == sheet.key)
        }
        key = sheet.key_of(cells)
        if request.POST.get("seen") != seen:
            problems = [
                Problem(
                    sheet.label,
                    0,
                    "",
                    "Someone changed this while you had it open. Save again to overwrite that.",
                )
            ]
        elif "remove" in request.POST:
            problems = _save(
                request, game, Papers(), Choices(remove={sheet.name: [key or str(number)]})
            )
        elif (
            sheet.key
            and not stored
            and key.strip().casefold() in (sheet.key_of(each).casefold() for each in listed)
        ):
            problems = [Problem(sheet.label, 0, sheet.key, f"There is already a “{key}”.")]
        else:
            others = [] if sheet.key else [each for each in listed if each is not stored]
            edited = (
                [*others[: number - 2], cells, *others[number - 2 :]]
                if number
                else [*others, cells]
            )
            problems = _save(
                request,
                game,
                sources.as_papers("This form", {sheet.name: edited}),
                Choices({"": sheet.name}),
            )
        if not problems:
            return redirect("rows", game.pk, sheet.name)

    ours = {
        each.column: each.message
        for each in problems
        if each.file.startswith(("This form", sheet.label)) and each.column in cells
    }
    fields = [
        {
            "name": name,
            "label": name.replace("_", " ").capitalize(),
            "value": cells[name],
            "fixed": bool(stored) and name == sheet.key,
            "options": field.options if isinstance(field, OneOf) else None,
            "long": isinstance(field, Prose) or getattr(field, "is_rules_text", False),
            "error": ours.get(name),
        }
        for name, field in sheet.columns.items()
    ]
    context = {
        "game": game,
        "sheet": sheet,
        "fields": fields,
        "title": sheet.title_of(stored),
        "seen": seen,
    }
    context["problems"] = [each for each in problems if ours.get(each.column) != each.message]
    context["card"] = sheet.face(sources.cleaned(sheet, stored)) if stored and sheet.face else None
    return render(request, "core/pages/row.html", context, status=400 if problems else 200)


@require_safe
def picture(request: HttpRequest, name: str) -> HttpResponse:
    if not (
        request.user.is_authenticated
        or passes.held(request.session)
        or passes.by_header(request.headers.get("Authorization", ""))
    ):
        raise Http404
    found = get_object_or_404(Picture, pk=f"{name}.webp")
    return HttpResponse(
        found.webp, "image/webp", headers={"Cache-Control": "private, max-age=86400"}
    )
