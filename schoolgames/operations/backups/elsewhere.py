"""Copies that outlive this computer: in a second folder, or downloaded."""

import errno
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
from filelock import FileLock

from accounts import restore_journal
from accounts.models import Disclosure, Pupil, School
from schoolgames.common import damage
from schoolgames.common.digests import digest, key_digest
from schoolgames.common.disk import cause_of, replacing
from schoolgames.operations.backups import backups, recovery

FOLDER_FILE, LAST_COPY_FILE, TROUBLE_FILE = "second-folder", "last-copy", "copy-errno"
UNSHOWN_FILE = "unshown-code"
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


def _forget(*names: str) -> None:
    for name in names:
        _noted(name).unlink(missing_ok=True)


def second_folder() -> Path | None:
    return Path(chosen) if (chosen := _read(FOLDER_FILE)) else None


def last_copy() -> Copy | None:
    if not (recovery.code() and _noted(LAST_COPY_FILE).exists()):
        return None
    return Copy(backups.made_at(_noted(LAST_COPY_FILE)), _read(LAST_COPY_FILE))


def trouble() -> str:
    """Why the newest backup is not in the second folder, although that could be reached."""
    return cause_of(int(number)) if (number := _read(TROUBLE_FILE)) else ""


def has_stopped_for(school: School) -> bool:
    """It chose the folder while it was the only school."""
    taken = school.disclosures.filter(kind=Disclosure.Kind.BACKUP)
    return bool(second_folder()) and not is_up_to_the_school() and taken.exists()


def is_overdue() -> bool:
    last = last_copy()
    is_old = last is None or last.at < timezone.now() - REMIND_AFTER
    return (is_old or bool(trouble())) and is_up_to_the_school() and Pupil.objects.exists()


def is_within_reach(folder: Path) -> bool:
    return os.access(folder, os.W_OK) and folder.is_dir()


def may_be_lost_with_the_data(folder: Path) -> bool:
    is_synced = any(map(folder.is_relative_to, _synced_folders()))
    return not is_synced and folder.stat().st_dev == settings.DATA_DIR.stat().st_dev


def _is_in_data_folder(path: Path) -> bool:
    return path.resolve().is_relative_to(settings.DATA_DIR.resolve())


def _synced_folders() -> list[Path]:
    return [folder for pattern in SYNCED_FOLDERS for folder in Path.home().glob(pattern)]


def likely_folders() -> list[Path]:
    """Sticks and synced drives, since a browser cannot pick a folder for a server."""
    if sys.platform == "win32":
        drives = [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]
    else:
        drives = [*Path("/Volumes").glob("*"), *Path("/media").glob("*/*")]
    return [each for each in drives + _synced_folders() if is_within_reach(each)]


def choose_folder(place: Path) -> None:
    """It counts only once a first copy is there."""
    if not (place.is_absolute() and place.is_dir()):
        raise ValidationError(
            _("The computer that runs schoolgames has no folder %(folder)s.") % {"folder": place}
        )
    if _is_in_data_folder(place):
        raise ValidationError(_("That is in the data folder. Choose one that would outlive it."))
    name = f"schoolgames-backups-{key_digest()[:6]}"  # two laptops may share one stick
    folder = place if place.name == name else place / name
    folder.mkdir(exist_ok=True)
    _copy_to(folder, backups.back_up_automatically("manual"))
    _note(FOLDER_FILE, folder)


def forget_folder() -> None:
    _forget(FOLDER_FILE, TROUBLE_FILE)


def start_afresh() -> None:
    """For another school's data, which none of the copies so far holds."""
    recovery.path().unlink(missing_ok=True)
    _forget(FOLDER_FILE, TROUBLE_FILE, LAST_COPY_FILE)


def start_new_sheet() -> None:
    _forget(LAST_COPY_FILE, UNSHOWN_FILE)  # the new code opens none
    recovery.make_new_code()


def start_operators_code() -> None:
    """No school knows it, unless a page shows it later."""
    start_new_sheet()
    _note(UNSHOWN_FILE, digest("recovery-code", recovery.code()))


def note_sheet_shown() -> None:
    _forget(UNSHOWN_FILE)


def may_open_for_one_of_several() -> bool:
    """A school that printed the sheet while it was alone must not be able to read the others."""
    is_unshown = _read(UNSHOWN_FILE) == digest("recovery-code", recovery.code())
    return bool(recovery.code()) and not is_unshown and School.objects.count() > 1


def for_download() -> tuple[str, bytes]:
    backup = backups.back_up_automatically("manual")
    content = recovery.encrypted(backup)
    _note(LAST_COPY_FILE, "")
    return _name_of_copy(backup), content


def save_as(target: Path) -> None:
    with backups.scratch_folder() as scratch:
        backups.back_up(backup := Path(scratch) / "backup.zip")
        _write(backup, target)


def keep_up() -> None:
    """Whenever the folder is there, so that plugging the stick in is all that it takes."""
    folder = second_folder()
    if not (folder and is_within_reach(folder)):
        return
    try:
        if is_up_to_the_school() and recovery.code() and (backup := _current_backup()):
            _copy_to(folder, backup)
    except OSError as error:
        _note(TROUBLE_FILE, error.errno or errno.EIO)
    else:
        _forget(TROUBLE_FILE)
    if not damage.is_known():
        copies = f"schoolgames-*{recovery.SUFFIX}"
        backups.expire(list(folder.glob(copies)))
        backups.expire(list(folder.glob(f"{copies}.part")), always_kept=0)


def _current_backup() -> Path | None:
    """A new computer has only the copy, so the newest must know of every erasure and restore."""
    newest, journal = damage.newest_backup(), restore_journal.path()
    if not (newest and journal.exists()) or damage.is_known():
        return newest
    if backups.made_at(newest) < backups.made_at(journal) <= timezone.now():
        return backups.back_up_automatically("update")
    return newest


def _name_of_copy(backup: Path) -> str:
    return f"schoolgames-{backup.stem}-{recovery.ending()}"


def _copy_to(folder: Path, backup: Path) -> None:
    target = folder / f"{_name_of_copy(backup)}{recovery.SUFFIX}"
    with FileLock(_noted("copy.lock")):  # a page and the worker would write into one file
        if not target.exists():
            _write(backup, target)


def _write(backup: Path, target: Path) -> None:
    with replacing(target, "wb") as file:
        file.write(recovery.encrypted(backup))
    if not _is_in_data_folder(target):
        _note(LAST_COPY_FILE, target.parent)
