"""Records the rows that a command touches, before and after, for undo and for live pages."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, Any, TypedDict, TypeVar

from django.db.models import Model

if TYPE_CHECKING:
    from megagame.core.models import GameRow

T = TypeVar("T")
Stored = dict[str, Any]
# SQLite limits how many values one query may name.
BATCH = 5000


class Change(TypedDict):
    """A whole row where one side is None; otherwise only the fields that differ."""

    model: str
    id: str
    before: Stored | None
    after: Stored | None


def topic(model: type[Model], about: str | None = None) -> str:
    """What a panel watches: a table, or its rows that are or point at `about`."""
    return f"{_label(model)}:{about}" if about else _label(model)


@cache
def _label(model: type[Model]) -> str:
    return model._meta.label_lower


def batches(things: Sequence[T]) -> Iterator[Sequence[T]]:
    return (things[start : start + BATCH] for start in range(0, len(things), BATCH))


def stored(model: type[GameRow], ids: list[str]) -> Iterator[Stored]:
    names = [field.attname for field in model._meta.concrete_fields]
    for some in batches(ids):
        for row in model.objects.filter(pk__in=some).order_by().values_list(*names):
            yield dict(zip(names, row, strict=True))


class Recording:
    def __init__(self) -> None:
        self._before: dict[tuple[type[GameRow], str], Stored | None] = {}
        # Those that needn't be read back.
        self._after: dict[tuple[type[GameRow], str], Stored | None] = {}
        self.topics: set[str] = set()
        self.rolls: list[str] = []
        # Set where the changes are thrown away rather than journalled.
        self.for_good = False

    def adding(self, model: type[GameRow], ids: Iterable[str]) -> None:
        for pk in ids:
            self._before.setdefault((model, pk), None)

    def changing(self, model: type[GameRow], rows: Iterable[Any]) -> None:
        for row in rows:
            self._before.setdefault((model, row["id"]), row)
            self._after.pop((model, row["id"]), None)

    def changed(self, model: type[GameRow], before: Stored | None, after: Stored | None) -> None:
        key = model, (before or after or {})["id"]
        self._before.setdefault(key, before)
        self._after[key] = after

    def rolled_back(self) -> None:
        """Some of what it was told has been taken back, so it must read every row again."""
        self._after.clear()

    def knows(self, model: type[GameRow], pk: str) -> bool:
        """Whether the row can be written again without a word."""
        return (model, pk) in self._before and (model, pk) not in self._after

    def close(self) -> list[Change]:
        """What changed, in the order in which the rows were first touched."""
        ids = defaultdict(list)
        for model, pk in self._before.keys() - self._after.keys():
            ids[model].append(pk)
        read = {(model, row["id"]): row for model in ids for row in stored(model, ids[model])}
        now = read | self._after
        changes = []
        touched: dict[type[GameRow], list[Stored]] = defaultdict(list)
        for (model, pk), before in self._before.items():
            after: Stored | None = now.get((model, pk))
            if before == after:
                continue
            touched[model] += filter(None, (before, after))
            if before and after:
                fields = [name for name in before if before[name] != after[name]]
                before, after = ({name: row[name] for name in fields} for row in (before, after))
            changes.append(Change(model=topic(model), id=pk, before=before, after=after))
        for model, rows in touched.items():
            self.topics.update(topic(model, each) for each in (None, *model.about(rows)))
        return changes


_current: ContextVar[Recording] = ContextVar("recording")


def note_roll(purpose: str) -> None:
    if recording := _current.get(None):
        recording.rolls.append(purpose)


def current() -> Recording:
    try:
        return _current.get()
    except LookupError:
        raise RuntimeError("Game state changes only inside a command.") from None


@contextmanager
def record() -> Iterator[Recording]:
    token = _current.set(Recording())
    try:
        yield _current.get()
    finally:
        _current.reset(token)


@contextmanager
def aside() -> Iterator[Recording]:
    """What is written inside is left out of the journal, though pages still follow it."""
    with record() as apart:
        yield apart
    apart.close()
    current().topics |= apart.topics
