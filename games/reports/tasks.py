from games.reports import files
from schoolgames.celery import app


@app.task
def make_file(file_id: str) -> None:
    files.make(file_id)
