from games.reports import files
from schoolgames.celery import app


@app.task
def sweep() -> None:
    for file_id in files.due():
        make.delay(file_id)


@app.task
def make(file_id: str) -> None:
    files.make(file_id)


@app.task
def purge() -> None:
    files.purge()
