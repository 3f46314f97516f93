"""What analysis still has to do. It is a fact in the database, so a lost task loses nothing.

A table is pending while `analysed_seq < seq`, and a pupil's topic while `computed_revision <
revision`. Rows of a game that is not installed are left alone.
"""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.play.models import UNANALYSED, UNFINISHED, Table
from games.progress.models import OUTDATED, FailedAnalysis, MetricsVersion, PupilTopic, Retried
from games.spec.registry import GAMES

# Unfinished games count too, but are not worth analysing after every move.
QUIET_FOR = timedelta(seconds=30)
BATCH = 100
SECONDS_BEFORE_RETRY = (5, 15, 60, 300)  # the last is repeated

logger = logging.getLogger(__name__)


def tables() -> QuerySet[Table]:
    at_rest = ~Q(status__in=UNFINISHED) | Q(changed_at__lte=timezone.now() - QUIET_FOR)
    return Table.objects.filter(UNANALYSED, at_rest, game__in=GAMES).order_by("-changed_at")


def topics() -> QuerySet[PupilTopic]:
    return PupilTopic.objects.filter(OUTDATED, game__in=GAMES).order_by("id")


def next_tables() -> list[str]:
    due = tables().exclude(failed_analysis__due_at__gt=timezone.now())
    return list(due.values_list("id", flat=True)[:BATCH])


def next_topics() -> list[int]:
    due = topics().exclude(failures__gt=0, due_at__gt=timezone.now())
    return list(due.values_list("id", flat=True)[:BATCH])


@transaction.atomic
def outdate(pupil_topics: QuerySet[PupilTopic], **changes: object) -> None:
    in_order = pupil_topics.select_for_update().order_by("id").values_list("id")
    PupilTopic.objects.filter(id__in=in_order).update(
        revision=F("revision") + 1, due_at=timezone.now(), **changes
    )


def age_topics() -> None:
    """At midnight "the last 7 days" are other days."""
    outdate(PupilTopic.objects.filter(ages_at__lte=timezone.now(), game__in=GAMES), ages_at=None)


def queue_stale() -> None:
    """Queues all of a game's tables when its metrics have a new version."""
    known = dict(MetricsVersion.objects.values_list("game", "version"))
    for game, spec in GAMES.items():
        if known.get(game) != spec.metrics.version:
            # A batch at a time, so that no move waits long for its table. The version comes last.
            ids = list(Table.objects.filter(game=game).values_list("id", flat=True))
            for first in range(0, len(ids), BATCH):
                Table.objects.filter(id__in=ids[first : first + BATCH]).update(analysed_seq=0)
            outdate(PupilTopic.objects.filter(game=game))
            MetricsVersion.objects.update_or_create({"version": spec.metrics.version}, game=game)


def back_off(work: Retried) -> None:
    """Call it while handling the exception."""
    seconds = SECONDS_BEFORE_RETRY[min(work.failures, len(SECONDS_BEFORE_RETRY) - 1)]
    logger.exception("Analysis raised, and is tried again in %s seconds: %s", seconds, work)
    type(work)._default_manager.filter(pk=work.pk).update(
        failures=F("failures") + 1, due_at=timezone.now() + timedelta(seconds=seconds)
    )


def is_failing(times: int) -> bool:
    failed = FailedAnalysis.objects.filter(failures__gte=times, table__game__in=GAMES)
    return failed.exists() or topics().filter(failures__gte=times).exists()
