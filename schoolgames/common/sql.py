"""Runs written-out statements, for the few places where the ORM costs more than all else."""

import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import msgspec
from django.db import DEFAULT_DB_ALIAS, OperationalError, connections

LOCK_ATTEMPTS = 100

_this_thread = threading.local()


def run(sql: str, values: Sequence[Any], *, prepare: bool = True) -> list[Any]:
    """On Django's connection, so inside its transaction. `prepare` is for text that recurs."""
    connection: Any = connections[DEFAULT_DB_ALIAS]
    connection.close_if_health_check_failed()
    if connection.connection is None:
        connection.ensure_connection()
    with connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            stored = [_for_sqlite(v) if type(v) is datetime else v for v in values]
            return list(connection.connection.execute(sql.replace("%s", "?"), stored))
        cursor = _psycopg_cursor(connection.connection, sql if prepare else "")
        cursor.execute(sql, values, prepare=prepare, binary=True)
        return [] if cursor.rownumber is None else list(cursor.fetchall())


def run_for_each(sql: str, values: Sequence[Any], each: Collection[Any]) -> list[Any]:
    """For a statement whose last values are a list: `IN ({})`."""
    listing = sql.format(", ".join(["%s"] * len(each)))
    return run(listing, [*values, *each], prepare=len(each) == 1) if each else []


def _for_sqlite(when: datetime) -> str:
    return str(when.astimezone(UTC).replace(tzinfo=None))


def _psycopg_cursor(connection: Any, sql: str) -> Any:
    """One for each statement, since it remembers how to convert that statement's values.

    Django's own binds values on the client, so the server would plan each statement anew.
    """
    if getattr(_this_thread, "connection", None) is not connection:
        _this_thread.connection, _this_thread.cursors = connection, {}
    if sql not in _this_thread.cursors:
        import psycopg  # an embedded server never loads it
        from psycopg.types.json import set_json_loads

        _this_thread.cursors[sql] = psycopg.Cursor(connection)
        set_json_loads(msgspec.json.decode, _this_thread.cursors[sql])
    return _this_thread.cursors[sql]


def poll_for_write_lock() -> None:
    """Has this thread ask for SQLite's write lock each millisecond.

    SQLite itself asks ever less often, and so sleeps through the gaps between others' writes.
    """
    connections[DEFAULT_DB_ALIAS].execute_wrappers.append(_ask_often)


def _ask_often(execute: Callable[..., Any], sql: str, values: Any, many: bool, context: Any) -> Any:
    database = context["connection"]
    if not database.connection.in_transaction and sql.startswith(("BEGIN", "UPDATE")):
        database.connection.execute("PRAGMA busy_timeout=1")
        try:
            for _attempt in range(LOCK_ATTEMPTS):
                with suppress(OperationalError):  # if it is not the lock, the last try raises it
                    return execute(sql, values, many, context)
        finally:
            usual = database.settings_dict["OPTIONS"]["timeout"] * 1000
            database.connection.execute(f"PRAGMA busy_timeout={usual}")
    return execute(sql, values, many, context)


def moment(stored: Any) -> Any:
    """SQLite's are in UTC without saying so."""
    return stored.replace(tzinfo=UTC) if stored and not stored.tzinfo else stored


def json(stored: Any) -> Any:
    """SQLite's is text."""
    return msgspec.json.decode(stored) if type(stored) is str else stored
