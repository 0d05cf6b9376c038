"""For a command that changes thousands of rows: it works in memory, and writes once."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from django.db import DEFAULT_DB_ALIAS, connections

from megagame.core.models import GameRow, kept_sql, recording
from megagame.core.models.recording import Stored

R = TypeVar("R", bound=GameRow)


class Batch:
    """It compares fields, so replace a JSON value rather than alter it, and put no tuple in one."""

    def __init__(self) -> None:
        self._read: dict[str, tuple[GameRow, Stored]] = {}
        self._new: dict[str, GameRow] = {}
        self._changed: list[tuple[type[GameRow], Stored, Stored]] = []
        self._cells: dict[tuple[type[GameRow], str], list[tuple[object, str]]] = defaultdict(list)
        self._gone: dict[type[GameRow], list[str]] = defaultdict(list)

    def read(self, rows: Iterable[R]) -> list[R]:
        found = list(rows)
        self._read |= {each.pk: (each, dict(vars(each))) for each in found}
        return found

    def add(self, row: R) -> R:
        self._new[row.pk] = row
        return row

    def remove(self, row: GameRow) -> None:
        if self._new.pop(row.pk, None) is None:
            del self._read[row.pk]
            self._gone[type(row)].append(row.pk)

    def settle(self) -> None:
        """Find what has changed, which needs no lock. No row that was read may change after."""
        database = connections[DEFAULT_DB_ALIAS]
        for row, was in self._read.values():
            if (now := vars(row)) == was:
                continue
            model, fields = type(row), row._meta.concrete_fields
            before, after = ({it.attname: side[it.attname] for it in fields} for side in (was, now))
            self._changed.append((model, before, after))
            for field in (it for it in fields if now[it.attname] != was[it.attname]):
                value = field.get_db_prep_save(now[field.attname], database)
                self._cells[model, field.name].append((value, row.pk))
        self._read = {}

    def write(self) -> None:
        self.settle()
        for model, ids in self._gone.items():
            for some in recording.batches(ids):
                model.objects.filter(pk__in=some).delete()
        for change in self._changed:
            recording.current().changed(*change)
        for (model, name), values in self._cells.items():
            kept_sql.update_many(model, name, ["id"], values)
        new = defaultdict(list)
        for row in self._new.values():
            new[type(row)].append(row)
        for model, rows in new.items():
            model.objects.bulk_create(rows)
