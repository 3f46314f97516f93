import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection, transaction

from accounts.models import Pupil
from games import tasks
from schoolgames.common import write_ahead_log

NAME = "Zyxwvutsr"


def is_on_disk():
    database = Path(connection.settings_dict["NAME"])
    files = (database, Path(f"{database}-wal"))
    return any(NAME.encode() in file.read_bytes() for file in files)


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite has this log")
@pytest.mark.django_db(transaction=True)
@pytest.mark.timeout(15, func_only=True)  # waiting for the reader would take SQLite's 20 seconds
def test_erasing_does_not_wait_for_a_backup_and_the_name_goes_when_that_ends(ana):
    Pupil.objects.filter(id=ana.id).update(given=NAME)
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM accounts_pupil").fetchone()
        with transaction.atomic():
            ana.delete()
            write_ahead_log.empty_after_commit()
        tasks.sweep()
        assert is_on_disk()
    tasks.sweep()
    assert not is_on_disk()
