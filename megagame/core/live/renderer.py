"""Renders a game's panels once per audience, and again only when what they watch changes."""

import json
import logging
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from megagame.core.journal import changes
from megagame.core.kit import sieves
from megagame.core.kit.audiences import Viewer
from megagame.core.kit.panel import Look, seats, shared
from megagame.core.kit.scene import Scene, Shared
from megagame.core.kit.watched import Watched
from megagame.core.live.screens import Screen, Slot
from megagame.core.models import Entry, Game, Pass
from megagame.core.models.recording import topic
from megagame.core.transactions import snapshot

logger = logging.getLogger(__name__)

# Panels' HTML, by name.
Panels = dict[str, str]


@dataclass(slots=True, weakref_slot=True)
class Drawing:
    html: str


class Frame(NamedTuple):
    """The game at one instant, and what has happened since the one before."""

    scene: Scene
    outdated: set[Slot]
    # The seats that gave the commands.
    givers: set[str | None]
    passes: set[str | None]
    cast: set[Viewer]

    def admits(self, screen: Screen) -> bool:
        """Not if its pass is revoked, or its seat has gone or changed sides."""
        return screen.pass_id in self.passes and screen.viewer in self.cast


@shared
def _viewers(look: Look) -> set[Viewer]:
    return {Viewer(), *map(Viewer.at, seats(look).values())}


class Renderer:
    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        self.seen = 0
        # The latest of each, and which of those are still true. One that failed has none.
        self._latest: dict[Slot, Drawing | None] = {}
        self._fresh = Watched[Slot, None]()
        self._shared = Shared()
        self._sifted: dict[Any, Mapping[str, Any]] = {}
        # Many viewers are shown the same data, and much that is rebuilt comes out the same.
        self._drawings = WeakValueDictionary[bytes, Drawing]()

    def refresh(
        self, screens: Collection[Screen], also_changed: Collection[str] = ()
    ) -> dict[Screen, Panels]:
        """All of each screen that is still admitted."""
        with self.frame(also_changed) as frame:
            if frame is None:
                return {}
            self.keep_searches_of(screens)
            return {it: self.draw(frame, it, it.slots) for it in screens if frame.admits(it)}

    @contextmanager
    def frame(self, also_changed: Collection[str]) -> Iterator[Frame | None]:
        """None if the game has gone."""
        with snapshot():
            if (game := Game.objects.filter(pk=self.game_id).first()) is None:
                yield None
                return
            new = changes.since(game, self.seen or game.entries)
            self.seen, changed = game.entries, {*new.topics, *also_changed}
            self._shared.forget(changed)
            scene = Scene(game)
            scene.shared, scene.sifted = self._shared, self._sifted
            sifted = sieves.sift(scene)
            self._shared.forget(sifted)
            outdated = self._fresh.forget(changed | sifted)
            passes = {None, *Pass.objects.filter(game=game).values_list("id", flat=True)}
            yield Frame(scene, outdated, new.givers, passes, _viewers(Look(scene, Viewer(), {})))

    def draw(self, frame: Frame, screen: Screen, slots: Iterable[Slot]) -> Panels:
        panels = {}
        for slot in slots:
            if slot not in self._fresh:
                self._latest[slot], topics = self._build(frame.scene, screen, slot)
                self._fresh.keep(slot, None, topics)
            if drawing := self._latest[slot]:
                panels[screen.slots[slot].name] = drawing.html
        return panels

    def keep_searches_of(self, screens: Collection[Screen]) -> None:
        """Forget what was drawn for anybody else's search, since there is no end to those."""
        wanted = {slot for each in screens for slot in each.front if slot.query}
        for slot in [each for each in self._latest if each.query and each not in wanted]:
            self._fresh.drop(slot)
            del self._latest[slot]

    def _build(self, scene: Scene, screen: Screen, slot: Slot) -> tuple[Drawing | None, set[str]]:
        panel = screen.slots[slot]
        try:
            look = panel.look(scene, screen.viewer, dict(slot.query))
            data = look.through(panel.build)
            key = blake2b(json.dumps([panel.path, data]).encode(), digest_size=16).digest()
            if (drawing := self._drawings.get(key)) is None:
                drawing = self._drawings[key] = Drawing(panel.draw(data))
        except Exception:
            # One broken panel must not freeze every page in the hall.
            logger.exception("The %s panel failed", panel.name)
            return None, {topic(Entry), topic(Pass)}
        return drawing, look.topics
