"""Queries that are written with the ORM, but turned into SQL only once.

Building a query costs several times as much as running it, and a lesson runs the same few dozen
for every child.
"""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache, wraps
from itertools import count
from typing import Any, TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

Args = TypeVarTuple("Args")
Row = TypeVar("Row")
Shape = type | tuple[type, ...]  # of one argument

STAND_INS: dict[type, Callable[[int], object]] = {
    str: "stand-in {}".format,
    int: lambda number: 2**31 - 1 - number,
    datetime: lambda number: datetime(1900, 1, 1, tzinfo=UTC) + timedelta(seconds=number),
}
A_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def prepared(build: Callable[[*Args], QuerySet[Any, Row]]) -> Callable[[*Args], list[Row]]:
    """Makes a function that returns a queryset return its rows.

    `build` is called with stand-ins, so it may only pass its arguments on to lookups. Whatever
    can change must be an argument, the time included. Each is a str, an int, a datetime or a list
    of these, and an empty list finds nothing.
    """
    on_this_thread = threading.local()

    @wraps(build)
    def rows(*arguments: *Args) -> list[Row]:
        if [] in arguments:
            return []
        if not hasattr(on_this_thread, "query"):
            on_this_thread.query = lru_cache(maxsize=16)(lambda shapes: _Query(build, shapes))
        query: _Query = on_this_thread.query(tuple(map(_shape_of, arguments)))
        return query.run(arguments)

    return rows


def first(rows: Sequence[Row]) -> Row | None:
    return rows[0] if rows else None


class _Query:
    """A queryset whose compiler answers with the same SQL each time, and with the latest values."""

    def __init__(self, build: Callable[..., Any], shapes: Sequence[Shape]) -> None:
        numbers = count()
        stand_ins = [
            [STAND_INS[kind](next(numbers)) for kind in shape]
            if isinstance(shape, tuple)
            else STAND_INS[shape](next(numbers))
            for shape in shapes
        ]
        self.rows = build(*stand_ins)
        self.compiler = self.rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.fixed = self.compiler.as_sql()
        wanted = list(_values(stand_ins))
        self.slots = [wanted.index(each) if each in wanted else None for each in self.fixed]
        if any(each not in self.fixed for each in wanted):
            raise TypeError(f"{build.__name__} changes an argument, or leaves it unused.")
        if any(A_DAY.match(str(each)) for each in self.fixed if each not in wanted):
            raise TypeError(f"{build.__name__} must be given the time as an argument.")
        converters = self.compiler.get_converters([column for column, *_ in self.compiler.select])
        self.compiler.get_converters = lambda columns: converters
        self.rows.query.get_compiler = lambda *_, **__: self.compiler

    def run(self, arguments: Sequence[object]) -> list[Any]:
        given = list(_values(arguments))
        slots = zip(self.fixed, self.slots, strict=True)
        values = [fixed if slot is None else given[slot] for fixed, slot in slots]
        self.compiler.as_sql = lambda: (self.sql, values)
        self.compiler.connection = connections[DEFAULT_DB_ALIAS]
        return list(self.rows._iterable_class(self.rows))


def _shape_of(argument: object) -> Shape:
    return tuple(map(_kind_of, argument)) if isinstance(argument, list) else _kind_of(argument)


def _kind_of(value: object) -> type:
    for kind in STAND_INS:
        if isinstance(value, kind):
            return kind
    raise TypeError(f"A {type(value).__name__} cannot be an argument of a prepared query.")


def _values(arguments: Sequence[Any]) -> Iterator[object]:
    """As the database takes them."""
    adapt = connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value
    for argument in arguments:
        for value in argument if isinstance(argument, list) else [argument]:
            yield adapt(value) if isinstance(value, datetime) else value
