"""Runs database work for sockets and the ticker off the event loop, on threads of its own."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from asgiref.sync import sync_to_async
from django.db import Error as DatabaseError
from django.db import connection

P = ParamSpec("P")
T = TypeVar("T")

# SQLite takes one writer at a time, and a queue is fairer than its busy-waiting.
_SQLITE = connection.vendor == "sqlite"
_executor = ThreadPoolExecutor(1 if _SQLITE else 6, thread_name_prefix="play")


async def in_thread(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    def run() -> T:
        try:
            return work(*args, **kwargs)
        except DatabaseError:
            connection.close()
            raise
        finally:
            if not _SQLITE:  # back to the pool; SQLite's is kept, as opening costs more than a move
                connection.close()

    return await sync_to_async(run, thread_sensitive=False, executor=_executor)()
