"""One table's rows, each read when it is first wanted and then kept, with its changes."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, Generic, TypeVar

from django.db.models import Q, QuerySet

from megagame.core.kit.batch import Batch
from megagame.core.kit.models import GameRow

R = TypeVar("R", bound=GameRow)


class Shelf(Generic[R]):
    """Rows come back in a set order, and never by their ids, so that dice fall the same."""

    def __init__(
        self, batch: Batch, rows: QuerySet[R], *found_by: str, order: Iterable[str] = ("code",)
    ) -> None:
        self._batch, self._rows = batch, rows
        self._order: Callable[[R], Any] = attrgetter(*order)
        self._index: dict[str, dict[object, dict[str, R]]] = {
            name: defaultdict(dict) for name in found_by
        }
        self._asked: set[tuple[str, object]] = set()
        self._is_whole = False
        # None for one that has been removed.
        self._known: dict[str, R | None] = {}

    def _take(self, rows: Iterable[R]) -> None:
        for row in self._batch.read(each for each in rows if each.pk not in self._known):
            self._file(row)

    def _file(self, row: R) -> None:
        self._known[row.pk] = row
        for name, index in self._index.items():
            index[getattr(row, name)][row.pk] = row

    def _unfile(self, row: R) -> None:
        self._known[row.pk] = None
        for name, index in self._index.items():
            del index[getattr(row, name)][row.pk]

    def all(self) -> list[R]:
        if not self._is_whole:
            self._take(self._rows.all())
            self._is_whole = True
        return self.so_far()

    def including(self, wanted: Q) -> list[R]:
        """Those that matched as they were stored, and any that have been read besides."""
        self._take(self._rows.filter(wanted))
        return self.so_far()

    def so_far(self) -> list[R]:
        return sorted(filter(None, self._known.values()), key=self._order)

    def having(self, field: str, *values: object) -> list[R]:
        if not self._is_whole and (new := {(field, it) for it in values} - self._asked):
            self._take(self._rows.filter(**{f"{field}__in": [it for _, it in new]}))
            self._asked |= new
        index = self._index[field]
        return sorted((row for it in {*values} for row in index[it].values()), key=self._order)

    def get(self, code: str) -> R | None:
        return next(iter(self.having("code", code)), None)

    def holds(self, row: R) -> bool:
        return self._known.get(row.pk) is not None

    def add(self, row: R) -> R:
        self._file(self._batch.add(row))
        return row

    def remove(self, row: R) -> None:
        self._unfile(row)
        self._batch.remove(row)

    def set(self, row: R, **fields: object) -> None:
        """The only way to change a field that rows are found by."""
        self._unfile(row)
        for name, value in fields.items():
            setattr(row, name, value)
        self._file(row)
