import os

import pytest
from django.utils import timezone

from schoolgames.operations.backups import backups

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def after(calendar, owner, settings):
    """Lets days pass, and gives the ages in days of the backups that there are then."""
    settings.DATABASE_URL, dated = "", set()

    def ages(days):
        calendar.jump(days)
        backups.expire_and_back_up()
        now, files = timezone.now().timestamp(), set(backups.automatic_folder().iterdir())
        for new in files - dated:  # the file system has the real clock
            os.utime(new, (now, now))
        dated.update(files)
        return sorted(round((now - file.stat().st_mtime) / 86400) for file in files)

    return ages


def test_there_is_one_backup_a_day_and_none_older_than_thirty(after):
    assert (after(0), after(0)) == ([0], [0])
    assert [after(2) for _ in range(17)][-1] == list(range(0, 30, 2))


def test_a_jump_deletes_no_backup_and_the_daily_ones_go_on_once_it_is_corrected(after):
    assert [after(1) for _ in range(5)][-1] == [0, 1, 2, 3, 4]
    assert after(800) == [0, 800, 801, 802, 803, 804]
    assert after(-799) == [-799, 0, 1, 2, 3, 4, 5]


def test_the_newest_backups_are_kept_however_old(after, settings):
    for _day in range(5):
        after(1)
    settings.DEMO = True  # it makes no new ones
    after(800)
    assert [after(3) for _ in range(3)][-1] == [809, 810, 811]
