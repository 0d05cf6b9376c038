"""Everything that reaches a seat: its pages, its JSON and what its socket is sent."""

import json
import re
from unittest.mock import patch

from django.test import Client

from megagame.core.ids import ALPHABET
from megagame.core.kit.audiences import Viewer
from megagame.core.live.renderer import Renderer
from megagame.core.live.screens import Screen
from megagame.core.web import pages

PROJECTOR = "The projector"
ROLL_CALL = "core.pass"
TOKEN = re.compile(r'(csrf|csrfmiddlewaretoken" value)="\w+"')
ID = re.compile(rf"\b[{ALPHABET}]{{14}}\b")


class Sockets:
    """A socket open for each of these players, and one for the projector."""

    def __init__(self, game, players):
        self.game = game
        self.screens = {
            each.name: Screen(
                game.system.page_for(each.seat.role), Viewer.at(each.seat), each.pass_.pk
            )
            for each in players
        } | {PROJECTOR: Screen(game.system.projector, Viewer())}
        self.renderer = Renderer(game.id)
        self.showing = self._render(self.renderer)
        self.traffic = {name: [] for name in self.screens}

    def _render(self, renderer):
        panels = renderer.refresh(self.screens.values(), [ROLL_CALL])
        return {name: panels.get(screen, {}) for name, screen in self.screens.items()}

    def push(self):
        before, self.showing = self.showing, self._render(self.renderer)
        for name, panels in self.showing.items():
            self.traffic[name] += sorted(panels.items() - before[name].items())

    def stale(self):
        """The panels that differ from what reloading the page would show."""
        fresh = self._render(Renderer(self.game.id))
        return [
            (name, panel)
            for name, panels in fresh.items()
            for panel in panels
            if panels[panel] != self.showing[name][panel]
        ]


def fetched_by(player, with_its_page=True):
    """What a player can ask for, including lookups of things that aren't theirs."""
    browser, game = player.browser(), player.play
    paths = [*[player.url] * with_its_page, "/api/v1/state/", "/api/v1/commands/"]
    scene, viewer = game.scene, Viewer.at(player.seat)
    query = {name: str(value) for name, value in game.prying.items()}
    lookups = game.system.page_for(player.seat.role).lookups
    return [
        *(TOKEN.sub("", browser.get(path).text) for path in paths),
        *(
            json.dumps(each.data(scene, viewer, query))
            for each in lookups
            if viewer.within(each.audience)
        ),
    ]


def projected(game):
    return Client().get(f"/projector/{game.id}/").text


def without_ids(seen):
    """Ids are random, so number them in the order that they appear."""
    numbers = {}
    return ID.sub(
        lambda found: f"id{numbers.setdefault(found[0], len(numbers))}",
        json.dumps(seen, indent=0),
    ).replace("\\n", "\n")


def with_every_tab():
    """For tests whose browser has no real socket to bring it the large panels of other tabs."""
    return patch.object(pages, "FIRST_SIGHT", None)
