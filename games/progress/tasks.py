"""The Celery tasks for metrics."""

from celery import shared_task

from games.progress import analysis


def queue_analysis() -> None:
    if table_ids := analysis.next_tables():
        analyse_tables.delay(table_ids)
    elif summary_ids := analysis.next_summaries():
        compute_summaries.delay(summary_ids)


@shared_task
def analyse_tables(table_ids: list[str]) -> None:
    analysis.analyse_tables(table_ids)
    # In a backlog the same summaries would be outdated again by the next batch.
    if len(table_ids) == analysis.BATCH:
        queue_analysis()
    else:
        compute_summaries.delay(analysis.next_summaries())


@shared_task
def compute_summaries(summary_ids: list[int]) -> None:
    for summary_id in summary_ids:
        analysis.compute_summary(summary_id)
    if len(summary_ids) == analysis.BATCH:
        queue_analysis()
