"""A consistent copy while the server runs, on request and by itself."""

import logging
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.utils import timezone
from filelock import FileLock

from accounts import restore_journal
from accounts.models import School
from accounts.models.journal import UnconfirmedLine
from games.personal_data.reapplying import sign_everyone_out
from games.retention import clock
from schoolgames.common import damage, data_folder, schema
from schoolgames.operations.backups import archive, copying

KEPT_FOR = timedelta(days=30)
ALWAYS_KEPT = 3  # the newest, however old the clock says they are
DAILY = timedelta(hours=23)  # under a day, so that a laptop opened each morning gets one
SCRATCH = "scratch-"

logger = logging.getLogger(__name__)


def scratch_folder() -> TemporaryDirectory[str]:
    """Inside the data folder, since it will hold children's data."""
    return TemporaryDirectory(prefix=SCRATCH, dir=settings.DATA_DIR)


def back_up(target: Path) -> None:
    """It works on the data of any earlier version, since an upgrade begins with it."""
    with scratch_folder() as scratch:
        whole, database = Path(scratch) / "whole.sqlite3", Path(scratch) / archive.DATABASE
        with schema.nobody_else_migrating():
            confirm_journal()
            # The list is read first, so that the copy holds all that it tells of.
            now, withdrawals = timezone.now(), restore_journal.text()
            _copy_database(whole)
        with copying.opened(whole, "backup") as backup:
            sign_everyone_out(schema.stored_models(backup), backup)
            # A fresh file has no trace of deleted rows.
            connections[backup].cursor().execute("VACUUM INTO %s", [str(database)])
        whole.unlink()
        key = "" if settings.KEY_FROM_ENVIRONMENT else str(settings.SECRET_KEY)
        archive.write(target, archive.Contents(now, key, withdrawals, database))


def confirm_journal() -> None:
    if schema.has_table(UnconfirmedLine):
        restore_journal.confirm()


def _copy_database(file: Path) -> None:
    if connection.vendor == "sqlite":
        connection.cursor().execute("VACUUM INTO %s", [str(file)])
        return
    schema.needs_migrating()  # it refuses a newer version's data, of which part would be left out
    with copying.opened(file, "backup") as backup:
        copying.migrate(backup, up_to=schema.latest_migrations(DEFAULT_DB_ALIAS))
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            copying.copy(DEFAULT_DB_ALIAS, backup)


def automatic_folder() -> Path:
    return Path(settings.DATA_DIR) / data_folder.BACKUPS


def automatic_name(occasion: str) -> Path:
    automatic_folder().mkdir(mode=0o700, exist_ok=True)
    return automatic_folder() / f"{timezone.now():%Y-%m-%d-%H%M%S}-{occasion}.zip"


def back_up_automatically(occasion: str) -> Path:
    with FileLock(settings.DATA_DIR / "backup.lock"):  # two in one second have one name
        back_up(target := automatic_name(occasion))
    logger.info("Backed up to %s.", target)
    return target


def made_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def expire(files: list[Path], *, always_kept: int = ALWAYS_KEPT) -> None:
    reading = clock.read()
    # One that is dated in the future is not among the newest.
    past = [file for file in files if made_at(file) <= reading.now]
    for file in sorted(past, key=made_at, reverse=True)[always_kept:]:
        if made_at(file) < reading.trusted - KEPT_FOR:
            file.unlink()


def expire_and_back_up() -> None:
    """Expires old backups, and on the embedded deployment makes the day's."""
    if damage.is_known():  # the backups that there are may be all that is left
        return
    reading, folder = clock.read(), automatic_folder()
    expire(list(folder.glob("*.zip")))
    expire([*folder.glob("*.zip.part"), *folder.glob("*-damaged.*")], always_kept=0)
    for left_by_a_crash in settings.DATA_DIR.glob(f"{SCRATCH}*"):
        if made_at(left_by_a_crash) < reading.trusted - DAILY:
            shutil.rmtree(left_by_a_crash)
    if settings.DATABASE_URL or settings.DEMO:
        return
    ages = [reading.now - made_at(file) for file in folder.glob("*-daily.zip")]
    if not any(timedelta(0) <= age < DAILY for age in ages) and School.objects.exists():
        back_up_automatically("daily")
