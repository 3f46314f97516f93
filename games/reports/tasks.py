from celery import shared_task

from games.reports import files, mailing


@shared_task
def make_file(file_id: str) -> None:
    files.make(file_id)


@shared_task
def mail_family(mail_id: str) -> None:
    mailing.send(mail_id)


@shared_task
def mail_families() -> None:
    for mail_id in mailing.due():
        mail_family.delay(mail_id)
