"""Whose page is drawn next: whoever has just tapped, then what is in view, and then the rest."""

from collections.abc import Collection
from time import perf_counter

from megagame.core.live.renderer import Frame, Panels, Renderer
from megagame.core.live.screens import Screen

# Seconds. What has been drawn is then sent, and whatever has happened meanwhile is taken in.
FRONT_SPELL, BACK_SPELL = 0.03, 0.008


class Rota:
    def __init__(self, game_id: str) -> None:
        self.renderer = Renderer(game_id)
        # All that each has been given.
        self._shown: dict[Screen, Panels] = {}
        self._guests: object = None
        # Those that have waited longest come first: for what is in view, and for their other tabs.
        self.behind: dict[Screen, None] = {}
        self.lagging: dict[Screen, None] = {}

    def spell(
        self, screens: Collection[Screen], changed: Collection[str], other_tabs: bool
    ) -> dict[Screen, Panels | None]:
        """Draws for a moment. It gives what has changed, or None where a seat is revoked."""
        with self.renderer.frame(changed) as frame:
            drawn: dict[Screen, Panels | None] = dict.fromkeys(self._seat(frame, screens))
            if frame:
                self._queue(frame)
                if self.behind:
                    drawn |= self._draw(frame, self.behind, FRONT_SPELL)
                elif other_tabs:
                    drawn |= self._draw(frame, self.lagging, BACK_SPELL)
        return drawn

    def _seat(self, frame: Frame | None, screens: Collection[Screen]) -> list[Screen]:
        """Returns those that are turned away."""
        guests = frame and (frame.passes, frame.cast)
        if guests == self._guests and self._shown.keys() == set(screens):
            return []
        self._guests, admitted = guests, [it for it in screens if frame and frame.admits(it)]
        if gone := self._shown.keys() - admitted:
            self.renderer.keep_searches_of(admitted)
        for each in gone:
            del self._shown[each]
            self.behind.pop(each, None)
            self.lagging.pop(each, None)
        for each in (it for it in admitted if it not in self._shown):
            self._shown[each], self.behind[each], self.lagging[each] = {}, None, None
        return [each for each in screens if each not in self._shown]

    def _queue(self, frame: Frame) -> None:
        for each in self._shown if frame.outdated else ():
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
            panels, shown = self.renderer.draw(frame, screen, slots), self._shown[screen]
            drawn[screen] = {name: html for name, html in panels.items() if shown.get(name) != html}
            shown |= panels
            del queue[screen]
        return drawn
