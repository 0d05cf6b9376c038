"""A game's pack as a whole: exporting it, cloning it and keeping it in the library."""

import io
from collections.abc import Sequence

from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from megagame.core.access import organisers, passes
from megagame.core.kit.registry import system_for, system_named
from megagame.core.models import Entry, Game
from megagame.core.packs import games, library, sources
from megagame.core.web import once
from megagame.core.web.organising import organiser_of
from megagame.decks import blank, export
from megagame.decks.models import Picture
from megagame.decks.sheet import BadPack, Base, Problem, fingerprint


def game_of(request: HttpRequest, game_id: str) -> Game:
    return get_object_or_404(organisers.games_of(organiser_of(request)), pk=game_id)


def name_in(request: HttpRequest) -> str:
    return request.POST.get("name", "").replace("\0", "").strip()[:80]


def back_to(game: Game, entry: Entry | None, sheet: str = "") -> HttpResponse:
    """The game's page or a sheet's, which will say what this entry did."""
    page = reverse("rows", args=[game.pk, sheet]) if sheet else reverse("game", args=[game.pk])
    return redirect(f"{page}?done={entry.number if entry else 0}")


def what_was_done(request: HttpRequest, game: Game) -> str:
    if not (number := request.GET.get("done", "")[:9]).isdecimal():
        return ""
    if not int(number):
        return "Nothing needed changing."
    entry = Entry.objects.filter(game=game, number=number).first()
    return entry.summary if entry and not entry.undone else ""


def show(
    request: HttpRequest, game: Game, problems: Sequence[Problem] = (), refusal: str = ""
) -> HttpResponse:
    rows, system = sources.of(game), system_for(game)
    context = {
        "game": game,
        "name": name_in(request) or game.name,
        "sheets": [(each, len(rows.get(each.name, ()))) for each in system.sheets],
        "as_played": bool(system.as_played),
        "library": library.of(organiser_of(request)).only("name"),
        "ticket": organisers.ticket(),
        "once": once.token(),
        "done": what_was_done(request, game),
        "problems": problems,
        "refusal": refusal,
    }
    return render(
        request, "core/pages/game.html", context, status=409 if problems or refusal else 200
    )


@login_required
@require_safe
def page(request: HttpRequest, game_id: str) -> HttpResponse:
    return show(request, game_of(request, game_id))


@login_required
@require_POST
def clone(request: HttpRequest, game_id: str) -> HttpResponse:
    """The same pack, with its corrections: a new game, or a copy for the library."""
    game = game_of(request, game_id)
    name, rows = name_in(request) or game.name, sources.of(game)
    if "keep" in request.POST:
        return keep(request, name, rows, back=reverse("game", args=[game.pk]))
    try:
        made = once.make_game(request, game.system, name, sources.afresh(game.system, rows))
    except BadPack as bad:
        return show(request, game, bad.problems)
    return redirect("game", made.pk)


def keep(request: HttpRequest, name: str, rows: Base, back: str) -> HttpResponse:
    """Where the name is taken it asks, and the same form is sent again with the answer."""
    organiser = organiser_of(request)
    old = library.in_the_way(name, rows, organiser)
    replace = old is not None and request.POST.get("replace") == fingerprint(old.sheets)
    if old and not replace and "both" not in request.POST:
        context = {
            "old": old,
            "back": back,
            "seen": fingerprint(old.sheets),
            "sent": {
                each: request.POST[each] for each in ("name", "do", "keep") if each in request.POST
            },
        }
        return render(request, "core/pages/name_taken.html", context, status=409)
    library.keep(name, rows, organiser, replace)
    return redirect("organiser")


def _download(name: str, system: str, rows: Base) -> HttpResponseBase:
    return _file(name, *export.export(system_named(system).sheets, rows))


def _file(name: str, suffix: str, data: bytes) -> HttpResponseBase:
    return FileResponse(
        io.BytesIO(data), as_attachment=True, filename=f"{slugify(name) or 'pack'}.{suffix}"
    )


@login_required
@require_safe
def download(request: HttpRequest, game_id: str) -> HttpResponseBase:
    game = game_of(request, game_id)
    return _file(game.name, *sources.exported(game))


@login_required
@require_safe
def template(request: HttpRequest, system: str, which: str) -> HttpResponseBase:
    if system not in games.demos() or which not in ("blank", "demo"):
        raise Http404
    name, folder = f"{system} {which}", games.demo_pack(system)
    demo = games.read(system := games.demos()[system][0], folder).cells
    if which == "demo":
        return _download(name, system, demo)
    return _file(name, "xlsx", blank.workbook(system_named(system).sheets, demo))


def _is_on_the_projector(game_id: str, picture_id: str) -> bool:
    game = Game.objects.filter(pk=game_id).first() if game_id.isalnum() else None
    return game is not None and picture_id in system_for(game).public_pictures


@require_safe
def picture(request: HttpRequest, name: str) -> HttpResponse:
    if not (
        request.user.is_authenticated
        or passes.held(request.session)
        or passes.by_header(request.headers.get("Authorization", ""))
        or _is_on_the_projector(request.GET.get("game", ""), f"{name}.webp")
    ):
        raise Http404
    found = get_object_or_404(Picture, pk=f"{name}.webp")
    return HttpResponse(
        found.webp, "image/webp", headers={"Cache-Control": "private, max-age=86400"}
    )
