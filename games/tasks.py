"""The Celery tasks that run on a schedule. They find whatever work the database holds."""

from games.history import retention
from games.progress import analysis
from games.progress.tasks import queue_analysis
from games.reports import files
from games.reports.tasks import make_file
from schoolgames.celery import app


@app.task
def sweep() -> None:
    queue_analysis()
    for file_id in files.due():
        make_file.delay(file_id)


@app.task
def tidy() -> None:
    analysis.age_summaries()
    files.purge()
    retention.forget_expired()


@app.task
def purge() -> None:
    retention.purge()
