"""Figures between a teacher's own dates.

They take too long to work out while a page waits. So a page orders them, the worker makes them
and keeps them up to date, and they are deleted a day later.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.progress import backlog
from games.progress.history import History
from games.progress.models import DatedFigures, PupilTopic
from games.progress.scope import Scope, Where
from games.progress.summaries import figures_in
from games.spec.registry import GAMES
from schoolgames.common.outages import OUTAGES
from schoolgames.common.prepared import prepared

KEPT_FOR = timedelta(days=1)
UNMADE = Q(revision=None)
BEHIND = UNMADE | Q(revision__lt=F("pupil_topic__revision"))


def order(pupil_ids: Collection[str], scope: Scope) -> QuerySet[DatedFigures]:
    """A row for each subject that these children have played, made or not."""
    assert scope.dates
    wanted = {"first_day": scope.dates[0], "last_day": scope.dates[1], "setting": scope.setting}
    topics = PupilTopic.objects.filter(pupil__in=pupil_ids, game__in=GAMES)
    rows = DatedFigures.objects.filter(pupil_topic__in=topics, **wanted)
    new = topics.exclude(id__in=rows.values("pupil_topic")).values_list("id", flat=True)
    expires_at = timezone.now() + KEPT_FOR
    DatedFigures.objects.bulk_create(
        (DatedFigures(pupil_topic_id=id_, expires_at=expires_at, **wanted) for id_ in new),
        ignore_conflicts=True,
    )
    return rows


def made_now(pupil_ids: Collection[str], scope: Scope) -> QuerySet[DatedFigures]:
    """Those with play. What the worker has not got to is made here, for a file or a program."""
    rows = order(pupil_ids, scope)
    for row in rows.filter(UNMADE).select_related("pupil_topic__pupil__school"):
        _make(row)
    return rows.filter(figures__isnull=False)


def next_due() -> list[int]:
    return _due(list(GAMES), timezone.now())


@prepared
def _due(games: list[str], now: datetime) -> QuerySet[DatedFigures, int]:
    due = DatedFigures.objects.filter(BEHIND, pupil_topic__game__in=games)
    due = due.exclude(failures__gt=0, due_at__gt=now)
    return due.order_by("-id").values_list("id", flat=True)[: backlog.BATCH]


def compute(ids: Collection[int]) -> None:
    for id_ in ids:
        behind = DatedFigures.objects.filter(BEHIND, id=id_)
        if row := behind.select_related("pupil_topic__pupil__school").first():
            try:
                _make(row)
            except OUTAGES:
                raise
            except Exception:
                backlog.back_off(row)


def _make(row: DatedFigures) -> None:
    topic = row.pupil_topic
    scope = Scope(setting=Where(row.setting), dates=(row.first_day, row.last_day))
    DatedFigures.objects.filter(UNMADE | Q(revision__lt=topic.revision), id=row.id).update(
        revision=topic.revision,
        metrics_version=GAMES[topic.game].metrics.version,
        failures=0,
        figures=figures_in(History(topic, topic.pupil.school), scope),
    )
