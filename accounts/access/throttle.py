"""Limits on guessing. Only failures count, so a class behind one address can always get in."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import FailedAttempt
from schoolgames.common.digests import digest


@dataclass(frozen=True)
class Throttle:
    name: str
    limit: int
    window: timedelta

    def blocks(self, subject: str) -> bool:
        return self._failures(subject).count() >= self.limit

    def admits(self, subject: str) -> bool:
        """Counts a guess as failed before it is checked, so that guessing at once gains nothing."""
        if self.blocks(subject):
            return False
        expires_at = timezone.now() + self.window
        FailedAttempt.objects.create(key=self._key(subject), expires_at=expires_at)
        return self._failures(subject).count() <= self.limit

    def forgive(self, subject: str) -> None:
        self._failures(subject).delete()

    def _failures(self, subject: str) -> QuerySet[FailedAttempt]:
        return FailedAttempt.objects.valid().filter(key=self._key(subject))

    def _key(self, subject: str) -> str:
        return digest(f"throttle.{self.name}", subject)


def address_of(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))
