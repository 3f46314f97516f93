"""The folder that holds the database and the installation's key, for its owner's eyes only."""

import os
import secrets
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import gettext as _

from schoolgames.common.disk import cause_of, flush_to_disk

BACKUPS = "backups"
DATABASE_FILE = "schoolgames.sqlite3"
KEY_FILE = "secret-key"
LOCK_FILE = "serve.lock"


def usual_place() -> Path:
    if sys.platform == "win32":  # AppData is not safe (see moving_data), and Documents is synced
        return Path.home() / "schoolgames-data"
    return platformdirs.user_data_path("schoolgames")


def prepare(folder: Path) -> None:
    os.umask(0o077)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        folder.chmod(0o700)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            _("The data folder %(folder)s cannot be used: %(cause)s. Set SCHOOLGAMES_DATA_DIR.")
            % {"folder": folder, "cause": cause_of(error.errno)}
        ) from None


def secret_key(folder: Path) -> str:
    """Read each time, since a restore on the set-up page replaces it under running processes."""
    return _key_file(folder).read_text().strip()


@cache
def _key_file(folder: Path) -> Path:
    """Made on first use. Login cards derive from it, so only a restore replaces it."""
    path = folder / KEY_FILE
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(48))
            flush_to_disk(draft)
            # A link appears whole, and fails if another process got there first.
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path
