"""Renders a game's panels once per audience, and again only when what they watch changes."""

import json
import logging
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from megagame.core.journal import changes
from megagame.core.kit.audiences import Viewer
from megagame.core.kit.panel import Look, Page, Panel, forget, seats, shared
from megagame.core.kit.scene import Scene, Shared
from megagame.core.models import Game, Pass
from megagame.core.transactions import snapshot

logger = logging.getLogger(__name__)

# A panel, and as much of a viewer as it may know.
Slot = tuple[str, str | None, str | None, str | None]


@dataclass(frozen=True, eq=False)
class Screen:
    """An open page. The projector has no pass."""

    page: Page
    viewer: Viewer
    pass_id: str | None = None

    @cached_property
    def slots(self) -> dict[Slot, Panel]:
        narrowed = (
            (each, self.viewer.narrowed(each.per)) for each in self.page.panels(self.viewer)
        )
        return {(each.path, to.role, to.team_id, to.seat_id): each for each, to in narrowed}


class Drawn(NamedTuple):
    data: str
    html: str
    topics: set[str]


@shared
def _viewers(look: Look) -> set[Viewer]:
    return {Viewer(), *map(Viewer.at, seats(look).values())}


class Renderer:
    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self.seen = 0
        self._drawn: dict[Slot, Drawn] = {}
        self._stale: set[Slot] = set()
        self._shared: Shared = {}
        self._pages: dict[Viewer, dict[str, str]] = {}

    def refresh(
        self, screens: Collection[Screen], also_changed: Collection[str] = ()
    ) -> dict[Screen, dict[str, str]]:
        """Each screen's panels by name: the very same dict, if none has changed.

        A screen is left out if its pass is revoked, or its seat has gone or changed sides.
        """
        with snapshot():
            game = Game.objects.filter(pk=self.game_id).first()
            if game is None:
                return {}
            self._forget_changed(game, set(also_changed))
            valid = {None, *Pass.objects.filter(seat__game=game).values_list("id", flat=True)}
            scene = Scene(game)
            scene.shared = self._shared
            cast = _viewers(Look(scene, Viewer(), {}))
            screens = [each for each in screens if each.pass_id in valid and each.viewer in cast]
            # Many viewers are shown the same data, and much that is rebuilt comes out the same.
            html = {
                (slot[0], drawn.data): drawn.html
                for slot in self._stale
                if (drawn := self._drawn.get(slot))
            }
            outdated = frozenset(self._stale)
            one_each = {each.viewer: each for each in screens}
            self._pages = {
                viewer: self._pages[viewer]
                if viewer in self._pages and outdated.isdisjoint(screen.slots)
                else self._page(scene, screen, html)
                for viewer, screen in one_each.items()
            }
        return {each: self._pages[each.viewer] for each in screens}

    def _forget_changed(self, game: Game, changed: set[str]) -> None:
        if self._drawn or self._shared:
            changed |= changes.since(game, self.seen).topics
        self._stale |= {k for k, each in self._drawn.items() if not changed.isdisjoint(each.topics)}
        forget(self._shared, changed)
        self.seen = game.entries

    def _page(
        self, scene: Scene, screen: Screen, html: dict[tuple[str, str], str]
    ) -> dict[str, str]:
        page = {}
        for slot, panel in screen.slots.items():
            try:
                if slot in self._stale or slot not in self._drawn:
                    look = panel.look(scene, screen.viewer, {})
                    data = look.through(panel.build)
                    if (key := (panel.path, json.dumps(data))) not in html:
                        html[key] = panel.draw(data)
                    self._drawn[slot] = Drawn(key[1], html[key], look.topics)
                    self._stale.discard(slot)
                page[panel.name] = self._drawn[slot].html
            except Exception:
                # One broken panel must not freeze every page in the hall.
                logger.exception("The %s panel failed", panel.name)
                self._stale.add(slot)
        before = self._pages.get(screen.viewer)
        return before if before is not None and before == page else page
