import ctypes
import io
import sys


def print_any_letter() -> None:
    """Files and pipes get UTF-8. Windows would give them a code page that lacks many letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def ignore_clicks_in_window() -> None:
    """A click in a Windows console starts a selection, which halts whoever prints next."""
    if sys.platform == "win32":
        import msvcrt

        quick_edit, extended_flags = 0x40, 0x80
        console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))
        mode = ctypes.c_ulong()
        if ctypes.windll.kernel32.GetConsoleMode(console, ctypes.byref(mode)):
            wanted = (mode.value & ~quick_edit) | extended_flags
            ctypes.windll.kernel32.SetConsoleMode(console, wanted)
