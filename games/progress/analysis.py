"""From the log to stored figures, in two steps that may each be repeated or lost.

What is still to do is a fact in the database: `analysed_seq < seq` on a table, and
`computed_revision < revision` on a summary.
"""

import logging
from collections.abc import Collection, Iterator
from datetime import datetime, time, timedelta
from functools import cache

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.play.export import records
from games.play.models import UNANALYSED, UNFINISHED, Place, Table
from games.progress.metrics import METRICS
from games.progress.metrics.evidence import GameEvidence, by_week
from games.progress.models import OUTDATED, Evidence, Figures, Summary
from games.progress.scope import SCOPES, Period
from games.rules.errors import RuleError
from games.rules.fields import Json
from games.spec.registry import replay

# Unfinished games count too, but are not worth analysing after every move.
QUIET_FOR = timedelta(seconds=30)
BATCH = 100

Topic = tuple[str, str, int]  # pupil, game, topic

logger = logging.getLogger(__name__)


def tables_to_analyse() -> QuerySet[Table]:
    at_rest = ~Q(status__in=UNFINISHED) | Q(changed_at__lte=timezone.now() - QUIET_FOR)
    return Table.objects.filter(UNANALYSED).filter(at_rest).order_by("-changed_at")


def summaries_to_compute() -> QuerySet[Summary]:
    return Summary.objects.filter(OUTDATED).order_by("id")


def next_tables() -> list[str]:
    return list(tables_to_analyse().values_list("id", flat=True)[:BATCH])


def next_summaries() -> list[int]:
    return list(summaries_to_compute().values_list("id", flat=True)[:BATCH])


def start_afresh(tables: QuerySet[Table]) -> None:
    """Has the tables analysed again from their logs. The old figures show until then."""
    tables.update(analysed_seq=0)


def age_summaries() -> None:
    """At midnight "the last 7 days" are other days."""
    aged = Summary.objects.filter(ages_at__lte=timezone.now())
    aged.update(revision=F("revision") + 1, ages_at=None)


def analyse_tables(table_ids: Collection[str]) -> None:
    """Stores what the tables' logs show of each child, and marks their summaries outdated."""
    pending = Table.objects.filter(UNANALYSED, id__in=table_ids)
    read_at = dict(pending.values_list("id", "seq"))
    observed = list(_observe(Table.objects.filter(id__in=read_at)))

    with transaction.atomic():
        locked = Table.objects.select_for_update().filter(id__in=read_at).order_by("id")
        claimed = {
            id_ for id_, done in locked.values_list("id", "analysed_seq") if done < read_at[id_]
        }
        for seq in {read_at[id_] for id_ in claimed}:
            same = [id_ for id_ in claimed if read_at[id_] == seq]
            Table.objects.filter(id__in=same).update(analysed_seq=seq)
        # A child may have been erased since the log was read.
        seated = set(Place.objects.filter(table__in=claimed).values_list("table", "pupil"))
        observed = [entry for entry in observed if (entry[0], entry[1][0]) in seated]

        summary_ids = _summary_ids({topic for _, topic, _ in observed})
        before = Evidence.objects.filter(table__in=claimed)
        touched = {*summary_ids.values(), *before.values_list("summary", flat=True)}
        in_order = Summary.objects.select_for_update().filter(id__in=touched).order_by("id")
        Summary.objects.filter(id__in=list(in_order.values_list("id", flat=True))).update(
            revision=F("revision") + 1
        )
        before.delete()
        Evidence.objects.bulk_create(
            Evidence(table_id=table_id, summary_id=summary_ids[topic], facts=facts)
            for table_id, topic, facts in observed
        )


def _observe(tables: QuerySet[Table]) -> Iterator[tuple[str, Topic, Json]]:
    for record in records(tables):
        try:
            played = replay(record)
        except RuleError as error:  # it must not hold up every other child's figures
            logger.error("The log of table %s cannot be replayed: %s", record["id"], error)
            continue
        for pupil, facts in METRICS[record["game"]].observe(played).items():
            yield played.id, (pupil, record["game"], played.topic), facts


def _summary_ids(topics: set[Topic]) -> dict[Topic, int]:
    Summary.objects.bulk_create(
        (Summary(pupil_id=pupil, game=game, topic=topic) for pupil, game, topic in sorted(topics)),
        ignore_conflicts=True,
    )
    found = Summary.objects.filter(pupil__in={pupil for pupil, _, _ in topics})
    rows = found.values_list("pupil", "game", "topic", "id")
    return {(p, game, topic): id_ for p, game, topic, id_ in rows if (p, game, topic) in topics}


def compute_summary(summary_id: int) -> None:
    summary = summaries_to_compute().filter(id=summary_id).select_related("pupil__school").first()
    if summary is None:
        return
    school, metrics = summary.pupil.school, METRICS[summary.game]
    rows = summary.evidence.order_by("table__started_at", "table_id")
    played = [
        (GameEvidence(started.astimezone(school.zone), facts), setting)
        for started, setting, facts in rows.values_list(
            "table__started_at", "table__setting", "facts"
        )
        if started
    ]

    @cache  # most scopes hold the same games as another
    def figures_for(chosen: tuple[int, ...]) -> tuple[Json, list[Json]]:
        games = [played[index][0] for index in chosen]
        weeks = [{"week": str(day), **metrics.rates(week)} for day, week in by_week(games).items()]
        return metrics.summarise(summary.topic, games), weeks

    today, stored = school.today(), []
    for scope in SCOPES:
        chosen = tuple(
            index
            for index, (game, setting) in enumerate(played)
            if scope.holds(game.started.date(), setting, today)
        )
        if chosen:
            figures, weeks = figures_for(chosen)
            stored.append(Figures(summary=summary, figures=figures, weeks=weeks, **scope.as_dict))
    midnight = datetime.combine(today + timedelta(days=1), time(), school.zone)
    ages_at = midnight if any(row.period != Period.ALL for row in stored) else None

    with transaction.atomic():
        # A slower worker must not overwrite what a faster one made of newer evidence.
        behind = Summary.objects.filter(id=summary_id, computed_revision__lt=summary.revision)
        if behind.update(computed_revision=summary.revision, ages_at=ages_at):
            Figures.objects.filter(summary=summary).delete()
            Figures.objects.bulk_create(stored)


def take_a_step() -> None:
    if table_ids := next_tables():
        analyse_tables(table_ids)
    for summary_id in next_summaries():
        compute_summary(summary_id)


def catch_up() -> Iterator[int]:
    """Does all pending work in this process, yielding how much was done at each step."""
    while table_ids := next_tables():
        analyse_tables(table_ids)
        yield len(table_ids)
    while summary_ids := next_summaries():
        for summary_id in summary_ids:
            compute_summary(summary_id)
        yield 0
