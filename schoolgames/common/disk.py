import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from django.utils.translation import gettext as _


def cause_of(number: int | None) -> str:
    """For an `errno`. The system's own words are English, so the usual ones are translated."""
    usual = {
        errno.ENOSPC: _("The disk is full"),
        errno.EACCES: _("Permission was refused"),
        errno.EPERM: _("Permission was refused"),
        errno.EROFS: _("The disk can only be read"),
        errno.ENOENT: _("There is no such file or folder"),
        errno.EISDIR: _("It is a folder"),
        errno.EEXIST: _("Another file has that name"),
        errno.EIO: _("The disk does not answer"),
    }
    number = number or errno.EIO
    return usual.get(number) or os.strerror(number)


def flush_to_disk(file: IO[Any]) -> None:
    """So that what was written survives a power cut."""
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # where fsync leaves it in the drive's own cache
        import fcntl

        with suppress(OSError):  # a network drive cannot do more
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)


@contextmanager
def replacing(target: Path, mode: str = "w") -> Iterator[IO[Any]]:
    """The file appears whole or not at all."""
    draft = target.with_name(f"{target.name}.part")
    try:
        with draft.open(mode) as file:
            yield file
            flush_to_disk(file)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
