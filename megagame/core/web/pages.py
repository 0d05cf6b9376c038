"""A seat's page, and the projector."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from megagame.core.access import devices, passes
from megagame.core.access.sessions import HELD
from megagame.core.kit.audiences import Viewer
from megagame.core.kit.panel import Page
from megagame.core.kit.registry import system_for
from megagame.core.kit.scene import Scene
from megagame.core.live.lookups import look_up
from megagame.core.live.screens import Screen, Sight, projector_of
from megagame.core.models import Game, Pass, Seat
from megagame.core.panels import briefings
from megagame.core.transactions import snapshot
from megagame.core.vitals import vitals
from megagame.core.web.joining import front_door
from megagame.decks.models import Document

FIRST_SIGHT = Sight()
TO_COME = SafeString('<p class="empty">Loading…</p>')
NOT_HELD = "This device doesn't hold that seat. If it was reissued, ask Control for the new badge."
TAKEN_BACK = (
    "Control has removed this seat, or gone back to before it was added. "
    "Leave this page open: if the seat returns, so will you."
)


def held_seat(request: HttpRequest, seat_id: str, for_id: str = "") -> Seat | None:
    """The seat that this device holds or, for Control, one that it has opened."""
    if (pass_ := passes.held_for(request.session, seat_id)) is None:
        return None
    devices.notice(request, pass_)
    return passes.seat_of(pass_, for_id)


def _turn_away(request: HttpRequest, seat_id: str, for_id: str) -> HttpResponse:
    """A pass outlives an undo that takes its seat away, and works again when that is undone."""
    has_pass = Pass.objects.filter(pk__in=request.session.get(HELD, []), seat=seat_id).exists()
    if has_pass and not Seat.objects.filter(pk=for_id or seat_id).exists():
        return front_door(request, TAKEN_BACK, 403, keep_trying=True)
    seat = Seat.objects.filter(pk=seat_id).first()
    if seat and not seat.is_control and system_for(seat.game).host_plays:
        return redirect("table", seat.game_id)
    return front_door(request, NOT_HELD, 403)


def seated(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @require_safe
    @wraps(view)
    def wrapper(
        request: HttpRequest, seat_id: str, for_id: str = "", **kwargs: str
    ) -> HttpResponseBase:
        seat = held_seat(request, seat_id, for_id)
        return view(request, seat, **kwargs) if seat else _turn_away(request, seat_id, for_id)

    return wrapper


def _show(
    request: HttpRequest, scene: Scene, page: Page, viewer: Viewer, **context: Any
) -> HttpResponse:
    sent = Screen(page, viewer, sight=FIRST_SIGHT).slots
    html: dict[str, str] = {each.name: TO_COME for each in page.panels(viewer)}
    html |= {it.name: it.render(scene, viewer, dict(slot.query)) for slot, it in sent.items()}
    tabs = [
        (tab, panels)
        for tab in page.tabs
        if (panels := [(each, html[each.name]) for each in tab.panels if each.name in html])
    ]
    context["empty_tabs"] = [tab.slug for tab, its in tabs[1:] if not any(it for _, it in its)]
    context["banners"] = [
        (each.name, html[each.name]) for each in page.banners if each.name in html
    ]
    context |= {"title": scene.game.name, "now": scene.real_time, "panels": html, "tabs": tabs}
    context |= {"credit": scene.system.credit, "styles": scene.system.styles}
    return render(request, page.template, context)


@seated
@snapshot()
def seat_page(request: HttpRequest, seat: Seat) -> HttpResponse:
    scene = Scene(seat.game)
    me = {
        "id": seat.pk,
        "name": seat.name,
        "colour": seat.colour,
        "role": scene.system.roles[seat.role],
        "purse": seat.purse_id,
        "team": seat.side.name if seat.side else "",
    }
    others = [
        {"id": held.seat_id, "name": held.seat.name, "colour": held.seat.colour}
        | {"game": held.game if held.game_id != seat.game_id else None}
        for held in passes.held(request.session)
        if held.seat_id != seat.pk
    ]
    page = scene.system.page_for(seat.role)
    assert request.resolver_match
    me["held"] = request.resolver_match.kwargs["seat_id"]
    return _show(
        request,
        scene,
        page,
        Viewer.at(seat),
        me=me,
        others=others,
        made=seat.game,
        guide=page.guide,
    )


def _looked_up(request: HttpRequest, seat: Seat, name: str) -> str:
    if (found := look_up(seat, name, request.GET)) is None:
        raise Http404
    panel, data = found
    return panel.draw(data)


@seated
def lookup(request: HttpRequest, seat: Seat, name: str) -> HttpResponse:
    return HttpResponse(_looked_up(request, seat, name))


@seated
def printout(
    request: HttpRequest, seat: Seat, name: str, template: str = "printout"
) -> HttpResponse:
    context = {
        "title": seat.game.name,
        "html": _looked_up(request, seat, name),
        "styles": system_for(seat.game).styles,
    }
    return render(request, f"core/pages/{template}.html", context)


@seated
def attachment(request: HttpRequest, seat: Seat, document_id: str) -> HttpResponse:
    """For those whose briefing has it, and for Control."""
    scene = Scene(seat.game)
    readers = Seat.objects.filter(game=seat.game) if seat.is_control else [seat]
    for reader in readers:
        theirs = briefings.attachments_in(briefings.briefing.data(scene, Viewer.at(reader)))
        if title := theirs.get(document_id):
            pdf = get_object_or_404(Document, pk=document_id).pdf
            name = content_disposition_header(False, f"{title}.pdf")
            return HttpResponse(pdf, "application/pdf", headers={"Content-Disposition": name})
    raise Http404


@require_safe
@snapshot()
def projector(request: HttpRequest, game_id: str) -> HttpResponse:
    """Drawn for the public, whoever is signed in on the browser that shows it."""
    scene = Scene(get_object_or_404(Game, pk=game_id))
    return _show(request, scene, projector_of(scene.system), Viewer(), game=game_id)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Game.objects.exists()
    except DatabaseError:
        return HttpResponse("The database isn't answering.\n", "text/plain", status=503)
    if vitals.cannot_save:
        return HttpResponse("The database can't be written.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
