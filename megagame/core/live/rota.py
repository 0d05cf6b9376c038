"""Whose page is drawn next: whoever has just tapped, then what is in view, and then the rest."""

from collections.abc import Collection
from time import perf_counter

from megagame.core.live.renderer import Frame, Panels, Renderer
from megagame.core.live.screens import Screen

# Seconds. What has been drawn is then sent, and whatever has happened meanwhile is taken in.
FRONT_SPELL, BACK_SPELL = 0.03, 0.004


class Rota:
    def __init__(self, game_id: str) -> None:
        self.renderer = Renderer(game_id)
        self._screens: set[Screen] = set()
        # Those that have waited longest come first: for what is in view, and for their other tabs.
        self.behind: dict[Screen, None] = {}
        self.lagging: dict[Screen, None] = {}

    def spell(
        self, screens: Collection[Screen], changed: Collection[str], other_tabs: bool
    ) -> dict[Screen, Panels | None]:
        """Draws for a moment. It gives None for a screen whose seat has been revoked."""
        with self.renderer.frame(changed) as frame:
            admitted = [each for each in screens if frame and frame.admits(each)]
            drawn: dict[Screen, Panels | None] = dict.fromkeys(set(screens).difference(admitted))
            self._seat(admitted)
            if frame:
                self._queue(frame, admitted)
                if self.behind:
                    drawn |= self._draw(frame, self.behind, FRONT_SPELL)
                elif other_tabs:
                    drawn |= self._draw(frame, self.lagging, BACK_SPELL)
        return drawn

    def _seat(self, screens: list[Screen]) -> None:
        if gone := self._screens.difference(screens):
            self.renderer.keep_searches_of(screens)
        for each in gone:
            self.behind.pop(each, None)
            self.lagging.pop(each, None)
        for each in (it for it in screens if it not in self._screens):
            self.behind[each] = self.lagging[each] = None
        self._screens = set(screens)

    def _queue(self, frame: Frame, screens: list[Screen]) -> None:
        for each in screens if frame.outdated else ():
            if not frame.outdated.isdisjoint(each.front):
                self.behind.setdefault(each)
            if not frame.outdated.isdisjoint(each.back):
                self.lagging.setdefault(each)
        if givers := [each for each in self.behind if each.viewer.seat_id in frame.givers]:
            self.behind = dict.fromkeys([*givers, *self.behind])

    def _draw(
        self, frame: Frame, queue: dict[Screen, None], seconds: float
    ) -> dict[Screen, Panels]:
        drawn, until = dict[Screen, Panels](), perf_counter() + seconds
        while queue and not (drawn and perf_counter() > until):
            screen = next(iter(queue))
            slots = screen.front if queue is self.behind else screen.back
            drawn[screen] = self.renderer.draw(frame, screen, slots)
            del queue[screen]
        return drawn
