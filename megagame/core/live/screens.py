"""Which page a socket, or a page without one, is asking to be kept up with."""

from dataclasses import replace

from django.http import HttpRequest

from megagame.core.access import devices, passes, privacy
from megagame.core.access.guards import short_query
from megagame.core.kit.audiences import Viewer
from megagame.core.kit.panel import Page
from megagame.core.kit.registry import system_for
from megagame.core.kit.system import System
from megagame.core.live.renderer import Screen
from megagame.core.models import Game
from megagame.core.panels import seats


def projector_of(system: System) -> Page:
    """Whatever the rules, it says where to join. A table's has its lobby for that."""
    if system.host_plays:
        return system.projector
    return replace(system.projector, pinned=[*system.projector.pinned, seats.join_at])


def asked_for(request: HttpRequest) -> tuple[str, Screen] | None:
    """With its game's id."""
    query = short_query(request.GET)
    if (game_id := query.get("projector")) is not None:
        game = Game.objects.filter(pk=game_id).first() if game_id.isalnum() else None
        if game is None:
            return None
        return game.pk, Screen(projector_of(system_for(game)), Viewer())
    if "Authorization" in request.headers:
        pass_ = passes.by_header(request.headers["Authorization"])
    else:
        pass_ = passes.held_for(request.session, query.get("seat"))
    if pass_ is None or not privacy.admits(request, pass_):
        return None
    if (seat := passes.seat_of(pass_, query.get("for"))) is None:
        return None
    devices.notice(request, pass_)
    page = system_for(pass_.game).page_for(seat.role)
    return pass_.game_id, Screen(page, Viewer.at(seat), pass_.pk)


def swap(panels: dict[str, str]) -> str:
    return "".join(
        f'<div id="panel-{name}" hx-swap-oob="innerMorph">{html}</div>'
        for name, html in panels.items()
    )
