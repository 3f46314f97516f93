"""What analysis still has to do. It is a fact in the database, so a lost task loses nothing.

A table is pending while `analysed_seq < seq`, and a pupil's topic while `computed_revision <
revision`. Rows of a game that is not installed are left alone.
"""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.play.models import UNANALYSED, UNFINISHED, Table
from games.progress.models import OUTDATED, FailedAnalysis, MetricsVersion, PupilTopic, Retried
from games.spec.registry import GAMES
from schoolgames.common.prepared import prepared

# Unfinished games count too, but are not worth analysing after every move.
QUIET_FOR = timedelta(seconds=30)
BATCH = 100
SECONDS_BEFORE_RETRY = (5, 15, 60, 300)  # the last is repeated

logger = logging.getLogger(__name__)


def tables() -> QuerySet[Table]:
    return _pending_tables(list(GAMES), timezone.now() - QUIET_FOR)


def topics() -> QuerySet[PupilTopic]:
    return _pending_topics(list(GAMES))


def next_tables() -> list[str]:
    return _due_tables(list(GAMES), timezone.now() - QUIET_FOR, timezone.now())


def next_topics() -> list[int]:
    return _due_topics(list(GAMES), timezone.now())


def if_pending(topic_id: int) -> list[PupilTopic]:
    return _topic_with(list(GAMES), topic_id)


def is_behind_for(pupil_ids: list[str]) -> bool:
    return bool(_topics_of(list(GAMES), pupil_ids))


def _pending_tables(games: list[str], quiet_since: datetime) -> QuerySet[Table]:
    at_rest = ~Q(status__in=UNFINISHED) | Q(changed_at__lte=quiet_since)
    return Table.objects.filter(UNANALYSED, at_rest, game__in=games).order_by("-changed_at")


def _pending_topics(games: list[str]) -> QuerySet[PupilTopic]:
    return PupilTopic.objects.filter(OUTDATED, game__in=games).order_by("id")


@prepared
def _due_tables(games: list[str], quiet_since: datetime, now: datetime) -> QuerySet[Table, str]:
    due = _pending_tables(games, quiet_since).exclude(failed_analysis__due_at__gt=now)
    return due.values_list("id", flat=True)[:BATCH]


@prepared
def _due_topics(games: list[str], now: datetime) -> QuerySet[PupilTopic, int]:
    due = _pending_topics(games).exclude(failures__gt=0, due_at__gt=now)
    return due.values_list("id", flat=True)[:BATCH]


@prepared
def _topic_with(games: list[str], topic_id: int) -> QuerySet[PupilTopic]:
    return _pending_topics(games).filter(id=topic_id).select_related("pupil__school")


@prepared
def _topics_of(games: list[str], pupil_ids: list[str]) -> QuerySet[PupilTopic, int]:
    return _pending_topics(games).filter(pupil__in=pupil_ids).values_list("id", flat=True)


@prepared
def _versions() -> QuerySet[MetricsVersion, tuple[str, int]]:
    return MetricsVersion.objects.values_list("game", "version")


@transaction.atomic
def outdate(pupil_topics: QuerySet[PupilTopic], **changes: object) -> None:
    in_order = pupil_topics.select_for_update().order_by("id").values_list("id")
    PupilTopic.objects.filter(id__in=in_order).update(
        revision=F("revision") + 1, due_at=timezone.now(), **changes
    )


def start_afresh(chosen: QuerySet[Table]) -> None:
    """Has the tables analysed again from their logs. The old figures show until then."""
    chosen.filter(game__in=GAMES).update(analysed_seq=0)


def age_topics() -> None:
    """At midnight "the last 7 days" are other days."""
    outdate(PupilTopic.objects.filter(ages_at__lte=timezone.now(), game__in=GAMES), ages_at=None)


def queue_stale() -> None:
    """Queues all of a game's tables when its metrics have a new version."""
    known = dict(_versions())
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
