"""The Celery tasks for metrics. The sweep finds whatever work the database holds."""

from games.progress import analysis
from schoolgames.celery import app


@app.task
def sweep() -> None:
    if table_ids := analysis.next_tables():
        analyse_tables.delay(table_ids)
    elif summary_ids := analysis.next_summaries():
        compute_summaries.delay(summary_ids)


@app.task
def analyse_tables(table_ids: list[str]) -> None:
    analysis.analyse_tables(table_ids)
    # In a backlog the same summaries would be outdated again by the next batch.
    if len(table_ids) == analysis.BATCH:
        sweep.delay()
    else:
        compute_summaries.delay(analysis.next_summaries())


@app.task
def compute_summaries(summary_ids: list[int]) -> None:
    for summary_id in summary_ids:
        analysis.compute_summary(summary_id)
    if len(summary_ids) == analysis.BATCH:
        sweep.delay()


@app.task
def age_summaries() -> None:
    analysis.age_summaries()
