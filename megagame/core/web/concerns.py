"""What Control should know of how devices reach the game."""

from collections.abc import Iterator

from megagame.core import passes
from megagame.core.scene import Scene
from megagame.core.server import listening
from megagame.core.system import Concern
from megagame.core.web import hall
from megagame.core.words import count


def _address(scene: Scene) -> Iterator[Concern]:
    place, server = hall.place(scene.game.pk), listening.current()
    if place.only_here:
        if server and not place.fixed and not hall.is_loopback(server.host):
            text = "This computer is on no network that phones can use. Join the hall’s Wi-Fi."
            yield Concern("address", text, grave=True)
        return
    if place.lost:
        text = f"This computer no longer has {place.lost}, so players are sent to {place.url}."
        yield Concern("address", f"{text} Check it under Game.", grave=True)
    if stale := passes.printed_for_another(scene.game.pk, place.url):
        text = (
            f"{count(len(stale), 'badge')} printed for {stale[0].printed_for} won’t scan. "
            f"Print again, or have players type their codes at {place.url}."
        )
        yield Concern("badges", text, [each.seat for each in stale], grave=True)


CONCERNS = (_address,)
