"""The manager of every model in a game. It answers as Django's does, and keeps the SQL.

Django spends most of a small query's time on writing its SQL. So a plain chain of calls is only
noted, and its SQL is written once for all chains of that shape. No row is ever kept. Anything
that isn't plain is handed to a real queryset.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from django.core.exceptions import EmptyResultSet, FieldError, ValidationError
from django.db import DEFAULT_DB_ALIAS, connection, models

M = TypeVar("M", bound=models.Model)

# A longer `in` list seldom comes twice.
LONGEST = 50
# SQL is written with numbers from here up, which are then found among its parameters.
MARKS = 1_900_000_000
LIMIT = "[:n]"


class NotPlain(Exception):
    pass


class Call(NamedTuple):
    """A queryset's method, its arguments, and its lookups or what is known of them."""

    method: str
    args: tuple[Any, ...] = ()
    lookups: tuple[tuple[str, Any], ...] = ()

    def on(self, rows: Any) -> Any:
        if self.method == LIMIT:
            return rows[: self.args[0]]
        return getattr(rows, self.method)(*self.args, **dict(self.lookups))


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
        if self._real is None and all(type(each) is str for each in args):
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
        if (run := _compiled(connection.vendor, manager.model, shape)) is None:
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

    if not call.lookups:
        return call
    return Call(call.method, call.args, tuple((n, of(n, value)) for n, value in call.lookups))


@lru_cache(maxsize=2000)
def _compiled(
    vendor: str, model: type[models.Model], shape: tuple[Call, ...]
) -> Callable[[list[Any]], list[Any]] | None:
    """Kept by `vendor`, since a scratch copy is in SQLite whatever the real database is."""
    marks: list[Any] = []
    numbers = count(MARKS)

    def marked(kind: Any) -> Any:
        if isinstance(kind, tuple):
            return list(map(marked, kind))
        if not isinstance(kind, type):
            return kind
        # The signs show up any lookup that escapes or otherwise alters its value.
        marks.append(mark := next(numbers) if kind is int else f"%_\\Aa {next(numbers)} ")
        return kind(pk=mark) if issubclass(kind, models.Model) else mark

    try:
        calls = [c._replace(lookups=tuple((n, marked(k)) for n, k in c.lookups)) for c in shape]
        rows, fields, build = _as_columns(model, calls)
        sql, params = rows.query.sql_with_params()
    except (NotPlain, EmptyResultSet, FieldError, ValidationError, TypeError, ValueError):
        return None  # A real queryset will have the right answer, or the right complaint.
    if not all(mark in params for mark in marks):
        return None
    # Any other parameter is the same each time.
    places = [(marks.index(each) if each in marks else None, each) for each in params]
    convert = _converter(fields)

    def run(values: list[Any]) -> list[Any]:
        with connection.cursor() as cursor:
            cursor.execute(sql, [each if at is None else values[at] for at, each in places])
            return [build(convert(row)) for row in cursor.fetchall()]

    return run


Build = Callable[[Sequence[Any]], Any]


def _as_columns(model: type[models.Model], calls: list[Call]) -> tuple[Any, list[Any], Build]:
    """The same query for bare columns, their fields, and what makes a result of them."""
    rows: Any = models.QuerySet(model)
    related: list[str] = []
    listed, end = None, ""
    for call in calls:
        if call.method in ("first", "exists"):
            end = call.method
        elif call.method in ("select_related", "values_list") and (listed or not call.args):
            raise NotPlain
        elif call.method == "select_related":
            related += call.args
        else:
            rows = call.on(rows)
            listed = call if call.method == "values_list" else listed
    build: Build
    if end == "exists":
        return rows.order_by().values_list("pk")[:1], [], tuple
    if listed:
        if dict(listed.lookups).keys() - {"flat"}:
            raise NotPlain
        paths = list(listed.args)
        build = (lambda row: row[0]) if dict(listed.lookups).get("flat") else tuple
    else:
        paths = []
        build = _builder(model, related, paths)
        rows = rows.values_list(*paths)
    if end == "first":
        rows = (rows if rows.ordered else rows.order_by("pk"))[:1]
    return rows, [_field_at(model, path) for path in paths], build


def _field_at(model: Any, path: str) -> Any:
    for name in path.split("__"):
        known = {each.name: each for each in model._meta.get_fields()} if model else {}
        if (field := model._meta.pk if name == "pk" and model else known.get(name)) is None:
            field = known.get(name.removesuffix("_id"))
        if field is None:
            raise NotPlain
        model = field.related_model
    return model._meta.pk if model else field


def _builder(model: Any, related: list[str], paths: list[str], within: str = "") -> Build:
    """Adds to `paths` the columns of this model, and of those selected with it."""
    names, start = [each.attname for each in model._meta.concrete_fields], len(paths)
    paths += [within + name for name in names]
    end, key = len(paths), start + names.index(model._meta.pk.attname)
    links = []
    for name in dict.fromkeys(path.partition("__")[0] for path in related):
        link = next((each for each in model._meta.get_fields() if each.name == name), None)
        if link is None or not (link.many_to_one or link.one_to_one):
            raise NotPlain
        deeper = [path.partition("__")[2] for path in related if path.startswith(f"{name}__")]
        links.append((link, _builder(link.related_model, deeper, paths, f"{within}{name}__")))

    def build(columns: Sequence[Any]) -> Any:
        if columns[key] is None:
            return None
        row = model.from_db(DEFAULT_DB_ALIAS, names, columns[start:end])
        for link, build_other in links:
            link.set_cached_value(row, other := build_other(columns))
            if link.one_to_one and other is not None:
                link.remote_field.set_cached_value(other, row)
        return row

    return build


def _converter(fields: list[Any]) -> Callable[[Sequence[Any]], Sequence[Any]]:
    """From what the database driver gives to what each field holds, such as JSON's values."""
    columns = (field.cached_col for field in fields)
    steps = [
        (place, convert, column)
        for place, column in enumerate(columns)
        for convert in connection.ops.get_db_converters(column)
        + column.get_db_converters(connection)
    ]

    def converted(row: Sequence[Any]) -> Sequence[Any]:
        values = list(row)
        for place, convert, column in steps:
            values[place] = convert(values[place], column, connection)
        return values

    return converted


class Manager(models.Manager[M]):
    # Django sets this on a related manager.
    instance: models.Model | None = None

    def _noted(self) -> Any:
        prefetched = hasattr(self.instance, "_prefetched_objects_cache")
        return self.get_queryset() if prefetched else Noted(self)

    # They take and give what Django's own do, and so keep its types.
    if not TYPE_CHECKING:
        all = property(lambda self: self._noted().all)
        exclude = property(lambda self: self._noted().exclude)
        filter = property(lambda self: self._noted().filter)
        get = property(lambda self: self._noted().get)
        select_related = property(lambda self: self._noted().select_related)
        values_list = property(lambda self: self._noted().values_list)
