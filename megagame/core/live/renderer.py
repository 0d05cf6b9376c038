"""Renders a game's panels once per audience, and again only when what they watch changes."""

import logging
from collections.abc import Collection
from dataclasses import dataclass

from megagame.core.audiences import Viewer
from megagame.core.models import Entry, Game, Pass
from megagame.core.panel import Page, Rendered
from megagame.core.recording import topic
from megagame.core.scene import Scene
from megagame.core.transactions import snapshot

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Screen:
    """An open page. The projector has no pass."""

    page: Page
    viewer: Viewer
    pass_id: str | None = None


class Renderer:
    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self.seen = 0
        self._cache: dict[tuple[str, Viewer], Rendered] = {}

    def refresh(
        self, screens: Collection[Screen], also_changed: Collection[str] = ()
    ) -> dict[Screen, dict[str, str]]:
        """Each screen's panels by name. A screen whose pass is revoked is left out."""
        with snapshot():
            game = Game.objects.filter(pk=self.game_id).first()
            if game is None:
                return {}
            self._forget_changed(game, set(also_changed))
            valid = {None, *Pass.objects.filter(seat__game=game).values_list("pk", flat=True)}
            scene = Scene(game)
            return {s: self._panels(scene, s) for s in screens if s.pass_id in valid}

    def _forget_changed(self, game: Game, changed: set[str]) -> None:
        if self._cache and game.entries != self.seen:
            entries = Entry.objects.filter(game=game, number__gt=self.seen)
            changed.update([topic(Entry)], *entries.values_list("topics", flat=True))
        self._cache = {k: r for k, r in self._cache.items() if changed.isdisjoint(r.topics)}
        self.seen = game.entries

    def _panels(self, scene: Scene, screen: Screen) -> dict[str, str]:
        html = {}
        for panel in screen.page.panels(screen.viewer):
            key = (panel.name, screen.viewer.narrowed(panel.per))
            try:
                if key not in self._cache:
                    self._cache[key] = panel.render(scene, screen.viewer)
                html[panel.name] = self._cache[key].html
            except Exception:
                # One broken panel must not freeze every page in the hall.
                logger.exception("The %s panel failed", panel.name)
        return html
