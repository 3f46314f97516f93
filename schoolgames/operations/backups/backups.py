"""A consistent copy while the server runs, on request and by itself."""

import logging
import shutil
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.utils import timezone

from accounts import restore_journal
from accounts.models import School
from schoolgames.common.schema import require_current_data
from schoolgames.operations.backups import archive, copying

KEPT_FOR = timedelta(days=30)
DAILY = timedelta(hours=23)  # under a day, so that a laptop opened each morning gets one
SCRATCH = "scratch-"

logger = logging.getLogger(__name__)


def scratch_folder() -> TemporaryDirectory[str]:
    """Inside the data folder, since it will hold children's data."""
    return TemporaryDirectory(prefix=SCRATCH, dir=settings.DATA_DIR)


def back_up(target: Path) -> None:
    made_at = timezone.now()
    with scratch_folder() as scratch:
        database = Path(scratch) / archive.DATABASE
        _copy_database(database)
        contents = archive.Contents(
            made_at, str(settings.SECRET_KEY), restore_journal.text(), database
        )
        archive.write(target, contents)


def _copy_database(file: Path) -> None:
    if connection.vendor == "sqlite":
        connection.cursor().execute("VACUUM INTO %s", [str(file)])
        return
    require_current_data()
    with copying.opened(file, "backup") as backup, transaction.atomic():
        connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        copying.migrate(backup)
        copying.copy(DEFAULT_DB_ALIAS, backup)


def automatic_folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def automatic_name(occasion: str) -> Path:
    automatic_folder().mkdir(mode=0o700, exist_ok=True)
    return automatic_folder() / f"{timezone.now():%Y-%m-%d-%H%M%S}-{occasion}.zip"


def back_up_automatically(occasion: str) -> Path:
    back_up(target := automatic_name(occasion))
    logger.info("Backed up to %s.", target)
    return target


def _age(path: Path) -> timedelta:
    return timedelta(seconds=timezone.now().timestamp() - path.stat().st_mtime)


def expire_and_back_up() -> None:
    """Expires old backups, and on the embedded deployment makes the day's."""
    for file in automatic_folder().glob("*.zip*"):
        if _age(file) > KEPT_FOR:
            file.unlink()
    for left_by_a_crash in settings.DATA_DIR.glob(f"{SCRATCH}*"):
        if _age(left_by_a_crash) > DAILY:
            shutil.rmtree(left_by_a_crash)
    if settings.DATABASE_URL or settings.DEMO:
        return
    has_todays = any(_age(file) < DAILY for file in automatic_folder().glob("*-daily.zip"))
    if not has_todays and School.objects.exists():
        back_up_automatically("daily")
