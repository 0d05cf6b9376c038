"""Editing a game's own pack, row by row."""

from collections.abc import Iterable, Sequence
from urllib.parse import urlencode

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from megagame.core.access import organisers
from megagame.core.kit.registry import system_for
from megagame.core.kit.scene import Scene
from megagame.core.models import Clock, Entry, Game
from megagame.core.packs import correcting, sandboxes, sources
from megagame.core.web import once, organising, workshop
from megagame.decks import files, pictures
from megagame.decks.cells import SEPARATOR, Attachments, Image
from megagame.decks.checker import Checker, code_for
from megagame.decks.drafts import FORM, Draft
from megagame.decks.files import Papers
from megagame.decks.sheet import BadPack, Problem, Row, Sheet

# How often a save starts again when another lands while it is being checked.
TRIES = 3
# In a session: the last sandbox that it made.
SANDBOX = "sandbox"


def _sheet(request: HttpRequest, game_id: str, name: str) -> tuple[Game, Sheet]:
    game = workshop.game_of(request, game_id)
    for sheet in system_for(game).sheets:
        if sheet.name == name:
            return game, sheet
    raise Http404


@login_required
@require_safe
def rows(request: HttpRequest, game_id: str, sheet_name: str) -> HttpResponse:
    game, sheet = _sheet(request, game_id, sheet_name)
    return _rows(request, game, sheet)


def _rows(request: HttpRequest, game: Game, sheet: Sheet, gone: bool = False) -> HttpResponse:
    words = request.GET.get("q", "")[:80]
    shown = [c for c in sheet.columns if c not in (*sheet.named_by, *_file_columns(sheet))]
    found = [
        {
            "address": sheet.address_of(cells),
            "title": sheet.title_of(cells),
            "rest": [cells[c] for c in shown if c in cells],
        }
        for cells in sources.of(game, sheet.name).get(sheet.name, ())
        if words.casefold() in " ".join(map(str, cells.values())).casefold()
    ]
    context = {
        "game": game,
        "sheet": sheet,
        "page": Paginator(found, 100).get_page(request.GET.get("page")),
        "q": words,
        "done": workshop.what_was_done(request, game),
        "gone": gone,
    }
    return render(request, "core/pages/rows.html", context, status=404 if gone else 200)


@login_required
def new_row(request: HttpRequest, game_id: str, sheet_name: str, ticket: str = "") -> HttpResponse:
    return _edit(request, *_sheet(request, game_id, sheet_name), address=None)


@login_required
def row(request: HttpRequest, game_id: str, sheet_name: str, ticket: str = "") -> HttpResponse:
    return _edit(request, *_sheet(request, game_id, sheet_name), request.GET.get("row", ""))


def _edit(request: HttpRequest, game: Game, sheet: Sheet, address: str | None) -> HttpResponse:
    if request.method != "POST":
        draft = Draft(sheet, sources.of(game, sheet.name), address)
        return _rows(request, game, sheet, gone=True) if draft.gone else _page(request, game, draft)
    tap, problems = once.key(request), list[Problem]()
    sent, unusable = _with_files(request, sheet)
    for _ in range(TRIES):
        draft = Draft(sheet, sources.of(game), address, sent)
        if unusable:
            return _page(request, game, draft, unusable)
        if "check" in sent or "try" in sent:
            return _try(request, game, draft)
        try:
            entry = correcting.done(game, tap) or _save(game, draft, tap)
            return workshop.back_to(game, entry, sheet.name)
        except BadPack as bad:
            problems = bad.problems
        if sources.of(game) == draft.base:
            break
    return _page(request, game, draft, problems)


def _try(request: HttpRequest, game: Game, draft: Draft) -> HttpResponse:
    """Show how the row reads or, in a sandbox, how it plays. Neither saves it."""
    sheet, sandbox = draft.sheet, system_for(game).sandbox
    cells = {name: cell for name, cell in draft.cells.items() if cell != ""}
    cells.setdefault("code", code_for(sheet.title_of(cells)))
    typed, errors = Checker(sheet).clean(FORM, 0, cells)
    if errors:
        return _page(request, game, draft, [Problem(FORM, 0, *each) for each in errors])
    if "try" not in request.POST or not sandbox or sheet.name not in sandbox.sheets:
        return _page(request, game, draft, typed=typed)
    try:
        made = sandboxes.make(game, sandbox, sheet, cells)
    except BadPack as bad:
        return _page(request, game, draft, bad.problems)
    sandboxes.discard(request.session.get(SANDBOX))
    request.session[SANDBOX] = made.pk
    return organising.take_control(request, made)


