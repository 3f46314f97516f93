"""Backups, restores and upgrades, through the commands."""

import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.harness.server import Server
from benchmarks.harness.waiting import eventually
from tests.helpers import PASSWORD
from tests.system.visitors import SocketPupil, Teacher

pytestmark = [pytest.mark.slow, pytest.mark.own_deployment]


def data_of(server):
    return Path(server.env["SCHOOLGAMES_DATA_DIR"])


def files_of(server):
    return {path: path.read_bytes() for path in data_of(server).rglob("*") if path.is_file()}


def change_database(server, statement):
    with closing(sqlite3.connect(data_of(server) / "schoolgames.sqlite3")) as database, database:
        database.execute(statement)


def refusal(done):
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


def sign_in(server, like):
    teacher = Teacher(server)
    teacher.post("/sign-in/", email="vale@oak.example", password=PASSWORD)
    teacher.class_path = like.class_path
    return teacher


@pytest.fixture
def school(serve):
    """A running server with one game played, and a backup of it in `copy.zip`."""
    teacher = Teacher(server := serve())
    teacher.codes = teacher.set_up(["Ana Aak", "Bo Beek", "Cy Czapek"])
    teacher.assign(game="tens")
    pupil = SocketPupil(server, teacher.codes[0]).sit("bots")
    pupil.play_on()
    pupil.close()
    eventually(lambda: teacher.metrics()[0]["tens"])
    assert server.run("backup", "copy.zip").returncode == 0
    return server, teacher


@pytest.mark.slow
@pytest.mark.exhaustive
def test_a_school_goes_to_postgresql_and_back_with_its_cards_working(
    school, serve, postgres_url, redis_url, tmp_path
):
    first, teacher = school
    assert (tmp_path / "copy.zip").stat().st_mode & 0o077 == 0
    for name, urls in (
        ("shared", {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url}),
        ("b", {}),
    ):
        games, metrics = first.run("export_games").stdout, teacher.metrics()
        env = {"SCHOOLGAMES_DATA_DIR": str(tmp_path / name), **urls}
        restored = Server(tmp_path, **env).run("restore", "copy.zip")
        assert (restored.returncode, "may be back" in restored.stderr) == (0, True), restored.stderr
        first = serve(**env)
        teacher = sign_in(first, teacher)
        assert list(map(json.loads, first.run("export_games").stdout.splitlines())) == list(
            map(json.loads, games.splitlines())
        )
        assert teacher.metrics() == metrics
        assert (
            "first" in (said := refusal(first.run("restore", "copy.zip", "--force")))
            or "running" in said
        )

        pupil = SocketPupil(first, school[1].codes[1]).sit("bots")
        assert pupil.play_on()["status"] == "finished"
        pupil.close()
        eventually(lambda now=teacher, then=metrics: now.metrics() != then)
        assert first.run("backup", "copy.zip").returncode == 0


def test_a_restore_does_not_bring_back_what_was_erased_or_revoked(school):
    server, teacher = school
    ana, bo, _cy = (child["id"] for child in teacher.metrics())
    teacher.post(f"/pupils/{ana}/data/", given="Ana")
    new_code = teacher.post(f"/pupils/{bo}/replace-card/").text
    server.stop()
    assert "--force" in refusal(server.run("restore", "copy.zip"))
    restored = server.run("restore", "copy.zip", "--force")
    assert (restored.returncode, "may be back" in restored.stderr) == (0, False)
    assert b"Aak" not in (data_of(server) / "schoolgames.sqlite3").read_bytes()
    assert teacher.server.start() is server
    assert teacher.get("/classes/").url.path == "/sign-in/"
    assert [child["given"] for child in sign_in(server, teacher).metrics()] == ["Bo", "Cy"]
    assert teacher.codes[1] not in new_code
    assert [("Hello" in SocketPupil(server, code).home) for code in teacher.codes] == [
        False,
        False,
        True,
    ]


@pytest.mark.exhaustive
def test_a_damaged_backup_and_newer_or_strange_data_change_nothing(school, tmp_path):
    server, _teacher = school
    server.stop()
    whole = (tmp_path / "copy.zip").read_bytes()
    middle = len(whole) // 2
    (tmp_path / "cut.zip").write_bytes(whole[:middle])
    (tmp_path / "flipped.zip").write_bytes(whole[:middle] + bytes(9) + whole[middle + 9 :])
    with (
        zipfile.ZipFile(tmp_path / "copy.zip") as good,
        zipfile.ZipFile(tmp_path / "rot.zip", "w") as bad,
    ):
        for name in good.namelist():
            bad.writestr(name, good.read(name)[:20_000])
    before = files_of(server)
    for name in ("cut.zip", "flipped.zip", "rot.zip"):
        assert "damaged" in refusal(server.run("restore", name, "--force"))
    assert "no such file" in refusal(server.run("restore", "absent.zip", "--force"))
    assert files_of(server) == before

    key = data_of(server) / "secret-key"
    key.unlink()
    assert "another key" in refusal(server.run("serve", "--port", "0"))
    assert "Print new login cards" in server.run("accept_key").stdout
    cards = sign_in(server.start(), school[1]).login_codes()
    assert "Hello, Ana" in SocketPupil(server, cards[0]).home
    server.stop()

    change_database(server, "INSERT INTO django_migrations VALUES (999, 'games', '9999_later', '')")
    assert "newer version" in refusal(server.run("serve", "--port", "0"))
    assert server.run("backup", "later.zip").returncode == 0
    assert "newer version" in refusal(server.run("restore", "later.zip", "--force"))


def test_the_server_backs_up_before_it_migrates(serve, tmp_path):
    Teacher(server := serve()).set_up(["Ana"])
    server.stop()
    assert server.run("migrate", "sessions", "zero").returncode == 0
    (made,) = (data_of(server.start()) / "backups").glob("*-before-upgrade.zip")
    elsewhere = Server(tmp_path, SCHOOLGAMES_DATA_DIR=str(tmp_path / "elsewhere"))
    assert elsewhere.run("restore", shutil.copy(made, tmp_path / "old.zip")).returncode == 0
    assert elsewhere.run("reset_password", "vale@oak.example").stdout.startswith("/set-up/")


@pytest.mark.exhaustive
def test_an_unsound_set_up_is_refused_with_its_reason(postgres_url, redis_url, tmp_path):
    both = {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url}
    hasty = f"{postgres_url}?options=-csynchronous_commit%3Doff"
    for env, reason in (
        ({"DATABASE_URL": postgres_url}, "or neither"),
        ({"REDIS_URL": redis_url}, "or neither"),
        (both | {"DATABASE_URL": hasty}, "synchronous_commit = off"),
        (both | {"DATABASE_URL": f"{postgres_url}x"}, "does not exist"),
        (both | {"REDIS_URL": f"{redis_url}99"}, "Redis cannot be used"),
        ({"SCHOOLGAMES_SECRET_KEY": "secret"}, "at least 50"),
        ({"SCHOOLGAMES_PUBLIC_URL": "https://oak.example/games"}, "without a path"),
        ({"SCHOOLGAMES_BOT_PACE": "fast"}, "must be a number"),
        ({"EMAIL_URL": "smtp://127.0.0.1"}, "needs SCHOOLGAMES_PUBLIC_URL"),
    ):
        assert reason in refusal(Server(tmp_path, **env).run("serve", "--port", "0"))
