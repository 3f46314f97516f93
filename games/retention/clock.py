"""The time by which things are deleted. A wrong date on the server must destroy nothing.

The worker reads the clock every minute. A gap between two readings may be a wrong clock or a
laptop that was off for the summer, and nothing tells them apart. So a long gap counts as a
weekend at first, and the rest of it is believed once the server has run for another week.
"""

import logging
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from accounts.models import Staff
from games.retention.models import Clock, ClockJump

LONGEST_STEP = timedelta(days=3)
DOUBTED_FOR = timedelta(days=7)

logger = logging.getLogger(__name__)


class Reading(NamedTuple):
    now: datetime  # what the clock says
    trusted: datetime  # it is at least this late, even if the latest jumps were wrong
    time_run: timedelta  # all steps added up: measure a wait on this, and no jump can skip it


@transaction.atomic
def read() -> Reading:
    clock, _new = Clock.objects.select_for_update().get_or_create(
        id=1, defaults={"read_at": _last_known_time()}
    )
    now = timezone.now()
    gap = now - clock.read_at
    # A step back counts too, so that a clock that goes to and fro gains nothing.
    step = max(-LONGEST_STEP, min(gap, LONGEST_STEP))
    clock.read_at, clock.time_run = now, clock.time_run + step
    clock.save()
    if step != gap:
        logger.warning("The clock has moved by %s days since it was last read.", gap.days)
        ClockJump.objects.create(skipped=gap - step, believed_from=clock.time_run + DOUBTED_FOR)
    ClockJump.objects.filter(believed_from__lte=clock.time_run).delete()
    return Reading(now, now - doubted(), clock.time_run)


def doubted() -> timedelta:
    """How far ahead the clock may be. A jump that has been corrected cancels out."""
    skipped = sum(ClockJump.objects.values_list("skipped", flat=True), timedelta())
    return max(skipped, timedelta())


def time_run() -> timedelta:
    """As of the last reading, for pages, which should not write."""
    return Clock.objects.values_list("time_run", flat=True).first() or timedelta()


def _last_known_time() -> datetime:
    """For data whose clock has never been read."""
    return Staff.objects.aggregate(last=Max("last_login"))["last"] or timezone.now()
