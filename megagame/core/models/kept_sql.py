"""The manager of every model in a game. It answers as Django's does, and keeps the SQL.

Django spends most of a small query's time on writing its SQL. So a plain chain of calls is only
noted, and its SQL is written once for all chains of that shape. No row is ever kept. Anything
that isn't plain is handed to a real queryset.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

from megagame.core.models.sql_writing import LIMIT, Call, NotPlain, Where, compiled

M = TypeVar("M", bound=models.Model)

# A longer `in` list seldom comes twice.
LONGEST = 50


class Noted:
    """Stands in for a queryset, until it is asked for something that only a real one can do."""

    def __init__(self, manager: "Manager[Any]", calls: tuple[Call, ...] = ()) -> None:
        self.model, self._manager, self._calls = manager.model, manager, calls
        self._rows: list[Any] | None = None
        self._real: Any = None

    def _then(self, method: str, /, *args: Any, **lookups: Any) -> Any:
        # A generator could be read only once, and a list might be changed meanwhile.
        fixed = tuple(
            (name, list(value) if isinstance(value, list | set | Iterator) else value)
            for name, value in lookups.items()
        )
        call = Call(method, args, fixed)
        if self._real is None and all(type(each) in (str, models.Q) for each in args):
            return Noted(self._manager, (*self._calls, call))
        return call.on(self._queryset())

    def all(self) -> Any:
        return Noted(self._manager, self._calls) if self._real is None else self._real.all()

    def filter(self, *args: Any, **lookups: Any) -> Any:
        return self._then("filter", *args, **lookups)

    def exclude(self, *args: Any, **lookups: Any) -> Any:
        return self._then("exclude", *args, **lookups)

    def select_related(self, *paths: Any) -> Any:
        return self._then("select_related", *paths)

    def order_by(self, *names: Any) -> Any:
        return self._then("order_by", *names)

    def reverse(self) -> Any:
        return self._then("reverse")

    def distinct(self, *names: Any) -> Any:
        return self._queryset().distinct(*names) if names else self._then("distinct")

    def values_list(self, *names: Any, **options: Any) -> Any:
        return self._then("values_list", *names, **options)

    def first(self) -> Any:
        try:
            return next(iter(self._run(Call("first"))), None)
        except NotPlain:
            return self._queryset().first()

    def exists(self) -> bool:
        try:
            return bool(self._run(Call("exists")))
        except NotPlain:
            return bool(self._queryset().exists())

    def count(self) -> int:
        try:
            return int(self._run(Call("count"))[0])
        except NotPlain:
            return int(self._queryset().count())

    def get(self, *args: Any, **lookups: Any) -> Any:
        if not args and len(found := self.filter(**lookups)) == 1:
            return found[0]
        return self._queryset().get(*args, **lookups)

    def _run(self, *last: Call) -> list[Any]:
        if self._real is not None:
            raise NotPlain
        manager: Any = self._manager
        # A related manager, such as `run.members`, has these.
        own = (Call("filter", (), (*manager.core_filters.items(),)),) if manager.instance else ()
        values: list[Any] = []
        shape = tuple(_shape_of(call, values) for call in (*own, *self._calls, *last))
        if (run := compiled(connection.vendor, manager.model, shape)) is None:
            raise NotPlain
        rows = run(values)
        if own and rows and isinstance(rows[0], models.Model):
            for row in rows:
                if not manager.field.is_cached(row):
                    manager.field.set_cached_value(row, manager.instance)
        return rows

    def _fetched(self) -> Any:
        if self._rows is None:
            try:
                self._rows = self._run()
            except NotPlain:
                self._queryset()
        return self._rows if self._real is None else self._real

    def _queryset(self) -> Any:
        if self._real is None:
            self._real = self._manager.get_queryset()
            for call in self._calls:
                self._real = call.on(self._real)
        return self._real

    def __iter__(self) -> Iterator[Any]:
        rows: Iterator[Any] = iter(self._fetched())
        return rows

    def __len__(self) -> int:
        return len(self._fetched())

    def __getitem__(self, place: Any) -> Any:
        if self._rows is not None:
            return self._fetched()[place]
        if self._real is None and isinstance(place, slice) and place == slice(place.stop):
            return Noted(self._manager, (*self._calls, Call(LIMIT, (place.stop,))))
        return self._queryset()[place]

    def __or__(self, other: Any) -> Any:
        return self._queryset() | other

    def __and__(self, other: Any) -> Any:
        return self._queryset() & other

    def __getattr__(self, name: str) -> Any:
        # Or `dict(rows)`, in looking for `keys`, would make a real one.
        if not (name.startswith("_") or hasattr(models.QuerySet, name)):
            raise AttributeError(name)
        return getattr(self._queryset(), name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """So that `isinstance` takes it for a queryset, as it does Django's own lazy objects."""
        return models.QuerySet


