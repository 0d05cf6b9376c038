"""What has been read, kept until one of the topics that it was read from changes."""

import sys
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")


class Watched(Generic[K, V]):
    """Forgetting costs as much as is forgotten, however much is kept."""

    def __init__(self) -> None:
        self._kept: dict[K, tuple[V, Collection[str]]] = {}
        self._watching = defaultdict[str, set[K]](set)
        # Most scenes last for one request, so nothing is indexed until something changes.
        self._unindexed: set[K] = set()

    def __contains__(self, key: K) -> bool:
        return key in self._kept

    def __getitem__(self, key: K) -> tuple[V, Collection[str]]:
        return self._kept[key]

    def keep(self, key: K, value: V, topics: Collection[str]) -> None:
        self.drop(key)
        # A crowd's pages watch hundreds of thousands, and mostly the same ones.
        self._kept[key] = value, tuple(map(sys.intern, topics))
        self._unindexed.add(key)

    def drop(self, key: K) -> None:
        _, topics = self._kept.pop(key, (None, ()))
        if key in self._unindexed:
            self._unindexed.remove(key)
            return
        for each in topics:
            self._watching[each].remove(key)
            if not self._watching[each]:
                del self._watching[each]

    def forget(self, changed: Iterable[str]) -> set[K]:
        """Returns what it has forgotten."""
        while self._unindexed:
            for each in self._kept[key := self._unindexed.pop()][1]:
                self._watching[each].add(key)
        outdated = set[K]().union(*(self._watching.get(each, ()) for each in changed))
        for key in outdated:
            self.drop(key)
        return outdated
