"""The backup file: a zip of one SQLite database, the list of withdrawals, and perhaps the key."""

import json
import shutil
import zipfile
import zlib
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import IO, NamedTuple

from django.core.management import CommandError
from django.utils.translation import gettext as _

from schoolgames.common.disk import replacing

FORMAT = 1
MANIFEST, DATABASE, KEY, WITHDRAWALS = "backup.json", "database.sqlite3", "key", "withdrawals.jsonl"
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, TypeError, ValueError)


class Contents(NamedTuple):
    made_at: datetime
    key: str  # empty if it was kept outside the data folder
    withdrawals: str
    database: Path


def write(target: Path, contents: Contents) -> None:
    made_at = contents.made_at.isoformat()
    manifest = {"format": FORMAT, "version": version("schoolgames"), "made_at": made_at}
    with (
        replacing(target, "wb") as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        archive.writestr(MANIFEST, json.dumps(manifest))
        if contents.key:
            archive.writestr(KEY, contents.key)
        archive.writestr(WITHDRAWALS, contents.withdrawals)
        archive.write(contents.database, DATABASE)


def damaged() -> CommandError:
    return CommandError(_("That file is damaged, or is not a backup. Nothing was changed."))


def unpack(file: IO[bytes], folder: Path) -> Contents:
    """Reading a member to its end checks its checksum."""
    try:
        with zipfile.ZipFile(file) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format"] != FORMAT:
                raise CommandError(_("That backup is from a newer version of schoolgames."))
            if archive.getinfo(DATABASE).file_size > shutil.disk_usage(folder).free:
                raise CommandError(_("There is too little room on the disk to unpack it."))
            return Contents(
                datetime.fromisoformat(manifest["made_at"]),
                archive.read(KEY).decode() if KEY in archive.namelist() else "",
                archive.read(WITHDRAWALS).decode(),
                Path(archive.extract(DATABASE, folder)),
            )
    except DAMAGE:
        raise damaged() from None
