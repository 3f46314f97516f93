"""A teacher's Windows laptop, as far as Wine goes."""

import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.harness.server import Server, is_running
from benchmarks.harness.waiting import eventually
from scripts import windows_zip

WINE, WINESERVER = Path("/usr/lib/wine/wine64"), Path("/usr/lib/wine/wineserver64")
MICROMAMBA, LINKER = shutil.which("micromamba"), shutil.which("x86_64-w64-mingw32-ld")
FOR_BUILDING = ("hatchling", "editables", "babel")
# Wheels written in Rust need this function, which Wine 8 has under an older name.
RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
# Under Wine, Python cannot take a file of this machine as a standard stream.
THROUGH_PIPES = ("bash", "-o", "pipefail", "-c", 'true | "$0" "$@" 2>&1 | cat', WINE)


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


class Laptop:
    def __init__(self, folder):
        self.folder = folder
        self.env = {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            "LC_ALL": "C.UTF-8",
            "SCHOOLGAMES_DATA_DIR": "",
            "BROWSER": "cmd /c echo browser %s",
        }

    def switch_on(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run([WINE, "winecfg", "-v", "win10"], env=self.env, check=True, **quiet)
        exports = self.folder / "exports.def"
        exports.write_text(RANDOM_BYTES)
        library = self.folder / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
        run(LINKER, "--shared", "--entry=0", "-o", library, exports)
        (self.app_data,) = (self.folder / "prefix/drive_c/users").glob("*/AppData/Local")
        self.data = self.app_data.parents[1] / "schoolgames-data"

    def install_python(self):
        """For a clone, with a folder of wheels that stands in for the internet."""
        python, wheels, pins = (self.folder / name for name in ("python", "wheels", "pins.txt"))
        create = [MICROMAMBA, "create", "--yes", "--prefix", python, "--platform", "win-64"]
        run(*create, "--override-channels", "-c", "conda-forge", *windows_zip.python_pins())
        pins.write_text("\n".join(windows_zip.requirements()))
        download = [sys.executable, "-m", "pip", "download", "--dest", wheels]
        download += ["--platform", "win_amd64", "--python-version", windows_zip.python_version()]
        run(*download, "--no-deps", "--requirement", pins)
        run(*download, "--only-binary", ":all:", *FOR_BUILDING)
        self.env |= {
            "WINEPATH": f"{on_drive(python)};{on_drive(python / 'Library/bin')}",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": on_drive(wheels),
            "PIP_COMPILE": "0",
        }

    def program(self, folder, file="Start schoolgames.cmd"):
        return Server(folder, program=[*THROUGH_PIPES, "cmd", "/c", file], **self.env)

    def double_click(self, folder):
        window = self.program(folder)
        window.launch("--host", "127.0.0.1", "--port", str(window.port), "--https-port", "0")
        eventually(window.health, seconds=400)
        return window

    def press_ctrl_c(self):
        running = self.processes("python.exe")
        for process in running:
            process.send_signal(signal.SIGINT)
        eventually(lambda: not any(map(is_running, running)))

    def processes(self, word):
        """By their prefix, since Wine's processes are nobody's children."""
        found = []
        for process in psutil.process_iter(["cmdline"]):
            with suppress(psutil.Error):
                is_named = word in " ".join(process.info["cmdline"] or ())
                if is_named and process.environ().get("WINEPREFIX") == self.env["WINEPREFIX"]:
                    found.append(process)
        return found

    def switch_off(self):
        """Ends the processes of this prefix only."""
        subprocess.run([WINESERVER, "--kill"], env=self.env, check=False)
