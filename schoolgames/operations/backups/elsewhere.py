"""Copies that outlive this computer: in a second folder, or downloaded."""

import os
import string
import sys
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Pupil, School
from schoolgames.common import damage
from schoolgames.common.digests import key_digest
from schoolgames.common.disk import replacing
from schoolgames.operations.backups import backups, recovery

FOLDER_FILE, LAST_COPY_FILE = "second-folder", "last-copy"
REMIND_AFTER = timedelta(days=14)
SYNCED_FOLDERS = ("OneDrive*", "Dropbox", "Google Drive", "My Drive", "Library/CloudStorage/*")


class Copy(NamedTuple):
    at: datetime
    folder: str  # empty for a download


def is_up_to_the_school() -> bool:
    """A backup holds every school on the server, so of several none may have it."""
    return not settings.DEMO and School.objects.count() == 1


def _noted(name: str) -> Path:
    """These describe this computer, so they are kept out of the database and its backups."""
    return Path(settings.DATA_DIR) / name


def _note(name: str, text: object) -> None:
    with replacing(_noted(name), "wb") as file:
        file.write(os.fsencode(str(text)))


def _read(name: str) -> str:
    return os.fsdecode(_noted(name).read_bytes()) if _noted(name).exists() else ""


def second_folder() -> Path | None:
    return Path(chosen) if (chosen := _read(FOLDER_FILE)) else None


def last_copy() -> Copy | None:
    if not _noted(LAST_COPY_FILE).exists():
        return None
    return Copy(backups.made_at(_noted(LAST_COPY_FILE)), _read(LAST_COPY_FILE))


def is_overdue() -> bool:
    last = last_copy()
    is_old = last is None or last.at < timezone.now() - REMIND_AFTER
    return is_old and is_up_to_the_school() and Pupil.objects.exists()


def is_within_reach(folder: Path) -> bool:
    return os.access(folder, os.W_OK) and folder.is_dir()


def likely_folders() -> list[Path]:
    """Sticks and synced drives, since a browser cannot pick a folder for a server."""
    if sys.platform == "win32":
        drives = [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]
    else:
        drives = [*Path("/Volumes").glob("*"), *Path("/media").glob("*/*")]
    synced = [folder for pattern in SYNCED_FOLDERS for folder in Path.home().glob(pattern)]
    return [each for each in drives + synced if is_within_reach(each)]


def choose_folder(place: Path) -> None:
    """It counts only once a first copy is there."""
    if not (place.is_absolute() and place.is_dir()):
        raise ValidationError(
            _("The computer that runs schoolgames has no folder %(folder)s.") % {"folder": place}
        )
    if place.resolve().is_relative_to(settings.DATA_DIR.resolve()):
        raise ValidationError(_("That is in the data folder. Choose one that would outlive it."))
    name = f"schoolgames-backups-{key_digest()[:6]}"  # two laptops may share one stick
    folder = place if place.name == name else place / name
    folder.mkdir(exist_ok=True)
    backup = backups.back_up_automatically("manual")
    _write(backup, _name_in(folder, backup))
    _note(FOLDER_FILE, folder)


def forget_folder() -> None:
    _noted(FOLDER_FILE).unlink(missing_ok=True)


def start_new_sheet() -> None:
    """No copy that the new code opens exists yet."""
    recovery.make_new_code()
    _noted(LAST_COPY_FILE).unlink(missing_ok=True)
    if second_folder():
        backups.back_up_automatically("manual")


def for_download() -> tuple[str, bytes]:
    backup = backups.back_up_automatically("manual")
    content = recovery.encrypted(backup)
    _note(LAST_COPY_FILE, "")
    return f"schoolgames-{backup.stem}", content


def save_as(target: Path) -> None:
    with backups.scratch_folder() as scratch:
        backups.back_up(backup := Path(scratch) / "backup.zip")
        _write(backup, target)


def keep_up() -> None:
    """Whenever the folder is there, so that plugging the stick in is all that it takes."""
    folder, newest = second_folder(), damage.newest_backup()
    if not (folder and newest and recovery.code() and is_within_reach(folder)):
        return
    if is_up_to_the_school() and not _name_in(folder, newest).exists():
        _write(newest, _name_in(folder, newest))
    if not damage.is_known():
        backups.expire(list(folder.glob(f"schoolgames-*{recovery.SUFFIX}")))


def _name_in(folder: Path, backup: Path) -> Path:
    return folder / f"schoolgames-{backup.stem}{recovery.SUFFIX}"


def _write(backup: Path, target: Path) -> None:
    with replacing(target, "wb") as file:
        file.write(recovery.encrypted(backup))
    _note(LAST_COPY_FILE, target.parent)
