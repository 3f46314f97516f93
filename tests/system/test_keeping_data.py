"""Secrets stay out of backups, and data that is emptied, damaged or old is never passed over."""

import json
import resource
import shutil
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from benchmarks.harness.server import Server
from benchmarks.harness.waiting import eventually
from schoolgames.common.write_ahead_log import LONG_BYTES
from tests.system.test_backups import data_of, refusal, sign_in
from tests.system.test_stored_data import FORMATS
from tests.system.visitors import SocketPupil, Teacher

pytestmark = [pytest.mark.slow, pytest.mark.own_deployment]

KEY = "k" * 25 + "from the environment" + "y" * 25
DATABASE = "schoolgames.sqlite3"


@pytest.fixture(params=["SQLite", "PostgreSQL"])
def either(request):
    return request.getfixturevalue("shared") if request.param == "PostgreSQL" else {}


def school_on(server):
    teacher = Teacher(server)
    teacher.codes = teacher.set_up(["Ana Aak", "Bo Beek"])
    return teacher


def succeeds(done):
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def shell(server, script):
    return succeeds(server.run("shell", "--verbosity", "0", "--command", script))


def lets_in(server, code):
    return "Hello" in SocketPupil(server, code).home


def test_a_backup_holds_no_sign_in_and_no_key_from_the_environment(serve, either, tmp_path):
    teacher = school_on(server := serve(SCHOOLGAMES_SECRET_KEY=KEY, **either))
    assert lets_in(server, teacher.codes[0])
    teacher.open_lesson()
    live = shell(
        server,
        "for model, field in (Session, 'pk'), (SignIn, 'device'), (LessonCode, 'digest'):"
        " print(model.objects.values_list(field, flat=True)[0])",
    ).split()
    assert "does not hold" in succeeds(server.run("backup", "copy.zip"))
    with zipfile.ZipFile(tmp_path / "copy.zip") as backup:
        content = b"".join(map(backup.read, backup.namelist()))
    assert [text.encode() in content for text in ("Beek", KEY, *live)] == [True] + [False] * 4
    assert teacher.get("/classes/").url.path == "/classes/"

    elsewhere = {"SCHOOLGAMES_DATA_DIR": str(tmp_path / "elsewhere")}
    said = refusal(Server(tmp_path, **elsewhere).run("restore", "copy.zip"))
    assert "Set SCHOOLGAMES_SECRET_KEY" in said
    succeeds(Server(tmp_path, SCHOOLGAMES_SECRET_KEY=KEY, **elsewhere).run("restore", "copy.zip"))
    assert lets_in(serve(SCHOOLGAMES_SECRET_KEY=KEY, **elsewhere), teacher.codes[0])


def test_a_backup_whose_key_is_lost_is_restored_with_new_cards(serve, tmp_path):
    teacher = school_on(server := serve(SCHOOLGAMES_SECRET_KEY=KEY))
    succeeds(server.run("backup", "copy.zip"))
    server.stop()
    del server.env["SCHOOLGAMES_SECRET_KEY"]
    assert "Only cards" in succeeds(server.run("restore", "copy.zip", "--force", "--accept-key"))
    new_codes = sign_in(server.start(), teacher).login_codes()
    assert (lets_in(server, teacher.codes[0]), lets_in(server, new_codes[0])) == (False, True)


@pytest.mark.parametrize(
    "lost", [DATABASE, pytest.param("withdrawals.jsonl", marks=pytest.mark.exhaustive)]
)
def test_a_restore_does_not_bring_back_a_leaked_key(serve, lost):
    teacher = school_on(server := serve())
    succeeds(server.run("backup", "copy.zip"))
    server.stop()
    (data_of(server) / "secret-key").unlink()
    succeeds(server.run("accept_key"))
    new_codes = sign_in(server.start(), teacher).login_codes()
    server.stop()
    for file in data_of(server).glob(f"{lost}*"):
        file.unlink()
    assert "given up" in succeeds(server.run("restore", "copy.zip", "--force"))
    server.start()
    assert (lets_in(server, teacher.codes[0]), lets_in(server, new_codes[0])) == (False, True)


