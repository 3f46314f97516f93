from datetime import timedelta

import pytest
from django.utils import timezone

from games import tasks


class Calendar:
    """Sets the server's clock, and does the worker's rounds."""

    ahead = timedelta()

    def jump(self, days):
        self.ahead += timedelta(days=days)
        tasks.tidy()
        tasks.purge()

    def run_for(self, days):
        for _day in range(days):
            self.jump(1)


@pytest.fixture
def calendar(db, monkeypatch, settings, tmp_path):
    settings.SECRET_KEY = str(settings.SECRET_KEY)
    settings.DATA_DIR = tmp_path
    calendar, real_now = Calendar(), timezone.now
    monkeypatch.setattr(timezone, "now", lambda: real_now() + calendar.ahead)
    calendar.jump(0)
    return calendar
