"""Queries that are built once, since building one takes Django longer than running it does."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from datetime import datetime
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple
from uuid import UUID

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import BigIntegerField, Expression, Field, Model, QuerySet, UUIDField

Arguments = TypeVarTuple("Arguments")
RowT = TypeVar("RowT")
# Each length of a list is a query of its own, so long ones are not kept.
MOST_VALUES = 12
_UUID: "UUIDField[UUID, UUID]" = UUIDField()


def prepared(
    build: Callable[[*Arguments], "QuerySet[Any, RowT]"],
) -> Callable[[*Arguments], list[RowT]]:
    """Turn a function that builds a query into one that runs it.

    `build` is called once, with stand-ins for its arguments. It may only hand them to lookups, and
    must read nothing else that changes, such as the time. An argument is a row, id, number, text or
    time, or a list of them; None matches nothing. A bool is passed as it is, and a query is built
    for each of its values.
    """

    kept: dict[tuple[object, ...], _Compiled] = {}

    @wraps(build)
    def run(*arguments: *Arguments) -> list[RowT]:
        connection = connections[DEFAULT_DB_ALIAS]
        values = [value for each in arguments for value in _values(each)]
        compiled = kept.get(key := tuple(map(_shape, arguments)))
        if compiled is None:
            stand_ins: Any = _stand_ins(arguments)
            compiled = _Compiled(build(*stand_ins), connection)
            if len(values) <= MOST_VALUES:
                kept[key] = compiled
        rows: list[RowT] = compiled.run(values, connection)
        return rows

    return run


def first(rows: list[RowT]) -> RowT | None:
    return rows[0] if rows else None


class _Slots(Expression):
    """Stands for the values at some places."""

    def __init__(self, places: range) -> None:
        super().__init__(Field())
        self.places = places

    def as_sql(self, compiler: object, connection: object) -> tuple[str, list[Any]]:
        if not self.places:
            raise EmptyResultSet
        return ", ".join("%s" for _ in self.places), [*map(_Place, self.places)]


class _Place(int):
    pass


def _stand_ins(arguments: Iterable[object]) -> Iterator[object]:
    place = 0
    for each in arguments:
        places = range(place, place := place + len(_values(each)))
        yield each if isinstance(each, bool) else _Slots(places)


def _values(argument: object) -> list[object]:
    return argument if isinstance(argument, list) else [argument]


def _shape(argument: object) -> object:
    if isinstance(argument, list):
        return len(argument)
    return argument if isinstance(argument, bool) else None


class _Compiled:
    """Django's own compiler, which still makes the rows, with its other work remembered."""

    def __init__(self, rows: Any, connection: BaseDatabaseWrapper) -> None:
        self.rows = rows.all()
        self.compiler = compiler = self.rows.query.get_compiler(connection=connection)
        try:
            self.sql, self.parameters = compiler.as_sql()
        except EmptyResultSet:
            self.sql, self.parameters = "", ()
        columns = [column for column, *_ in compiler.select[: compiler.col_count]]
        converters = compiler.get_converters(columns)
        compiler.get_converters = lambda columns: converters

    def run(self, values: list[object], connection: BaseDatabaseWrapper) -> list[Any]:
        if not self.sql:
            return []
        given = [
            _stored(values[each], connection) if isinstance(each, _Place) else each
            for each in self.parameters
        ]
        rows, compiler = self.rows.all(), copy(self.compiler)
        compiler.connection, compiler.as_sql = connection, lambda: (self.sql, given)
        rows.query.get_compiler = lambda *arguments, **options: compiler
        return list(rows)


def _stored(value: object, connection: BaseDatabaseWrapper) -> object:
    match value:
        case Model():
            return _stored(value.pk, connection)
        case UUID():
            return _UUID.get_db_prep_value(value, connection)
        case datetime():
            return connection.ops.adapt_datetimefield_value(value)
        case int() if abs(value) > BigIntegerField.MAX_BIGINT:
            return None
    return value
