from contextlib import contextmanager

from megagame.core.kit.audiences import Viewer
from megagame.core.kit.panel import Page
from megagame.core.live.renderer import Renderer
from megagame.core.live.screens import Screen
from megagame.parts.inbox import panels

BANNERS = Page("", [panels.waiting])


class Banners:
    """Whoever the game is left waiting on has been pushed a banner that leads to the move."""

    def __init__(self, game, waited_on):
        self.screens = {each.pk: Screen(BANNERS, Viewer.at(each.seat)) for each in game.players}
        self.renderer, self.waited_on = Renderer(game.id), waited_on
        self.kinds_met = set()

    @contextmanager
    def __call__(self, game, tap):
        yield
        pushed = self.renderer.refresh(self.screens.values())
        for kind, seats, thing in self.waited_on(game) if game.clock.status != "finished" else ():
            banners = "".join(pushed[self.screens[pk]]["waiting"] for pk in seats if pk)
            assert thing in banners, f"After {tap.name}, nobody is told of this {kind}."
            self.kinds_met.add(kind)