@pytest.mark.exhaustive
def test_a_merge_that_met_a_full_disk_is_not_carried_out_by_a_restore(serve):
    teacher = school_on(server := serve())
    succeeds(server.run("backup", "copy.zip"))
    server.stop()
    merge = f"""
import resource, signal
from games.personal_data import merging
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
both, staff = list(Pupil.objects.all()), Staff.objects.get()
resource.setrlimit({resource.RLIMIT_FSIZE}, (2000, 2000))
merging.merge(*both, staff)
"""
    assert "database cannot be used" in refusal(server.run("shell", "--command", merge))
    assert "merged" in (data_of(server) / "withdrawals.jsonl").read_text()
    for file in data_of(server).glob(f"{DATABASE}*"):
        file.unlink()
    assert "was left out" in succeeds(server.run("restore", "copy.zip"))
    assert [lets_in(server.start(), teacher.codes[0]), lets_in(server, teacher.codes[1])] == [1, 1]


def test_a_damaged_journal_stops_neither_a_start_nor_a_restore(serve):
    teacher = school_on(server := serve())
    succeeds(server.run("backup", "copy.zip"))
    teacher.post(f"/pupils/{teacher.metrics()[0]['id']}/data/", given="Ana")
    server.stop()
    journal = data_of(server) / "withdrawals.jsonl"
    journal.write_bytes(journal.read_bytes() + b"\n\xff\xfe\n7")
    assert "withdrawals.jsonl is damaged" in server.start().log
    server.stop()
    assert "is damaged" in succeeds(server.run("restore", "copy.zip", "--force"))
    assert shell(server, "print(*Pupil.objects.values_list('given', flat=True))") == "Bo\n"
    journal.unlink()
    journal.mkdir()
    for command in (["serve", "--port", "0"], ["restore", "copy.zip", "--force"], ["backup"]):
        assert "withdrawals.jsonl cannot be used" in refusal(server.run(*command))


@pytest.mark.parametrize(
    "either", ["SQLite", pytest.param("PostgreSQL", marks=pytest.mark.exhaustive)], indirect=True
)
def test_an_emptied_database_is_refused_until_it_is_restored(serve, either):
    teacher = school_on(server := serve(**either))
    assert f"The data folder is {data_of(server)}" in server.log
    succeeds(server.run("backup"))
    server.stop()
    if either:
        with psycopg.connect(either["DATABASE_URL"]) as database:
            database.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    else:
        for file in data_of(server).glob(f"{DATABASE}*"):
            file.write_bytes(b"")
    assert "empty or missing" in refusal(server.run("backup"))
    assert "start afresh" in refusal(server.run("serve", "--port", "0"))
    succeeds(server.run("migrate"))
    assert "empty or missing" in refusal(server.run("backup"))
    backup = refusal(server.run("serve", "--port", "0")).split('"')[1]
    succeeds(server.run("restore", backup))
    assert lets_in(server.start(), teacher.codes[0])


