"""What this web process has been doing lately, for the log and for /healthz."""

import logging
from dataclasses import dataclass, field
from time import monotonic

from django.db import InterfaceError, OperationalError

OUTAGES = (InterfaceError, OperationalError)  # the database is away, full or locked
OUTAGE_SECONDS = 8  # tablets try again sooner than this
REPORT_SECONDS = 60

logger = logging.getLogger(__name__)


@dataclass
class Pulse:
    started_at: float = field(default_factory=monotonic)
    sockets: int = 0
    move_seconds: list[float] = field(default_factory=list)
    outage_at: float | None = None

    def note_move(self, seconds: float) -> None:
        self.move_seconds.append(seconds)

    @property
    def had_outage_lately(self) -> bool:
        return self.outage_at is not None and monotonic() - self.outage_at < OUTAGE_SECONDS

    def note_outage(self) -> None:
        self.outage_at = monotonic()
        logger.error("The database cannot be used. Tablets will try again.", exc_info=True)

    async def report(self) -> float:
        """One line a minute while anyone is playing."""
        times, self.move_seconds = sorted(self.move_seconds), []
        if times:
            middle, slowest = times[len(times) // 2] * 1000, times[-1] * 1000
            line = "%d sockets; %d moves in the last minute, taking %.0f ms, at worst %.0f ms"
            logger.info(line, self.sockets, len(times), middle, slowest)
        return REPORT_SECONDS


pulse = Pulse()
