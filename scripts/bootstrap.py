"""Makes `.venv` from the pinned requirements if needed, then starts the server or the tests.

The other scripts, the two `Start schoolgames` files and `deploy/install` call this.
"""

from __future__ import annotations  # an old Python must get as far as saying that it is

import hashlib
import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TASKS = {
    "start": ("run", ["-m", "schoolgames", "serve"]),
    "launch": ("run", ["-m", "schoolgames", "serve", "--host", "0.0.0.0", "--open"]),
    "windows-zip": ("run", [str(ROOT / "scripts" / "windows_zip.py")]),
    "test": ("dev", ["-m", "pytest"]),
    "prepare": ("run", ["-m", "schoolgames", "--version"]),
    "install": ("dev", ["-m", "schoolgames", "--version"]),
}


def step(failure: str, *command: object) -> None:
    if subprocess.run([str(part) for part in command], check=False).returncode:
        sys.exit(failure)


def python_behind(program: Path | str) -> str | None:
    """Which installation of Python this runs, or None if that was removed or replaced."""
    script = "import sys; print(ascii(sys.base_prefix), sys.version_info[:2])"
    if program == PYTHON:  # a newer Python under the old name finds none of the packages
        script = f"import pip; {script}"
    try:
        done = subprocess.run([program, "-c", script], capture_output=True, check=True, text=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return done.stdout


def make_environment() -> None:
    afresh = [] if python_behind(PYTHON) == python_behind(sys.executable) else ["--clear"]
    step(
        "Could not make .venv. On Debian or Ubuntu, install python3-venv and try again.",
        *(sys.executable, "-m", "venv", *afresh, VENV),
    )


def install(group: str) -> None:
    requirements = ROOT / "scripts" / "requirements" / f"{group}.txt"
    # The folder is part of the fingerprint because a moved environment points at the old one.
    # Installing also compiles the translations.
    sources = [
        requirements,
        ROOT / "pyproject.toml",
        *sorted(ROOT.glob("schoolgames/locale/*/*/*.po")),
    ]
    inputs = b"".join(source.read_bytes() for source in sources) + bytes(ROOT)
    fingerprint = hashlib.sha256(inputs).hexdigest()
    stamp = VENV / f"installed-{group}"
    if stamp.exists() and stamp.read_text() == fingerprint and python_behind(PYTHON):
        return

    print("Installing into .venv. This happens once and takes about a minute.", flush=True)
    make_environment()
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps")
    failure = "Could not install the requirements. Check the connection and try again."
    step(failure, *pip, "--require-hashes", "--requirement", requirements)
    step(failure, *pip, "--editable", ROOT)
    # On Windows, older Pythons misread an accent in this folder's path. A relative one has none.
    for link in VENV.glob("Lib/site-packages/*schoolgames.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent))
    stamp.write_text(fingerprint)


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            "schoolgames needs Python 3.11 or newer. Install it from "
            "https://www.python.org/downloads/ or set PYTHON to choose another."
        )
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(f"Usage: bootstrap.py {'|'.join(TASKS)} [options]")
    if sys.platform == "win32" and sysconfig.get_platform() != "win-amd64":
        sys.exit("schoolgames needs the Python for Windows that is marked 64-bit, also on ARM.")
    group, arguments = TASKS[sys.argv[1]]
    install(group)
    if sys.argv[1] == "test":
        os.chdir(ROOT)
        # The tests start hundreds of processes, each of which would compile everything again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [str(PYTHON), *arguments, *sys.argv[2:]]
    if os.name == "nt":  # Windows has no exec that keeps the console waiting.
        child = subprocess.Popen(command)
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the child, which needs time
        sys.exit(child.wait())
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
