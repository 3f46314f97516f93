"""The Celery app. Operators can run it themselves: `celery -A schoolgames.celery worker`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "schoolgames.settings")

app = Celery("schoolgames")
app.config_from_object("django.conf:settings", namespace="CELERY")
