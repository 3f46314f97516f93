"""Keeps secrets and children's names out of the log."""

import logging
from traceback import format_tb
from types import TracebackType

ExceptionInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, ...]


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None
        if request := getattr(record, "request", None):  # Django names the path: it can be a secret
            match = getattr(request, "resolver_match", None)
            status, route = getattr(record, "status_code", ""), match.route if match else "…"
            if record.name != "django.security.DisallowedHost":
                record.msg, record.args = f"{status} for {request.method} /{route}", ()
        return super().format(record)

    def formatException(self, ei: ExceptionInfo) -> str:  # noqa: N802
        """Where it happened and its kind. Its text may quote a row or a name, so that stays out."""
        error = ei[1]
        parts: list[str] = []
        while error is not None and len(parts) < 5:
            frames = "".join(format_tb(error.__traceback__))
            parts.append(f"Traceback (most recent call last):\n{frames}{describe(error)}")
            error = error.__cause__
        return "\nwhich led to\n".join(reversed(parts))


def describe(error: BaseException) -> str:
    """With its text only where that tells of the machine and not of the data."""
    kind = type(error).__name__
    if isinstance(error, OSError):
        return f"{kind}: {error.strerror or error}"
    if kind in ("OperationalError", "InterfaceError", "ConnectionError", "TimeoutError"):
        return f"{kind}: {str(error).partition(chr(10))[0]}"
    return kind
