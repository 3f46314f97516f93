from celery import shared_task

from games.reports import files


@shared_task
def make_file(file_id: str) -> None:
    files.make(file_id)
