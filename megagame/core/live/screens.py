"""An open page, and which one a socket or a poll is asking to be kept up with."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from django.http import HttpRequest, QueryDict

from megagame.core.access import devices, passes, privacy
from megagame.core.access.guards import short_query
from megagame.core.kit import finding
from megagame.core.kit.audiences import Viewer
from megagame.core.kit.finding import Query
from megagame.core.kit.panel import Page, Panel
from megagame.core.kit.registry import system_for
from megagame.core.kit.system import System
from megagame.core.models import Game
from megagame.core.panels import seats


class Slot(NamedTuple):
    """A panel, and as much of a viewer as it may know."""

    path: str
    role: str | None
    team_id: str | None
    seat_id: str | None
    query: Query


class Sight(NamedTuple):
    """What a browser has in view: a tab, and in its large panels whatever it has searched for."""

    tab: str = ""
    query: Query = finding.BRIEFLY

    @classmethod
    def of(cls, asked: QueryDict) -> "Sight | None":
        """A script names no tab, and is sent everything."""
        return cls(asked.getlist("tab")[-1], finding.query_in(asked)) if "tab" in asked else None


@dataclass(frozen=True, eq=False)
class Screen:
    """The projector has no pass."""

    page: Page
    viewer: Viewer
    pass_id: str | None = None
    sight: Sight | None = None

    @cached_property
    def _hidden(self) -> set[str]:
        if not (self.sight and (tabs := self.page.tabs)):
            return set()
        open_ = next((each for each in tabs if each.slug == self.sight.tab), tabs[0])
        return {panel.path for tab in tabs if tab is not open_ for panel in tab.panels}

    @cached_property
    def slots(self) -> dict[Slot, Panel]:
        """All that it is sent. A large panel waits until it is in view."""
        found = {}
        for panel in self.page.panels(self.viewer):
            if not (panel.large and panel.path in self._hidden):
                to = self.viewer.narrowed(panel.per)
                query = self.sight.query if self.sight and panel.large else ()
                found[Slot(panel.path, to.role, to.team_id, to.seat_id, query)] = panel
        return found

    @cached_property
    def front(self) -> frozenset[Slot]:
        return frozenset(each for each in self.slots if each.path not in self._hidden)

    @cached_property
    def back(self) -> frozenset[Slot]:
        return frozenset(self.slots) - self.front


def projector_of(system: System) -> Page:
    """Whatever the rules, it says where to join. A table's has its lobby for that."""
    if system.host_plays:
        return system.projector
    return replace(system.projector, pinned=[*system.projector.pinned, seats.join_at])


def asked_for(request: HttpRequest) -> tuple[str, Screen] | None:
    """With its game's id."""
    query, sight = short_query(request.GET), Sight.of(request.GET)
    if (game_id := query.get("projector")) is not None:
        game = Game.objects.filter(pk=game_id).first() if game_id.isalnum() else None
        if game is None:
            return None
        return game.pk, Screen(projector_of(system_for(game)), Viewer(), None, sight)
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
    return pass_.game_id, Screen(page, Viewer.at(seat), pass_.pk, sight)
