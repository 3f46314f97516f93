"""From the double-click to a class's reports, and on to the next version, under Wine."""

import io
import shutil
import signal
import socket
import ssl
import struct
import sys
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import httpx
import pytest
from pypdf import PdfReader

from benchmarks.harness.server import ROOT
from benchmarks.harness.waiting import eventually
from scripts import windows_zip
from tests.needs import needed
from tests.operations.test_moving_data import STORE
from tests.system import wine
from tests.system.visitors import SocketPupil, Teacher

pytestmark = [pytest.mark.exhaustive, pytest.mark.own_deployment, pytest.mark.timeout(1800)]

NAMES = ["Jiří Dvořák", "Zoë de Wit"]
FOLDER = "Paní učitelka (5a)"
MIGRATION = """from django.db import migrations
class Migration(migrations.Migration):
    dependencies = [("schoolgames", "{}")]
"""
GAMES = 4  # enough moves for a hesitation fit, which loads numpy


@pytest.fixture
def laptop(tmp_path):
    needed(wine.WINE.exists(), "Wine")
    needed(wine.LINKER, "The MinGW linker")
    needed(wine.MICROMAMBA, "micromamba")
    laptop = wine.Laptop(tmp_path)
    try:
        laptop.switch_on()
        yield laptop
    finally:
        laptop.switch_off()


def reset_connections(port):
    """As tablets do that leave the network while they wait to be accepted."""
    for _ in range(100):
        with socket.create_connection(("127.0.0.1", port)) as tablet:
            tablet.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def play_lesson(pupil):
    for _ in range(GAMES):
        finished = pupil.table_path
        eventually(lambda finished=finished: pupil.check_in() not in (None, finished))
        assert pupil.play_on()["status"] == "finished"
    pupil.close()


def next_version_of(archive, scratch):
    shutil.unpack_archive(archive, scratch)
    (program,) = (python.parent for python in scratch.glob("*/python.exe"))
    last = max(program.glob("packages/schoolgames/migrations/0*.py"))
    last.with_stem("9999_next").write_text(MIGRATION.format(last.stem))
    windows_zip.pack(program, "99.0.0", scratch / "next.zip")
    return scratch / "next.zip"


def test_unzip_double_click_a_lesson_the_reports_and_an_upgrade(laptop, tmp_path):
    wine.run(sys.executable, windows_zip.__file__, tmp_path)
    (archive,), folder = tmp_path.glob("*.zip"), tmp_path / FOLDER
    with ZipFile(archive) as unopened:  # Explorer takes out only the file that is clicked
        unopened.extract("Start schoolgames.cmd", folder)
    assert "choose Extract All" in laptop.program(folder).run(errors="replace").stdout

    shutil.unpack_archive(archive, folder)
    packages = list(folder.glob("*/packages/*.dist-info"))
    assert len(packages) == len(windows_zip.requirements()) + 1
    assert all([*each.rglob("LICEN[CS]E*"), *each.rglob("COPYING*")] for each in packages)
    laptop.env["PYTHONHOME"] = r"C:\Another Python"
    launcher = laptop.double_click(folder)
    assert "/set-up/" in eventually(lambda: launcher.printed(r"browser (http\S+)"))[0]
    reset_connections(launcher.port)
    https_port = int(launcher.printed(r"https://127.0.0.1:(\d+)")[0])
    reset_connections(https_port)
    trust = ssl.create_default_context(cafile=laptop.data / "certificate.pem")
    sign_in = httpx.get(
        f"https://127.0.0.1:{https_port}/sign-in/",
        headers={"Accept-Language": "cs"},
        verify=trust,
        trust_env=False,
    )
    assert "Heslo" in sign_in.text

    teacher = Teacher(launcher)
    codes = teacher.set_up(NAMES)
    again = launcher.run()
    assert (again.returncode, again.stdout.split()[-1]) == (0, f"{launcher.url}/classes/")
    teacher.open_lesson()
    pupils = [SocketPupil(launcher, code) for code in codes]
    for pupil in pupils:
        pupil.check_in()
    (lesson,) = teacher.get("/api/v1/lessons/").json()["results"]
    teacher.post(f"/api/v1/lessons/{lesson['id']}/deal/")
    with ThreadPoolExecutor() as pool:
        list(pool.map(play_lesson, pupils))
    teacher.post(f"/api/v1/lessons/{lesson['id']}/end/")
    eventually(
        lambda: all(child["multiples"]["7"]["games"] >= GAMES for child in teacher.metrics())
    )

    workers = laptop.processes("server.worker")
    assert any("numpy" in part.path for worker in workers for part in worker.memory_maps())
    for worker in workers:  # Windows sends Ctrl-C to every process in the window
        worker.send_signal(signal.SIGINT)

    order = teacher.post(f"{teacher.class_path}files/", kind="reports_pdf")
    report = f"/api/v1/reports/{order.url.path.split('/')[2]}/"
    eventually(lambda: teacher.get(report).json()["status"] == "ready")
    pages = PdfReader(io.BytesIO(teacher.get(f"{report}file/").content)).pages
    assert [name in page.extract_text() for name, page in zip(NAMES, pages, strict=True)] == [1, 1]

    shutil.unpack_archive(next_version_of(archive, tmp_path / "next"), folder)
    assert "Close its window" in launcher.run().stdout
    laptop.press_ctrl_c()
    assert "Stopped. Every move is saved." in launcher.log
    assert ("Traceback" in launcher.log, "restarted" in launcher.log) == (False, False)

    upgraded = laptop.double_click(folder)
    assert len(list(laptop.data.glob("backups/*-before-upgrade.zip"))) == 1
    assert "Jiří" in SocketPupil(upgraded, codes[0]).home + SocketPupil(upgraded, codes[1]).home
    laptop.press_ctrl_c()

    command = laptop.program(folder, r"commands\schoolgames.cmd").run
    (folder / "list.txt").write_text("\n".join(NAMES))
    assert "Dvořák" in command("read_roster", "list.txt").stdout
    assert command("backup").returncode == 0
    (backup,) = laptop.data.glob("backups/*-manual.zip")
    assert command("restore", wine.on_drive(backup), "--force").returncode == 0

    shutil.move(laptop.data, hidden := laptop.app_data / STORE)
    assert "The data was moved" in command("backup").stdout
    assert ((laptop.data / "secret-key").exists(), hidden.exists()) == (True, False)
    assert len(command("export_games").stdout.splitlines()) >= GAMES


def test_a_double_click_in_a_clone_installs_what_it_needs(laptop, tmp_path):
    laptop.install_python()
    shutil.copytree(ROOT, tmp_path / FOLDER, ignore=shutil.ignore_patterns(".*", "*.mo", "tests"))
    launcher = laptop.double_click(tmp_path / FOLDER)
    assert len(Teacher(launcher).set_up(NAMES)) == len(NAMES)
