"""Writing one shape of query's SQL, and making rows of its answers. `kept_sql` is the way in."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import count
from operator import itemgetter
from typing import Any, NamedTuple

from django.core.exceptions import EmptyResultSet, FieldError, ValidationError
from django.db import DEFAULT_DB_ALIAS, connection, connections, models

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


class Where(NamedTuple):
    """The shape of a `Q`."""

    children: tuple[Any, ...]
    connector: str
    negated: bool


@lru_cache(maxsize=2000)
def compiled(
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

    def lookup(part: Any) -> Any:
        if isinstance(part, Where):
            children = map(lookup, part.children)
            return models.Q(*children, _connector=part.connector, _negated=part.negated)
        return part[0], marked(part[1])

    def filled(call: Call) -> Call:
        args = tuple(lookup(each) if isinstance(each, Where) else each for each in call.args)
        return Call(call.method, args, tuple(map(lookup, call.lookups)))

    try:
        calls = list(map(filled, shape))
        rows, fields, build = _as_columns(model, calls)
        sql, params = rows.query.sql_with_params()
    except (NotPlain, EmptyResultSet, FieldError, ValidationError, TypeError, ValueError):
        return None  # A real queryset will have the right answer, or the right complaint.
    if not all(mark in params for mark in marks):
        return None
    if shape and shape[-1].method == "count":
        sql = f"SELECT COUNT(*) FROM ({sql}) AS counted"
    # Any other parameter is the same each time.
    places = [(marks.index(each) if each in marks else None, each) for each in params]
    convert = _converter(fields)

    def run(values: list[Any]) -> list[Any]:
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, [each if at is None else values[at] for at, each in places])
            rows = cursor.fetchall()
        return list(map(build, map(convert, rows) if convert else rows))

    return run


Build = Callable[[Sequence[Any]], Any]


def _as_columns(model: type[models.Model], calls: list[Call]) -> tuple[Any, list[Any], Build]:
    """The same query for bare columns, their fields, and what makes a result of them."""
    rows: Any = models.QuerySet(model)
    related: list[str] = []
    listed, end = None, ""
    for call in calls:
        if call.method in ("first", "exists", "count"):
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
    if end == "count":
        if listed:
            raise NotPlain
        return rows.order_by().values_list("pk"), [], lambda row: row[0]
    if listed:
        if dict(listed.lookups).keys() - {"flat"}:
            raise NotPlain
        paths = list(listed.args)
        # With `distinct`, what it is ordered by is selected too.
        flat, width = dict(listed.lookups).get("flat"), len(paths)
        build = itemgetter(0) if flat else lambda row: tuple(row[:width])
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


def _converter(fields: list[Any]) -> Callable[[Sequence[Any]], Sequence[Any]] | None:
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

    return converted if steps else None
