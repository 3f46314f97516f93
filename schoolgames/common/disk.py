import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any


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
