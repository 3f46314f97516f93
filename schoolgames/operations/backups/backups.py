"""A consistent copy while the server runs, on request and by itself."""

import logging
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.utils import timezone

from accounts import restore_journal
from accounts.models import School
from games.retention import clock
from schoolgames.common.schema import require_current_data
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


def _made_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def expire_and_back_up() -> None:
    """Expires old backups, and on the embedded deployment makes the day's."""
    reading = clock.read()
    # One that is dated in the future is neither today's nor among the newest.
    made = {file: _made_at(file) for file in automatic_folder().glob("*.zip")}
    newest_first = sorted(
        (file for file in made if made[file] <= reading.now), key=made.__getitem__, reverse=True
    )
    for file in [*newest_first[ALWAYS_KEPT:], *automatic_folder().glob("*.zip.part")]:
        if _made_at(file) < reading.trusted - KEPT_FOR:
            file.unlink()
    for left_by_a_crash in settings.DATA_DIR.glob(f"{SCRATCH}*"):
        if _made_at(left_by_a_crash) < reading.trusted - DAILY:
            shutil.rmtree(left_by_a_crash)
    if settings.DATABASE_URL or settings.DEMO:
        return
    dailies = (made[file] for file in newest_first if file.match("*-daily.zip"))
    if not any(when > reading.now - DAILY for when in dailies) and School.objects.exists():
        back_up_automatically("daily")