def damage_the_pupils(server):
    with closing(sqlite3.connect(data_of(server) / DATABASE)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'accounts_pupil'"
        (page,) = database.execute(query).fetchone()
    with (data_of(server) / DATABASE).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


def test_a_damaged_page_fails_the_health_check_until_a_restore(serve, tmp_path):
    teacher = school_on(first := serve())
    succeeds(first.run("backup", "copy.zip"))
    first.stop()
    with Server(tmp_path) as server:
        teacher = sign_in(server, like := teacher)
        damage_the_pupils(server)
        assert server.health()["status"] == "ok"
        assert teacher.http.get(teacher.class_path).status_code == 500
        assert server.health()["checks"]["database"] == "failing"
    with Server(tmp_path) as server:
        assert server.health()["checks"]["database"] == "failing"
        assert "schoolgames restore" in server.log
    assert "-damaged.sqlite3" in succeeds(server.run("restore", "copy.zip", "--force"))
    assert (first.start().health()["status"], lets_in(first, like.codes[0])) == ("ok", True)


COPY_AS_IT_IS = """
from schoolgames.common.schema import latest_migrations
from schoolgames.operations.backups import copying
with copying.opened("database.sqlite3", "old") as old:
    copying.migrate("default", up_to=latest_migrations(old))
    copying.copy(old, "default")
"""


@pytest.mark.exhaustive
@pytest.mark.parametrize("stored", FORMATS[:2], ids=lambda folder: folder.name)
def test_a_release_on_postgresql_is_backed_up_once_before_it_is_upgraded(
    request, shared, stored, tmp_path
):
    with zipfile.ZipFile(stored / "backup.zip") as backup:
        backup.extractall(tmp_path)
    (tmp_path / "data").mkdir()
    shutil.copy(tmp_path / "key", tmp_path / "data/secret-key")
    web, other, worker = (Server(tmp_path, "--no-worker", **shared) for _ in range(3))
    shell(web, COPY_AS_IT_IS)
    succeeds(web.run("backup", "by-hand.zip"))

    for server in (web, other, worker):
        request.addfinalizer(server.stop)
    worker.launch("worker")
    with ThreadPoolExecutor() as pool:
        list(pool.map(Server.start, (web, other)))
    (automatic,) = (data_of(web) / "backups").glob("*.zip")
    assert (automatic.match("*-before-upgrade.zip"), worker.process.poll()) == (True, None)

    original = contents_of(stored / "backup.zip", tmp_path)
    assert contents_of(automatic, tmp_path) == original
    assert contents_of(tmp_path / "by-hand.zip", tmp_path) == original
    elsewhere = Server(tmp_path, SCHOOLGAMES_DATA_DIR=str(tmp_path / "elsewhere"))
    succeeds(elsewhere.run("restore", str(automatic)))
    games = [each.run("export_games").stdout.splitlines() for each in (elsewhere, web)]
    assert json.loads(games[0][0]) == json.loads(games[1][0])


def contents_of(backup, folder):
    """Its version, and how many rows it has of all that lasts."""
    with zipfile.ZipFile(backup) as archive:
        file = archive.extract("database.sqlite3", folder / "unpacked")
    with closing(sqlite3.connect(file)) as database:
        version = set(database.execute("SELECT app, name FROM django_migrations"))
        tables = database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'games%' "
            "OR name IN ('accounts_pupil', 'accounts_staff', 'accounts_enrolment')"
        ).fetchall()
        return version, {
            t: database.execute(f"SELECT count(*) FROM {t}").fetchone() for (t,) in tables
        }


WRITE_MUCH = """
import os, time
from django.db import connection
log, longest = f"{connection.settings_dict['NAME']}-wal", 0
assert connection.cursor().execute("PRAGMA wal_autocheckpoint").fetchone() == (0,)
for number in range(500):
    row = {"session_data": "x" * 100_000, "expire_date": "2100-01-01 00:00Z"}
    Session.objects.create(pk=f"{os.getpid()}-{number}", **row)
    longest = max(longest, os.path.getsize(log))
    time.sleep(0.01)
print(longest)
"""


def test_processes_that_write_together_lose_nothing_and_the_log_stays_short(serve):
    server = serve()
    with ThreadPoolExecutor() as pool:
        longest = list(pool.map(lambda _each: int(shell(server, WRITE_MUCH)), range(2)))
    assert max(longest) < 50_000_000  # they wrote 100 MB
    eventually(lambda: Path(f"{data_of(server) / DATABASE}-wal").stat().st_size <= LONG_BYTES)
    server.stop()
    with closing(sqlite3.connect(data_of(server) / DATABASE)) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert database.execute("SELECT count(*) FROM django_session").fetchone() == (1000,)
