"""The Celery tasks. Only the sweep is scheduled: it finds whatever work the database holds."""

from games.progress import analysis
from schoolgames.celery import app

BATCH = 200


@app.task
def sweep() -> None:
    for table_id in analysis.tables_to_analyse().values_list("id", flat=True)[:BATCH]:
        analyse_table.delay(table_id)
    for summary_id in analysis.summaries_to_compute().values_list("id", flat=True)[:BATCH]:
        compute_summary.delay(summary_id)


@app.task
def analyse_table(table_id: str) -> None:
    for summary_id in analysis.analyse_table(table_id):
        compute_summary.delay(summary_id)


@app.task
def compute_summary(summary_id: int) -> None:
    analysis.compute_summary(summary_id)