def _file_columns(sheet: Sheet) -> dict[str, str]:
    """With what each accepts."""
    images = dict.fromkeys(sheet.columns_of(Image), ",".join(pictures.SUFFIXES))
    return images | dict.fromkeys(sheet.columns_of(Attachments), ".pdf")


def _with_files(request: HttpRequest, sheet: Sheet) -> tuple[dict[str, object], list[Problem]]:
    """A chosen file is kept and named in its cell, so it outlasts a form that is refused."""
    sent, problems = dict[str, object](request.POST.dict()), []
    for column, accepted in _file_columns(sheet).items():
        for file in request.FILES.getlist(f"{column}-files"):
            papers = files.open_files([(file.name or "", file)], (), alone=True)
            kept = [
                it
                for name, it in papers.enclosed.items()
                if name.lower().endswith((*accepted.split(","),))
            ]
            if not kept:
                why = (
                    papers.problems[0].message
                    if papers.problems
                    else f"This takes {accepted} files."
                )
                problems.append(Problem(FORM, 0, column, f"{file.name}: {why}"))
            others = [str(sent.get(column, ""))] if accepted == ".pdf" else []
            sent[column] = (
                SEPARATOR.join(filter(None, others + kept)) if kept else sent.get(column, "")
            )
    return sent, problems


def _save(game: Game, draft: Draft, tap: str) -> Entry | None:
    if (change := draft.change()) is None:
        return None
    rows, choices = change
    papers = sources.as_papers(FORM, rows) if rows else Papers()
    pack = sources.for_game(game, papers, choices, draft.base)
    if problems := correcting.problems(game, pack):
        raise BadPack(problems)
    return correcting.correct(game, papers, pack, tap)


def _page(
    request: HttpRequest,
    game: Game,
    draft: Draft,
    problems: Sequence[Problem] = (),
    typed: Row | None = None,
) -> HttpResponse:
    sheet, stored = draft.sheet, draft.stored
    ours = {
        each.column: each
        for each in problems
        if each.file.startswith(FORM) and each.column in sheet.columns
    }
    started = Scene(game).clock.status != Clock.Status.WAITING
    later = sheet.opening if stored and started else ()
    shown, sandbox = (
        typed or (sources.cleaned(sheet, stored) if stored else None),
        system_for(game).sandbox,
    )
    context = {
        "game": game,
        "sheet": sheet,
        "has_wording": sheet.face is not None and "plays_as" in sheet.columns,
        "checked": typed is not None,
        "sandbox": sandbox and sheet.name in sandbox.sheets,
        "styles": system_for(game).styles,
        "form": _form(draft, ours.values(), later),
        "later": later,
        "started": started,
        "title": sheet.title_of(stored),
        # Until it is saved, a change is still measured from when the form was opened.
        "seen": request.POST.get("seen", "") if typed else draft.seen,
        "once": once.token(),
        "action": _action(game, draft),
        "accepts": _file_columns(sheet).items(),
        "guide": system_for(game).pack_guide,
        "unsaved": bool(problems),
        "problems": [each for each in problems if each not in ours.values()],
        "card": sheet.face(shown) if shown and sheet.face else None,
    }
    return render(request, "core/pages/row.html", context, status=400 if problems else 200)


def _action(game: Game, draft: Draft) -> str:
    page = reverse("row" if draft.stored else "new-row", args=[game.pk, draft.sheet.name])
    query = f"?{urlencode({'row': draft.address})}" if draft.stored else ""
    return f"{page}{organisers.ticket()}/{query}"


def _form(draft: Draft, problems: Iterable[Problem], later: Iterable[str]) -> forms.Form:
    """It is handed its errors, since a row is checked as an import, along with the whole pack."""
    sheet = draft.sheet
    form = sheet.form(initial=draft.cells, use_required_attribute=False)
    if draft.stored and sheet.key:
        form.fields[sheet.key].disabled = True
    for column in later:
        form.fields[column].help_text = "This only counts for the next game: the clock has started."
    for each in problems:
        form.errors[each.column] = form.error_class([each.message])
        form.fields[each.column].widget.attrs["autofocus"] = True
    return form
