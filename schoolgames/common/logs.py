"""A log that can be read at a glance, with no secret and no child's name in it."""

import logging
from time import monotonic
from traceback import format_tb
from typing import Any

QUIET_SECONDS = 30
OFTEN = {"often": True}  # as `extra`, for a line that every request may cause
# By name, since the database, Redis and Celery each have their own.
OUTAGES = {"OperationalError", "InterfaceError", "ConnectionError", "TimeoutError"}


def _is_outage(error: BaseException) -> bool:
    return any(kind.__name__ in OUTAGES for kind in type(error).__mro__)


def _describe(error: BaseException) -> str:
    """With its text only where that tells of the machine: elsewhere it may quote a row."""
    kind = type(error).__name__
    if _is_outage(error) or isinstance(error, OSError):
        text = getattr(error, "strerror", None) or str(error)
        return ": ".join([kind, *text.splitlines()[:1]])
    return kind


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s [%(process)d] %(name)s: %(message)s")

    def format(self, original: logging.LogRecord) -> str:
        record: Any = logging.makeLogRecord({**vars(original), "exc_text": None})
        if hasattr(record, "request"):
            # Django names the path, which can be a secret link.
            route = getattr(record.request.resolver_match, "route", "…")
            record.msg = f"{record.status_code} for {record.request.method} /{route}"
            record.args = ()
        elif record.name == "celery.app.trace" and isinstance(record.args, dict):
            record.msg = "Task %(name)s failed."  # Celery quotes the exception
        error = record.exc_info and record.exc_info[1]
        if error and _is_outage(error):  # where in the code it was noticed says nothing
            record.exc_info = None
            return f"{super().format(record)} ({_describe(error)})"
        return super().format(record)

    def formatException(self, ei: Any) -> str:  # noqa: N802
        error = ei[1]
        parts: list[str] = []
        while error is not None and len(parts) < 5:
            frames = "".join(format_tb(error.__traceback__))
            parts.append(f"Traceback (most recent call last):\n{frames}{_describe(error)}")
            error = error.__cause__
        return "\nwhich led to\n".join(reversed(parts))


class NoRepeats(logging.Filter):
    """An outage makes a thousand tablets fail alike. It is said once each half minute."""

    def __init__(self) -> None:
        super().__init__()
        self.said: dict[object, tuple[float, int]] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info and record.exc_info[1]
        if not hasattr(record, "often") and not (error and _is_outage(error)):
            return getattr(record, "status_code", None) != 503  # its cause has a line of its own
        alike = (record.pathname, record.lineno, type(error))
        at, missed = self.said.get(alike, (-QUIET_SECONDS, 0))
        if monotonic() - at < QUIET_SECONDS:
            self.said[alike] = (at, missed + 1)
            return False
        self.said[alike] = (monotonic(), 0)
        if missed:
            record.msg = f"{record.msg} [and {missed} more like it]"
        return True
