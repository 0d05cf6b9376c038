"""The plain queries that every tap repeats, each compiled once.

Django spends most of a small query's time on writing its SQL. These give the rows of
`Model.objects.filter(**lookups).select_related(*related)`, and keep the SQL but never the rows.
A lookup is exact, `in` or a comparison, and is of a row, text, a whole number, a flag or None.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import count, islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS as DB
from django.db import connection
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators

M = TypeVar("M", bound=Model)
# Each lookup's name, and how many values it takes; or the flag or None that is part of its SQL.
Shape = tuple[tuple[str, int, bool | None], ...]

# A longer `in` list seldom comes twice, so its SQL isn't worth keeping.
LONGEST = 50
# A query is compiled with numbers from here up, which are then found among its parameters.
MARKS = 1_900_000_000


def every(model: type[M], *related: str, **lookups: Any) -> list[M]:
    """In the model's own order. As from a related manager, each links to the row looked up by."""
    rows: list[M] = _read(model, related, None, lookups)
    for name, value in lookups.items():
        if isinstance(value, Model) and "__" not in name:
            for row in rows:
                row._state.fields_cache.setdefault(name, value)
    return rows


def first(model: type[M], *related: str, **lookups: Any) -> M | None:
    return next(iter(every(model, *related, **lookups)), None)


def one(model: type[M], *related: str, **lookups: Any) -> M:
    if (row := first(model, *related, **lookups)) is None:
        raise model.DoesNotExist  # type: ignore[attr-defined]
    return row


def values(model: type[Model], *fields: str, **lookups: Any) -> list[Any]:
    """Tuples, in no order."""
    return _read(model, (), fields, lookups)


def _read(
    model: type[Model],
    related: tuple[str, ...],
    fields: tuple[str, ...] | None,
    lookups: dict[str, Any],
) -> list[Any]:
    shape, given = [], []
    for name, value in lookups.items():
        if value is None or isinstance(value, bool):
            shape.append((name, 0, value))
        elif listed := list(value) if name.endswith("__in") else [value]:
            shape.append((name, len(listed), None))
            given += [each.pk if isinstance(each, Model) else each for each in listed]
        else:
            return []
    prepare = _prepared if len(given) <= LONGEST else _prepared.__wrapped__
    return prepare(connection.vendor, model, related, fields, tuple(shape))(given)


@lru_cache(maxsize=1000)
def _prepared(
    vendor: str,
    model: type[Model],
    related: tuple[str, ...],
    fields: tuple[str, ...] | None,
    shape: Shape,
) -> Callable[[list[Any]], list[Any]]:
    """Kept by `vendor`, since a scratch copy is in SQLite whatever the real database is."""
    marks, lookups = count(MARKS), {}
    for name, takes, fixed in shape:
        marked: list[Any] = list(islice(marks, takes)) or [fixed]
        lookups[name] = marked if name.endswith("__in") else marked[0]
    rows: QuerySet[Any] = model._base_manager.filter(**lookups)
    if fields is not None:
        rows = rows.order_by().values_list(*fields)
    elif related:
        rows = rows.select_related(*related)

    compiler: Any = rows.query.get_compiler(DB)
    sql, params = compiler.as_sql()
    places = [int(each) - MARKS for each in params]
    assert sorted(places) == list(range(next(marks) - MARKS)), f"{lookups} is not a plain query."
    converters = compiler.get_converters([column for column, *_ in compiler.select])
    build = tuple if fields is not None else _builder(model, compiler)

    def run(given: list[Any]) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(sql, [given[place] for place in places])
            return list(map(build, compiler.apply_converters(cursor.fetchall(), converters)))

    return run


def _builder(model: type[M], compiler: Any) -> Callable[[list[Any]], M]:
    names = [field.attname for field in model._meta.concrete_fields]
    # The stubs describe a later Django, which takes one more argument.
    populators = get_related_populators(compiler.klass_info, compiler.select, DB)  # type: ignore[call-arg]

    def build(columns: list[Any]) -> M:
        row = model.from_db(DB, names, columns[: len(names)])
        for populator in populators:
            populator.populate(columns, row)
        return row

    return build
