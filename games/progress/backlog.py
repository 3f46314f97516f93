"""What analysis still has to do. It is a fact in the database, so a lost task loses nothing.

A table is pending while `analysed_seq < seq`, and a child's figures while `computed_revision <
revision`. Rows of a game that is not installed are left alone.
"""

import logging
from collections.abc import Collection
from datetime import date, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Coalesce, Least
from django.utils import timezone

from accounts.models import Pupil
from games.assignments.sheets import Sheet
from games.play.models import UNANALYSED, UNFINISHED, Table
from games.progress.models import OUTDATED, FailedAnalysis, Freshness, MetricsVersion, Retried
from games.spec.registry import GAMES

# Unfinished games count too, but are not worth analysing after every move.
QUIET_FOR = timedelta(seconds=30)
LONG_AGO = timedelta(minutes=10)
BATCH, PUPILS_AT_ONCE = 100, 10
SECONDS_BEFORE_RETRY = (5, 15, 60, 300)  # the last is repeated

logger = logging.getLogger(__name__)


def tables() -> QuerySet[Table]:
    at_rest = ~Q(status__in=UNFINISHED) | Q(changed_at__lte=timezone.now() - QUIET_FOR)
    return Table.objects.filter(UNANALYSED, at_rest, game__in=GAMES).order_by("-changed_at")


def pupils() -> QuerySet[Freshness]:
    return Freshness.objects.filter(OUTDATED).order_by("-due_at")


def next_tables() -> list[str]:
    due = tables().exclude(failed_analysis__due_at__gt=timezone.now())
    return list(due.values_list("id", flat=True)[:BATCH])


def next_pupils() -> list[str]:
    due = pupils().exclude(failures__gt=0, due_at__gt=timezone.now())
    return list(due.values_list("pupil", flat=True)[:PUPILS_AT_ONCE])


def is_behind_for(pupil_ids: Collection[str]) -> bool:
    return pupils().filter(pupil__in=pupil_ids).exists()


def is_rebuilding() -> bool:
    """Whether records may be empty or partial for now, as after an upgrade."""
    old_games = tables().filter(changed_at__lt=timezone.now() - LONG_AGO, failed_analysis=None)
    return old_games.exists() or pupils().filter(computed_revision=0, failures=0).exists()


@transaction.atomic
def outdate(chosen: QuerySet[Freshness], since: date | None = date.min) -> None:
    """`since` is the first day whose evidence has changed, if any has."""
    earliest = Least(Coalesce("changed_since", Value(since)), Value(since))
    Freshness.objects.filter(pk__in=chosen.select_for_update().order_by("pk").values("pk")).update(
        revision=F("revision") + 1,
        due_at=timezone.now(),
        ages_at=None,
        changed_since=earliest if since else F("changed_since"),
    )


@transaction.atomic
def note_change(pupil_ids: Collection[str], since: date = date.min) -> None:
    """In what these children's games or sheets show. A first record is made from the very start."""
    new = [Freshness(pupil_id=id_, changed_since=date.min) for id_ in sorted(pupil_ids)]
    Freshness.objects.bulk_create(new, ignore_conflicts=True)
    outdate(Freshness.objects.filter(pupil__in=pupil_ids), since)


def reread_sheets(children: QuerySet[Pupil]) -> None:
    """A child who has only worked on paper has no table to be found by."""
    has_one = Exists(Sheet.objects.marked().filter(pupil=OuterRef("id")))
    if ids := list(children.filter(has_one).values_list("id", flat=True)):
        note_change(ids)


def start_afresh(chosen: QuerySet[Table]) -> None:
    """Has the tables analysed again from their logs. The old figures show until then."""
    chosen.filter(game__in=GAMES).update(analysed_seq=0)


def age_figures() -> None:
    """At midnight "the last 7 days" are other days."""
    outdate(Freshness.objects.filter(ages_at__lte=timezone.now()), since=None)


def queue_unread_sheets() -> None:
    """Marking queues a sheet, so this only makes up for derived rows that were lost."""
    reread_sheets(Pupil.objects.filter(freshness=None))


def queue_stale() -> None:
    """Queues all of a game's tables when its metrics have a new version, and all sheets then."""
    known = dict(MetricsVersion.objects.values_list("game", "version"))
    for game, spec in GAMES.items():
        if known.get(game) != spec.metrics.version:
            # A batch at a time, so that no move waits long for its table. The version comes last.
            ids = list(Table.objects.filter(game=game).values_list("id", flat=True))
            for first in range(0, len(ids), BATCH):
                start_afresh(Table.objects.filter(id__in=ids[first : first + BATCH]))
            reread_sheets(Pupil.objects.all())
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
    return failed.exists() or pupils().filter(failures__gte=times).exists()
