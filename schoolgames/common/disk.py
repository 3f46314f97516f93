import os
import sys
from contextlib import suppress
from typing import IO, Any


def flush_to_disk(file: IO[Any]) -> None:
    """So that what was written survives a power cut."""
    file.flush()
    os.fsync(file.fileno())
    if sys.platform == "darwin":  # where fsync leaves it in the drive's own cache
        import fcntl

        with suppress(OSError):  # a network drive cannot do more
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)
