"""From the log to stored figures, in two steps that may each be repeated or lost.

What is still to do is a fact in the database: `analysed_seq < seq` on a table, and
`computed_revision < revision` on a summary.
"""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.play.export import record_of
from games.play.models import UNANALYSED, UNFINISHED, Table
from games.progress.metrics import METRICS
from games.progress.metrics.evidence import GameEvidence
from games.progress.models import OUTDATED, Evidence, Summary
from games.rules.records import replay

# Unfinished games count too, but are not worth analysing after every move.
QUIET_FOR = timedelta(seconds=30)


def tables_to_analyse() -> QuerySet[Table]:
    at_rest = ~Q(status__in=UNFINISHED) | Q(changed_at__lte=timezone.now() - QUIET_FOR)
    return Table.objects.filter(UNANALYSED).filter(at_rest).order_by("-changed_at")


def summaries_to_compute() -> QuerySet[Summary]:
    return Summary.objects.filter(OUTDATED).order_by("id")


def analyse_table(table_id: str) -> list[int]:
    """Stores what the table's log shows of each child. Returns the summaries that it outdated."""
    table = Table.objects.filter(UNANALYSED, id=table_id).select_related("school").first()
    if table is None:
        return []
    played = replay(record_of(table)) if table.started_at else None
    observed = METRICS[table.game].observe(played) if played else {}

    with transaction.atomic():
        claim = Table.objects.filter(id=table_id, analysed_seq__lt=table.seq)
        if not claim.update(analysed_seq=table.seq) or played is None:
            return []
        summary_ids = []
        for pupil_id, facts in sorted(observed.items()):  # one order of locks for all workers
            summary, _ = Summary.objects.get_or_create(
                pupil_id=pupil_id, game=table.game, topic=played.topic
            )
            Summary.objects.filter(id=summary.id).update(revision=F("revision") + 1)
            Evidence.objects.update_or_create(
                summary=summary, table=table, defaults={"facts": facts}
            )
            summary_ids.append(summary.id)
        return summary_ids


def compute_summary(summary_id: int) -> None:
    summary = summaries_to_compute().filter(id=summary_id).select_related("pupil__school").first()
    if summary is None:
        return
    zone = summary.pupil.school.zone
    rows = summary.evidence.order_by("table__started_at", "table_id")
    games = [
        GameEvidence(started.astimezone(zone), facts)
        for started, facts in rows.values_list("table__started_at", "facts")
        if started
    ]
    figures = METRICS[summary.game].summarise(summary.topic, games)
    # A slower worker must not overwrite what a faster one made of newer evidence.
    Summary.objects.filter(id=summary_id, computed_revision__lt=summary.revision).update(
        figures=figures, computed_revision=summary.revision
    )
