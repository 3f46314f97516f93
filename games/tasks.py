"""The Celery tasks. Those on the schedule find whatever work the database holds."""

from celery import shared_task
from django.conf import settings
from django.utils import timezone

from accounts.staff import outbox
from games.analysis.steps import take_a_step
from games.assignments.actions import close_old
from games.demo import homework as demo_homework
from games.plans import autopilot
from games.progress import backlog
from games.reports import files, mailing
from games.retention import clock, expiry, purging, rewinding
from schoolgames.common import write_ahead_log


@shared_task
def sweep() -> None:
    write_ahead_log.empty_if_requested()
    backlog.queue_stale()
    analyse()
    for file_id in files.due():
        make_file.delay(file_id)


@shared_task
def analyse() -> None:
    """A batch at a time, so that other jobs get their turn."""
    was_busy = take_a_step() is not None
    if settings.DEMO:
        demo_homework.add_what_is_missing()
    if was_busy and (backlog.next_tables() or backlog.next_pupils()):
        analyse.delay()


@shared_task
def make_file(file_id: str) -> None:
    files.make(file_id)


@shared_task
def tidy() -> None:
    rewinding.rewind_jobs()
    backlog.age_figures()
    backlog.queue_unread_sheets()
    expiry.delete_expired()


@shared_task
def tend_homework() -> None:
    if not backlog.is_rebuilding():  # or every child would be set the first table
        autopilot.set_all()
    close_old(timezone.now() - clock.doubted())


@shared_task
def mail_staff() -> None:
    outbox.send_due()


@shared_task
def mail_families() -> None:
    for mail_id in mailing.due():
        mail_family.delay(mail_id)


@shared_task
def mail_family(mail_id: str) -> None:
    mailing.send(mail_id)


@shared_task
def purge() -> None:
    purging.purge()
