"""Builds the zip for Windows, which holds its own Python and every dependency. Needs micromamba."""

import argparse
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
WINDOWS = ROOT / "deploy" / "windows"
# Of Windows' 259 letters, this leaves over 100 for the folder that a teacher unzips into.
LONGEST_PATH = 140
LAUNCHERS = {"commands/schoolgames.cmd": "schoolgames.cmd", "Start schoolgames.cmd": "start.cmd"}
# Windows unzips slowly, a file at a time.
UNUSED = (
    *("DLLs/_test*", "DLLs/_tkinter.pyd", "Lib/ensurepip", "Lib/idlelib", "Lib/lib2to3"),
    *("Lib/test", "Lib/tkinter", "Lib/turtledemo", "**/__pycache__", "**/*.map", "**/*.po"),
    *("packages/bin", "packages/django/contrib/gis", "packages/numpy/**/tests"),
    "**/direct_url.json",  # it names the folder that this was built in
)


def run(*command: str | Path) -> None:
    if subprocess.run(command, check=False).returncode:
        sys.exit(f"The zip was not built, because {Path(command[0]).name} failed.")


def python_pins() -> dict[str, str]:
    """Each package's SHA-256, by its `name=version=build`."""
    return dict(re.findall(r"(?m)^(\w\S+) (\w+)$", (WINDOWS / "python.txt").read_text()))


def python_version() -> str:
    return next(pin.split("=")[1] for pin in python_pins() if pin.startswith("python="))


def requirements() -> list[str]:
    """The pins for Windows, with their hashes. pip would judge their markers by this machine."""
    windows = {
        "sys_platform": "win32",
        "platform_machine": "AMD64",
        "python_full_version": python_version(),
    }
    pins = (ROOT / "scripts/requirements/run.txt").read_text().replace("\\\n", "")
    lines = []
    for text, hashes in re.findall(r"(?m)^(\w.*?) +(--hash.*)", pins):
        pin = Requirement(text)
        if not pin.marker or pin.marker.evaluate(windows):
            lines.append(f"{pin.name}{pin.specifier} {hashes}")
    return lines


def add_python(program: Path, scratch: Path) -> None:
    prefix, pins = scratch / "python", python_pins()
    create = ("micromamba", "create", "--yes", "--quiet", "--no-deps", "--platform", "win-64")
    run(*create, "--override-channels", "--channel", "conda-forge", "--prefix", prefix, *pins)
    for pin, sha256 in pins.items():
        package = json.loads((prefix / "conda-meta" / f"{pin.replace('=', '-')}.json").read_text())
        if package["sha256"] != sha256:
            sys.exit(f"The zip was not built, because {package['fn']} has another hash.")
        licences = Path(package["extracted_package_dir"], "info", "licenses")
        if licences.exists():  # SQLite is in the public domain
            shutil.copytree(licences, program / "licences" / package["name"])

    without_pip = shutil.ignore_patterns("site-packages")  # micromamba adds it unasked
    for folder in ("DLLs", "Lib"):
        shutil.copytree(prefix / folder, program / folder, ignore=without_pip)
    for file in (prefix / "python.exe", *prefix.glob("*.dll")):
        shutil.copy(file, program)
    for library in prefix.glob("Library/bin/*.dll"):  # beside the modules that load them
        if not (program / library.name).exists():
            shutil.copy(library, program / "DLLs")
    # With this file Python ignores the registry, PYTHONPATH and any other Python's packages.
    (program / "python._pth").write_text("DLLs\nLib\npackages\n")


def add_packages(program: Path, scratch: Path) -> None:
    pins = scratch / "requirements.txt"
    pins.write_text("\n".join(requirements()))
    install = (
        *(sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"),
        *("--no-deps", "--no-compile", "--target", str(program / "packages")),
        *("--platform", "win_amd64", "--python-version", python_version()),
    )
    run(*install, "--only-binary", ":all:", "--require-hashes", "--requirement", pins)
    run(*install, "--upgrade", ROOT)  # building it compiles the translations


def remove_unused(program: Path) -> None:
    spoken = {"en", *(folder.name for folder in ROOT.glob("schoolgames/locale/*"))}
    foreign = [
        messages
        for messages in program.glob("**/locale/*/LC_MESSAGES")
        if messages.parent.name.partition("_")[0] not in spoken
    ]
    for path in [*foreign, *(path for pattern in UNUSED for path in program.glob(pattern))]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def pack(program: Path, version: str, target: Path) -> None:
    """Each build has a folder of its own, so one unzipped over another takes on no stale file."""
    files = {path.relative_to(program).as_posix(): path for path in sorted(program.rglob("*"))}
    files = {name: path for name, path in files.items() if path.is_file()}
    digest = hashlib.sha256()
    for name, path in files.items():
        digest.update(name.encode() + path.read_bytes())
    folder = f"{version}-{digest.hexdigest()[:6]}"
    if len(longest := f"{folder}/{max(files, key=len)}") > LONGEST_PATH:
        sys.exit(f"The zip was not built, because {longest} is too long a path for Windows.")

    with ZipFile(target, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, path in files.items():
            archive.write(path, f"{folder}/{name}")
        archive.write(ROOT / "LICENSE", "LICENSE.txt")
        for name, source in LAUNCHERS.items():  # last, so that none appears before its program
            text = (WINDOWS / source).read_bytes()
            archive.writestr(name, text.replace(b"{program}", folder.encode()))


def main() -> None:
    parser = argparse.ArgumentParser("scripts/windows-zip", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist", help="default: dist")
    folder = parser.parse_args().folder
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba on the PATH, to fetch a Python for Windows.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        sys.exit(f"Cannot write in {folder}: {error.strerror}.")
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    target = folder / f"schoolgames-{version}-windows.zip"
    with TemporaryDirectory() as name:
        scratch = Path(name)
        program = scratch / "program"
        add_python(program, scratch)
        add_packages(program, scratch)
        remove_unused(program)
        pack(program, version, scratch / target.name)
        shutil.move(scratch / target.name, target)
    print(f"Built {target} ({target.stat().st_size / 1e6:.0f} MB).")


if __name__ == "__main__":
    main()
