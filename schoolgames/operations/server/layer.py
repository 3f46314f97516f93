from time import monotonic

from channels.layers import InMemoryChannelLayer


class InMemoryLayer(InMemoryChannelLayer):
    """Channels scans every socket for expired messages on each message. Once a second is enough."""

    _next_sweep = 0.0

    def _clean_expired(self) -> None:
        if monotonic() >= self._next_sweep:
            self._next_sweep = monotonic() + 1
            super()._clean_expired()  # type: ignore[misc]
