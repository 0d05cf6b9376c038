"""Rows as they are and as some entries found them: worked out in memory, and written in bulk."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from django.apps import apps
from django.db import connection
from django.db.models import Field, ForeignKey, JSONField, ManyToOneRel, UniqueConstraint

from megagame.core.models import Game, GameRow, kept_sql, recording
from megagame.core.models.recording import Change, Stored, batches

# A row's id, and one of its fields.
Cell = tuple[str, str]


def model_of(change: Change) -> type[GameRow]:
    return _model_named(change["model"])


@cache
def _model_named(label: str) -> type[GameRow]:
    model: type[GameRow] = apps.get_model(label)
    return model


def cells_of(changes: Iterable[Change]) -> set[Cell]:
    """What these wrote, but for the fields that never stand in an undo's way."""
    return {
        (change["id"], name)
        for change in changes
        for name in (change["after"] or change["before"] or {}).keys() - model_of(change).loose()
    }


class Reversal:
    """The net effect of taking back some changes, given newest first."""

    def __init__(self, changes: Sequence[Change], excused: Collection[Cell] = ()) -> None:
        self.models = {change["id"]: model_of(change) for change in changes}
        self.now: dict[str, Stored] = {
            row["id"]: row
            for model, ids in self._by_model(self.models).items()
            for row in recording.stored(model, ids)
        }
        self.then = dict(self.now)
        # Rows that are no longer as one of the changes left them.
        self.moved_on: set[str] = set()
        for change in changes:
            self._take_back(change, excused)
        for pk, row in self.then.items():
            model = self.models[pk]
            kept = self.now.get(pk, {})
            # A field that is newer than the entry has its default.
            new = {
                it.attname: it.get_default() for it in model._meta.fields if it.attname not in row
            }
            self.then[pk] = new | row | {name: kept.get(name, 0) for name in model.ledgered}
        self.changed = [pk for pk in self.models if self.now.get(pk) != self.then.get(pk)]
        self.removed = [pk for pk in self.changed if pk not in self.then]

    def _take_back(self, change: Change, excused: Collection[Cell]) -> None:
        pk, before, after = change["id"], change["before"], change["after"]
        row = self.then.pop(pk, None)
        if (row is None) != (after is None):
            self.moved_on.add(pk)
        elif row and after:
            compared = after.keys() - self.models[pk].loose()
            if any(row[name] != after[name] and (pk, name) not in excused for name in compared):
                self.moved_on.add(pk)
        if before and (row or after is None):
            self.then[pk] = (row or {}) | before

    def _by_model(self, ids: Iterable[str]) -> dict[type[GameRow], list[str]]:
        found = defaultdict(list)
        for pk in ids:
            found[self.models[pk]].append(pk)
        return found

    def _restored(self) -> dict[type[GameRow], list[str]]:
        return self._by_model(pk for pk in self.changed if pk in self.then)

    def clashes(self, game: Game) -> Iterator[str]:
        """Other rows that would be left dangling, are needed but gone, or hold a unique value."""
        for model, ids in self._by_model(self.removed).items():
            yield from self._linking_to(model, ids)
        for model, ids in self._restored().items():
            yield from self._missing_for(model, ids)
            yield from self._rivals_of(model, ids, game)

    def _linking_to(self, model: type[GameRow], ids: list[str]) -> Iterator[str]:
        for link in model._meta.get_fields(include_hidden=True):
            if isinstance(link, ManyToOneRel) and issubclass(other := link.field.model, GameRow):
                name = link.field.attname
                for some in batches(ids):
                    linking = other.objects.filter(**{f"{name}__in": some}).order_by()
                    for pk, target in linking.values_list("pk", name):
                        if pk not in self.models or self.then.get(pk, {}).get(name) == target:
                            yield pk

    def _missing_for(self, model: type[GameRow], ids: list[str]) -> Iterator[str]:
        for link in model._meta.fields:
            if isinstance(link, ForeignKey) and issubclass(other := link.related_model, GameRow):
                wanted = {self.then[pk][link.attname] for pk in self._altering(ids, [link.attname])}
                wanted -= {None, *self.then}
                there = {row["id"] for row in recording.stored(other, list(wanted))}
                yield from wanted - (there - self.models.keys())

    def _rivals_of(self, model: type[GameRow], ids: list[str], game: Game) -> Iterator[str]:
        for names in _unique_together(model):
            if not self._altering(ids, names):
                continue
            others = model.objects.filter(game=game).order_by().values_list("pk", *names)
            holders = {tuple(key): pk for pk, *key in others if pk not in self.models}
            for pk in (pk for pk in self.then if self.models[pk] is model):
                key = tuple(self.then[pk][name] for name in names)
                if None not in key and (rival := holders.setdefault(key, pk)) != pk:
                    yield from (rival, pk)

    def _altering(self, ids: list[str], names: Sequence[str]) -> list[str]:
        return [
            pk
            for pk in ids
            if pk not in self.now or any(self.now[pk][n] != self.then[pk][n] for n in names)
        ]

    def write(self) -> None:
        """All go before any comes back, so that no unique value is ever held twice."""
        journal = recording.current()
        for pk in self.changed:
            journal.changed(self.models[pk], self.now.get(pk), self.then.get(pk))
        for model, ids in self._by_model(pk for pk in self.changed if pk in self.now).items():
            kept_sql.delete_many(model, "id", ids)
        for model, ids in self._restored().items():
            fields = model._meta.concrete_fields
            rows = [[_for_sql(each, self.then[pk][each.attname]) for each in fields] for pk in ids]
            kept_sql.insert_many(model, [each.name for each in fields], rows)


def _for_sql(field: "Field[Any, Any]", value: object) -> object:
    return field.get_db_prep_save(value, connection) if isinstance(field, JSONField) else value


def _unique_together(model: type[GameRow]) -> list[list[str]]:
    column = {field.name: field.attname for field in model._meta.fields}
    alone = [[f.attname] for f in model._meta.fields if f.unique and not f.primary_key]
    constraints = (each for each in model._meta.constraints if isinstance(each, UniqueConstraint))
    return alone + [[column[name] for name in each.fields] for each in constraints]
