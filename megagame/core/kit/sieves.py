"""One reading for the whole game, of which each seat follows only its own share."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from megagame.core.kit.audiences import Viewer
from megagame.core.kit.panel import Look, shared
from megagame.core.kit.scene import Scene

T = TypeVar("T")
ALL = ""


class Sieve(Generic[T]):
    """Like `@shared`, for a mapping. A panel is built again only if its key's value differs."""

    def __init__(self, read: Callable[[Look], Mapping[str, T]]) -> None:
        self.whole = shared(read)

    def __call__(self, look: Look, key: str) -> T | None:
        if (sifted := look.scene.sifted) is None:
            return self.whole(look).get(key)
        if self not in sifted:
            sifted[self] = self.whole(look.aside())
        look.topics |= {self.topic(key), self.topic(ALL)}
        found: T | None = sifted[self].get(key)
        return found

    def topic(self, key: str) -> str:
        return f"sieve {id(self)}:{key}"


def sift(scene: Scene) -> set[str]:
    """Read each again if need be, and give the topics of the keys whose values have changed."""
    assert scene.sifted is not None
    topics = set[str]()
    for sieve, old in list(scene.sifted.items()):
        try:
            new = scene.sifted[sieve] = sieve.whole(Look(scene, Viewer(), {}))
        except Exception:
            # Its panels then meet the fault for themselves, and hold up no others.
            del scene.sifted[sieve]
            topics.add(sieve.topic(ALL))
            continue
        if new is not old:
            keys = (key for key in {*old, *new} if old.get(key) != new.get(key))
            topics.update(map(sieve.topic, keys))
    return topics
