"""A teacher's Windows laptop, as far as Wine goes: a Python, a copy of the clone, and no more."""

import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil
from packaging.requirements import Requirement

from benchmarks.harness.server import ROOT

WINE, WINESERVER = Path("/usr/lib/wine/wine64"), Path("/usr/lib/wine/wineserver64")
MICROMAMBA, LINKER = shutil.which("micromamba"), shutil.which("x86_64-w64-mingw32-ld")
PYTHON_VERSION = "3.11"  # 3.12 crashes under Wine 8
MARKERS = {"sys_platform": "win32", "python_full_version": f"{PYTHON_VERSION}.9"}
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
        self.folder, self.python = folder, folder / "python"
        self.clone = folder / "Paní učitelka (5a)"
        self.env = {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            "WINEPATH": f"{on_drive(self.python)};{on_drive(self.python / 'Library/bin')}",
            "LC_ALL": "C.UTF-8",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": on_drive(folder / "wheels"),
            "PIP_COMPILE": "0",
        }

    def set_up(self):
        shutil.copytree(ROOT, self.clone, ignore=shutil.ignore_patterns(".*", "*.mo", "tests"))
        steps = (self._boot, self._fetch_python, self._fetch_wheels)
        with ThreadPoolExecutor() as pool:
            for step in [pool.submit(step) for step in steps]:
                step.result()

    def _boot(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run([WINE, "winecfg", "-v", "win10"], env=self.env, check=True, **quiet)
        exports = self.folder / "exports.def"
        exports.write_text(RANDOM_BYTES)
        library = self.folder / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
        run(LINKER, "--shared", "--entry=0", "-o", library, exports)

    def _fetch_python(self):
        create = [MICROMAMBA, "create", "--yes", "--prefix", self.python, "--platform", "win-64"]
        run(*create, "--override-channels", "-c", "conda-forge", f"python={PYTHON_VERSION}")

    def _fetch_wheels(self):
        # pip would judge the pins' markers by this machine.
        pins = (ROOT / "scripts/requirements/run.txt").read_text()
        wanted = [
            f"{pin.name}{pin.specifier}"
            for pin in map(Requirement, re.findall(r"(?m)^\w.*(?= \\)", pins))
            if not pin.marker or pin.marker.evaluate(MARKERS)
        ]
        download = [sys.executable, "-m", "pip", "download", "--dest", self.folder / "wheels"]
        download += ["--platform", "win_amd64", "--python-version", PYTHON_VERSION]
        run(*download, "--no-deps", *wanted)
        run(*download, "--only-binary", ":all:", *FOR_BUILDING)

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
