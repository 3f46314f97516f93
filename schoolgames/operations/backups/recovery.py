"""The recovery code, which opens the copies that leave the data folder. They are age files."""

import io
import re
from pathlib import Path
from typing import IO

import pyrage
from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _
from pyrage.x25519 import Identity

from schoolgames.common.disk import replacing
from schoolgames.operations.backups import archive

FILE_NAME = "recovery-code"
SUFFIX = ".age"
PREFIX = "AGE-SECRET-KEY-1"
HEADER = b"age-encryption.org/"
LOOK_ALIKES = str.maketrans("O1IB", "0LL8")  # the first four are not in a code's alphabet


def path() -> Path:
    """Not in the database, or restoring an old backup would void the newest sheet."""
    return Path(settings.DATA_DIR) / FILE_NAME


def code() -> str:
    """Empty until a sheet has been asked for."""
    return path().read_text() if path().exists() else ""


def keep(new_code: str) -> None:
    with replacing(path()) as file:
        file.write(new_code)


def make_new_code() -> None:
    keep(str(Identity.generate()))


def printed_code() -> list[str]:
    return re.findall(".{1,5}", code().removeprefix(PREFIX))


def ending() -> str:
    """Of the checksum. It tells one sheet from another, and opens nothing."""
    return code()[-3:]


def which_sheet() -> str:
    message = _("New copies open with the recovery sheet whose code ends in %(ending)s.")
    return message % {"ending": ending()}


def read_code(typed: str) -> str:
    """Its checksum tells a slip of the finger from the code of another sheet."""
    bare = re.sub(r"[\W_]", "", typed.upper()).removeprefix(PREFIX.replace("-", ""))
    try:
        return str(Identity.from_str(PREFIX + bare.translate(LOOK_ALIKES)))
    except pyrage.IdentityError:
        raise CommandError(
            _("The recovery code has a mistake in it. Compare it with the sheet once more.")
        ) from None


def encrypted(backup: Path) -> bytes:
    return bytes(pyrage.encrypt(backup.read_bytes(), [Identity.from_str(code()).to_public()]))


def is_encrypted(file: IO[bytes]) -> bool:
    start = file.read(len(HEADER))
    file.seek(0)
    return start == HEADER


def decrypted(file: IO[bytes], with_code: str) -> IO[bytes]:
    if not with_code:
        raise CommandError(_("That backup is encrypted. Type the code from its recovery sheet."))
    try:
        return io.BytesIO(pyrage.decrypt(file.read(), [Identity.from_str(with_code)]))
    except pyrage.DecryptError as error:
        if "No matching keys" not in str(error):
            raise archive.damaged() from None
        raise CommandError(
            _("That code does not open this backup. It needs the sheet from when it was made.")
        ) from None
