import io
import sys


def print_any_letter() -> None:
    """Files and pipes get UTF-8. Windows would give them a code page that lacks many letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
