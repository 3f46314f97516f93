import json
import shutil
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis

from benchmarks.harness.server import ROOT, Server
from benchmarks.harness.waiting import eventually
from tests.system.visitors import CARD_CODE, SocketPupil, Teacher, Visitor

pytestmark = pytest.mark.own_deployment


def test_a_new_installation_is_private_and_ctrl_c_leaves_nothing_behind(serve, tmp_path):
    server = serve()
    eventually(server.children)
    for path in (tmp_path / "data", *(tmp_path / "data").iterdir()):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path
    assert "already running" in server.run("serve", "--port", "0").stderr
    Teacher(server).set_up(["Ana"])
    server.stop()
    assert server.process.returncode == 0
    assert len(server.start().printed("/set-up/")) == 1


@pytest.mark.slow
def test_open_shows_the_set_up_page_and_a_second_start_shows_the_running_school(serve):
    server = serve("--open", BROWSER="echo browser %s")
    (link,) = eventually(lambda: server.printed(r"browser (\S+)"))
    assert "Create the school" in server.http.get(link).text
    Teacher(server).set_up(["Ana"])
    again = server.run("serve", "--open")
    assert (again.returncode, again.stdout.split()[-1]) == (0, f"{server.url}/classes/")


def test_redirected_output_is_utf8_whatever_the_code_page(tmp_path):
    (tmp_path / "list.txt").write_text("Jiří Dvořák")
    done = Server(tmp_path, PYTHONIOENCODING="cp1252").run("read_roster", "list.txt")
    assert "Dvořák" in done.stdout


@pytest.mark.slow
def test_a_killed_worker_is_replaced_and_catches_up(serve):
    server = serve()
    teacher = Teacher(server)
    (code,) = teacher.set_up(["Ana"])
    teacher.assign()
    (worker,) = eventually(server.children)
    worker.send_signal(signal.SIGKILL)
    pupil = SocketPupil(server, code).sit("bots")
    pupil.play_on()
    pupil.close()
    assert eventually(lambda: teacher.metrics()[0]["multiples"])["3"]["games"] == 1


@pytest.mark.slow
def test_runserver_starts_the_worker_too(serve):
    server = serve(command="runserver", program=(sys.executable, ROOT / "manage.py"))
    eventually(
        lambda: any(
            "schoolgames.operations.server.worker" in p.cmdline() for p in server.children()
        )
    )
    assert server.printed("/set-up/")


@pytest.mark.slow
@pytest.mark.exhaustive
def test_one_game_over_two_servers_on_postgresql_and_redis(shared, redis_url, serve):
    first = serve(**shared)
    teacher = Teacher(first)
    codes = teacher.set_up(["Ana", "Bo", "Cy"])
    teacher.assign()
    second = serve("--workers", "2", **shared)
    with redis.Redis.from_url(redis_url) as client, client.pubsub() as listener:
        listener.psubscribe("schoolgames*table*")
        pupils = [
            SocketPupil(*pair).sit() for pair in zip((first, second, second), codes, strict=True)
        ]
        pupils[0].send({"type": "start"})
        with ThreadPoolExecutor(3) as pool:
            endings = list(pool.map(SocketPupil.play_on, pupils))
        published = list(iter(lambda: listener.get_message(timeout=0.2), None))
        eventually(lambda: all(child["multiples"] for child in teacher.metrics()))
        assert client.exists("_kombu.binding.schoolgames")
    for pupil in pupils:
        pupil.close()
    events = json.loads(second.run("export_games").stdout)["events"]
    assert sum(event["type"] == "play" for event in events) == 40
    assert len(published) >= len(events)
    assert [ending["scores"] for ending in endings] == [endings[0]["scores"]] * 3


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.exhaustive
def test_a_wheel_runs_outside_the_checkout_with_the_newest_dependencies_that_it_allows(
    serve, tmp_path
):
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "*.mo"))
    pip, venv = [sys.executable, "-m", "pip", "--quiet"], tmp_path / "venv"
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, source], check=True)
    shutil.rmtree(source)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    install = [*pip, "--python", venv / "bin/python", "install", "--no-compile"]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True)

    installed = Server(tmp_path, program=[venv / "bin/schoolgames"])
    for name in ("libreoffice.ods", "old-excel.xls", "side-by-side.xlsx", "windows1250-cs.csv"):
        roster = ROOT / "tests/accounts/rosters" / name
        read = installed.run("read_roster", roster, "--json")
        assert read.returncode == 0, read.stderr
        assert json.loads(read.stdout) == json.loads(
            roster.with_suffix(".expected.json").read_text()
        )

    server = serve("--demo", program=installed.program)
    teacher = Teacher(server)
    page = teacher.post(
        "/sign-in/",
        email=server.printed(r"E-mail: (\S+)")[0],
        password=server.printed(r"Password: (\S+)")[0],
    )
    assert "Do not enter real children" in page.text
    teacher.class_path = f"/classes/{teacher.get('/api/v1/classes/').json()['results'][0]['id']}/"
    eventually(lambda: sum(bool(child["multiples"]) for child in teacher.metrics()) == 28)
    assert teacher.get(f"/pupils/{teacher.metrics()[0]['id']}/report.pdf").content[:4] == b"%PDF"
    assert "Jdeme hrát!" in teacher.http.get("/card/", headers={"Accept-Language": "cs"}).text
    assert "Connection" in Visitor(server).get("/static/js/table/connection.js").text
    pupil = SocketPupil(server, server.printed(CARD_CODE)[0]).sit("bots")
    assert pupil.play_on()["status"] == "finished"
    pupil.close()
    assert len(server.run("export_games", "--demo").stdout.splitlines()) > 100


def test_behind_https_djangos_deployment_checks_find_nothing(tmp_path):
    server = Server(tmp_path, SCHOOLGAMES_PUBLIC_URL="https://games.oak.example")
    checked = server.run("check", "--deploy", "--fail-level", "WARNING")
    assert (checked.returncode, checked.stderr) == (0, "")
