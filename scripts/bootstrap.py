"""Makes `.venv` from the pinned requirements if needed, then starts the server or the tests.

`scripts/start` and `scripts/test` call this. On Windows, run `py scripts\\bootstrap.py start`.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TASKS = {
    "start": ("run", ["-m", "schoolgames", "serve"]),
    "test": ("dev", ["-m", "pytest"]),
    "prepare": ("run", ["-m", "schoolgames", "--version"]),
    "install": ("dev", ["-m", "schoolgames", "--version"]),
}


def step(failure: str, *command: object) -> None:
    if subprocess.run([str(part) for part in command], check=False).returncode:
        sys.exit(failure)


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
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return

    print("Installing into .venv. This happens once and takes about a minute.", flush=True)
    step(
        "Could not make .venv. On Debian or Ubuntu, install python3-venv and try again.",
        *(sys.executable, "-m", "venv", VENV),
    )
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps")
    failure = "Could not install the requirements. Check the connection and try again."
    step(failure, *pip, "--require-hashes", "--requirement", requirements)
    step(failure, *pip, "--editable", ROOT)
    stamp.write_text(fingerprint)


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("schoolgames needs Python 3.11 or newer. Set PYTHON to choose another Python.")
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(f"Usage: bootstrap.py {'|'.join(TASKS)} [options]")
    group, arguments = TASKS[sys.argv[1]]
    install(group)
    if sys.argv[1] == "test":
        os.chdir(ROOT)
        # The tests start hundreds of processes, each of which would compile everything again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [str(PYTHON), *arguments, *sys.argv[2:]]
    if os.name == "nt":  # Windows has no exec that keeps the console waiting.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
