"""The Celery tasks for metrics. Their names and arguments are public."""

from celery import shared_task

from games.progress import analysis, backlog, dates


def queue_analysis() -> None:
    backlog.queue_stale()
    if table_ids := backlog.next_tables():
        analyse_tables.delay(table_ids)
    elif topic_ids := backlog.next_topics():
        compute_summaries.delay(topic_ids)
    if dated_ids := dates.next_due():
        compute_dated.delay(dated_ids)


@shared_task
def analyse_tables(table_ids: list[str]) -> None:
    analysis.analyse_tables(table_ids)
    # In a long queue the same figures would be outdated again by the next batch.
    if len(table_ids) == backlog.BATCH:
        queue_analysis()
    elif topic_ids := backlog.next_topics():
        compute_summaries.delay(topic_ids)


@shared_task
def compute_summaries(summary_ids: list[int]) -> None:
    analysis.compute_figures(summary_ids)
    if len(summary_ids) == backlog.BATCH:
        queue_analysis()


@shared_task
def compute_dated(dated_ids: list[int]) -> None:
    dates.compute(dated_ids)
    if len(dated_ids) == backlog.BATCH and (more := dates.next_due()):
        compute_dated.delay(more)
