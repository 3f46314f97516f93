"""What this web process has been doing lately, for the log and for /healthz."""

import logging
from dataclasses import dataclass, field
from time import monotonic

REPORT_SECONDS = 60

logger = logging.getLogger(__name__)


@dataclass
class ProcessStats:
    started_at: float = field(default_factory=monotonic)
    sockets: int = 0
    move_seconds: list[float] = field(default_factory=list)

    def note_move(self, seconds: float) -> None:
        self.move_seconds.append(seconds)

    async def report(self) -> float:
        """One line a minute while anyone is playing."""
        times, self.move_seconds = sorted(self.move_seconds), []
        if times:
            middle, slowest = times[len(times) // 2] * 1000, times[-1] * 1000
            line = "%d sockets; %d moves in the last minute, taking %.0f ms, at worst %.0f ms"
            logger.info(line, self.sockets, len(times), middle, slowest)
        return REPORT_SECONDS


process_stats = ProcessStats()
