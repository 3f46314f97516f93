"""The installation's own Celery task, and what it does around everyone's."""

from datetime import timedelta
from typing import Any

from celery.signals import task_failure, task_success
from django.db import connection
from django.utils import timezone

from accounts import restore_journal
from schoolgames.celery import app
from schoolgames.common import damage
from schoolgames.models import Installation
from schoolgames.operations.backups import backups, elsewhere

NOTE_WORK_EVERY = timedelta(seconds=15)


@app.task
def tend_backups() -> None:
    backups.expire_and_back_up()
    elsewhere.keep_up()


@app.task
def check_data() -> None:
    damage.look_for()
    restore_journal.confirm()


@task_success.connect
def _note_work(sender: Any, **details: Any) -> None:
    """So that /healthz can tell a long queue from a dead worker. Looking is no work."""
    if not any(entry["task"] == sender.name for entry in app.conf.beat_schedule.values()):
        now = timezone.now()
        Installation.objects.exclude(worked_at__gt=now - NOTE_WORK_EVERY).update(worked_at=now)


@task_failure.connect
def _reconnect(exception: BaseException, **details: Any) -> None:
    """Connections are kept between tasks, and this one may be why it failed."""
    damage.notice(exception)
    connection.close()
