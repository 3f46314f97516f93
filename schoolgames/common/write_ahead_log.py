"""Gets erased rows out of SQLite's files, without making moves wait.

Deleted pages are zeroed, but the write-ahead log holds older copies of them. Emptying it stops
all writers until every reader has finished, and a backup reads for a long time. So an attempt
gives up quickly, and a file beside the database asks the worker to try again.
"""

from pathlib import Path

from django.db import connection, transaction

LONGEST_WAIT_MS = 100


def empty_after_commit() -> None:
    if connection.vendor == "sqlite":
        _request().touch()  # before the commit, so that a crash cannot lose it
        transaction.on_commit(_try_to_empty)


def empty_if_requested() -> None:
    if connection.vendor == "sqlite" and _request().exists():
        _try_to_empty()


def _request() -> Path:
    return Path(f"{connection.settings_dict['NAME']}-erased")


def _try_to_empty() -> None:
    if _copy_into_database() and _truncate():
        _request().unlink(missing_ok=True)
    else:
        _request().touch()


def _copy_into_database() -> bool:
    """Stops no writer. It falls short while someone is still reading an older state."""
    with connection.cursor() as cursor:
        _busy, pages, copied = cursor.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    return bool(pages == copied)


def _truncate() -> bool:
    with connection.cursor() as cursor:
        (usual_wait,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout={LONGEST_WAIT_MS}")
        try:
            busy, _pages, _copied = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            cursor.execute(f"PRAGMA busy_timeout={usual_wait}")
    return not busy