def _shape_of(call: Call, values: list[Any]) -> Call:
    """The call with a type in place of each value, which is added to `values`."""

    def blank(value: Any) -> Any:
        if value is None or isinstance(value, bool):
            return value  # These are part of the SQL.
        if isinstance(value, Enum):
            value = value.value
        kind = type(value)
        if isinstance(value, models.Model) and value.pk is not None:
            value = value.pk
        elif kind is not str and not (kind is int and abs(value) < 2**31):
            raise NotPlain
        values.append(value)
        return kind

    def of(name: str, value: Any) -> Any:
        if not name.endswith("__in"):
            return blank(value)
        if not isinstance(value, list | tuple | frozenset | dict) or len(value) > LONGEST:
            raise NotPlain
        return tuple(map(blank, value))

    def within(part: Any) -> Any:
        if isinstance(part, models.Q):
            return Where(tuple(map(within, part.children)), part.connector, part.negated)
        if not isinstance(part, tuple):
            raise NotPlain
        return part[0], of(*part)

    args = tuple(within(each) if isinstance(each, models.Q) else each for each in call.args)
    return Call(call.method, args, tuple((name, of(name, value)) for name, value in call.lookups))


class Manager(models.Manager[M]):
    # Django sets this on a related manager.
    instance: models.Model | None = None

    def _noted(self) -> Any:
        prefetched = hasattr(self.instance, "_prefetched_objects_cache")
        return self.get_queryset() if prefetched else Noted(self)

    # They take and give what Django's own do, and so keep its types.
    if not TYPE_CHECKING:
        # Not a copy, which would lack whatever had been prefetched.
        all = property(lambda self: self._noted)
        exclude = property(lambda self: self._noted().exclude)
        filter = property(lambda self: self._noted().filter)
        get = property(lambda self: self._noted().get)
        select_related = property(lambda self: self._noted().select_related)
        values_list = property(lambda self: self._noted().values_list)


def insert(row: models.Model) -> None:
    """`row.save(force_insert=True)`, for what every tap adds. A numbered row isn't told its id."""
    fields = [each for each in row._meta.concrete_fields if each is not row._meta.auto_field]
    columns, places = ", ".join(map(_column, fields)), ", ".join(["%s"] * len(fields))
    _write(f"INSERT INTO {row._meta.db_table} ({columns}) VALUES ({places})", row, fields)
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: models.Model, *names: str) -> None:
    """`row.save()` of these fields or all, for what every tap changes outside the journal."""
    key = row._meta.pk
    fields: list[Any] = [row._meta.get_field(name) for name in names]
    fields = fields or [each for each in row._meta.concrete_fields if each is not key]
    sets = ", ".join(f"{_column(each)} = %s" for each in fields)
    _write(f"UPDATE {row._meta.db_table} SET {sets} WHERE {_column(key)} = %s", row, [*fields, key])


def insert_many(model: type[models.Model], names: Sequence[str], rows: Sequence[Any]) -> None:
    """`bulk_create` of plain values: making thousands of models takes ten times as long."""
    columns = ", ".join(_column(model._meta.get_field(name)) for name in names)
    places = ", ".join(["%s"] * len(names))
    _write_many(f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({places})", rows)


def delete_many(model: type[models.Model], by: str, values: Iterable[Any]) -> None:
    """With no search for rows that link to these, which the database would refuse."""
    column = _column(model._meta.get_field(by))
    _write_many(f"DELETE FROM {model._meta.db_table} WHERE {column} = %s", [*zip(values)])


def update_many(
    model: type[models.Model], name: str, by: Sequence[str], rows: Sequence[Any]
) -> None:
    """Each row is the field's new value, and then the values that find where it goes."""
    field, *keys = (f"{_column(model._meta.get_field(each))} = %s" for each in (name, *by))
    _write_many(f"UPDATE {model._meta.db_table} SET {field} WHERE {' AND '.join(keys)}", rows)


def _write_many(sql: str, rows: Sequence[Any]) -> None:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.executemany(sql, rows)


def _column(field: Any) -> str:
    return f'"{field.column}"'


def _write(sql: str, row: models.Model, fields: list[Any]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    values = [each.get_db_prep_save(getattr(row, each.attname), database) for each in fields]
    with database.cursor() as cursor:
        cursor.execute(sql, values)
