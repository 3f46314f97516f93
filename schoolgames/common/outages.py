"""Noticing that the database is away, full or locked, for the log and for /healthz."""

import logging
from time import monotonic

from django.db import InterfaceError, OperationalError

OUTAGES = (InterfaceError, OperationalError)
REMEMBERED_SECONDS = 8  # tablets try again sooner than this

logger = logging.getLogger(__name__)


class LastOutage:
    at: float | None = None

    @property
    def is_recent(self) -> bool:
        return self.at is not None and monotonic() - self.at < REMEMBERED_SECONDS

    def note(self) -> None:
        self.at = monotonic()
        logger.error("The database cannot be used. Tablets will try again.", exc_info=True)


last_outage = LastOutage()
