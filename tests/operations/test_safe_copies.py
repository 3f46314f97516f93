"""Copies that leave the data folder: who gets them, when they are made, and what opens them."""

import errno
import io
import os
import re
import time
import zipfile

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import Staff
from accounts.staff import invitations
from games.personal_data.erasure import erase
from schoolgames import tasks
from schoolgames.common import damage
from schoolgames.operations.backups import backups, elsewhere, keys, recovery
from schoolgames.operations.server import http
from tests.conftest import found_school
from tests.helpers import PASSWORD

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.own_deployment]
REMINDER = "no recent copy"


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.SECRET_KEY, settings.DATA_DIR = str(settings.SECRET_KEY), tmp_path / "data"
    settings.DATA_DIR.mkdir()


@pytest.fixture
def browser(owner, pupils):
    (client := Client()).force_login(owner)
    return client


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "Lída's stick").mkdir()
    return tmp_path / "Lída's stick"


def sheet(browser, **more):
    page = browser.post("/backups/sheet/", {"current": PASSWORD, **more}).text
    return " ".join(re.findall(r"<samp>(\w+)</samp>", page))


def opened(content, typed):
    return zipfile.ZipFile(recovery.decrypted(io.BytesIO(content), recovery.read_code(typed)))


def age(file, days):
    os.utime(file, (time.time() - days * 86400,) * 2)


def test_a_download_opens_with_the_sheet_however_it_is_typed_and_with_nothing_else(browser, owner):
    assert browser.post("/backups/download/").status_code == 302
    assert sheet(browser, current="a guess") == ""
    code = sheet(browser)
    assert sheet(browser) == code
    content = browser.post("/backups/download/").content
    assert not zipfile.is_zipfile(io.BytesIO(content))
    as_people_type = code.lower().replace("0", "o").replace("l", "1").replace(" ", " -\n")
    for typed in (code, as_people_type, recovery.code()):
        assert "database.sqlite3" in opened(content, typed).namelist()
    assert owner.school.disclosures.get().kind == "backup"

    with pytest.raises(CommandError, match="mistake"):
        opened(content, code[:-1] + ("Q" if code[-1] != "Q" else "P"))
    with pytest.raises(CommandError, match="damaged"):
        opened(content[:-9], code)
    replacing = {"replaces": recovery.ending()}
    new_code = sheet(browser, **replacing)
    assert code != new_code == sheet(browser, **replacing)
    with pytest.raises(CommandError, match="does not open"):
        opened(content, new_code)


def test_she_is_reminded_while_no_recent_copy_is_elsewhere(browser, settings):
    assert REMINDER in browser.get("/classes/").text
    sheet(browser)
    browser.post("/backups/now/")
    assert REMINDER in browser.get("/classes/").text
    browser.post("/backups/download/")
    assert REMINDER not in browser.get("/classes/").text
    age(settings.DATA_DIR / elsewhere.LAST_COPY_FILE, days=15)
    assert REMINDER in browser.get("/classes/").text


def test_a_stick_gets_the_newest_backup_whenever_it_is_plugged_in(browser, stick):
    code = sheet(browser)
    page = browser.post("/backups/", {"folder": f'"{stick}"'}, follow=True).text
    (first,) = stick.glob("*/*")
    assert (first.parent.name in page, opened(first.read_bytes(), code).testzip()) == (True, None)

    in_her_pocket = stick.rename(stick.with_name("pocket"))
    backups.back_up(backups.automatic_folder() / "later-daily.zip")
    tasks.tend_backups()
    assert (stick.exists(), "cannot be reached" in browser.get("/backups/").text) == (False, True)

    in_her_pocket.rename(stick)
    for name in ("schoolgames-a.age", "schoolgames-b.age", "schoolgames-c.age.part", "her own.age"):
        first.with_name(name).touch()
        age(first.with_name(name), days=40 + len(name) + ("b" in name))
    tasks.tend_backups()
    later = f"schoolgames-later-daily-{recovery.ending()}.age"
    kept = {first.name, later, "schoolgames-a.age", "her own.age"}
    assert {file.name for file in first.parent.iterdir()} == kept


def test_an_erasure_reaches_the_stick_without_waiting_for_the_days_backup(
    browser, owner, pupils, stick
):
    code = sheet(browser)
    browser.post("/backups/", {"folder": stick})
    age(damage.newest_backup(), days=0.1)
    gone = pupils[0].id
    erase(pupils[0], owner)
    elsewhere.keep_up()
    elsewhere.keep_up()
    (update,) = stick.glob("*/*update*")
    assert gone in opened(update.read_bytes(), code).read("withdrawals.jsonl").decode()


def test_a_new_code_gets_a_copy_of_its_own_and_the_page_says_which_sheet_holds(browser, stick):
    sheet(browser)
    browser.post("/backups/", {"folder": stick})
    code = sheet(browser, replaces=recovery.ending())
    assert REMINDER in browser.get("/classes/").text
    elsewhere.keep_up()
    (copy,) = stick.glob(f"*/*-{code[-3:]}.age")
    assert opened(copy.read_bytes(), code).testzip() is None
    page = browser.get("/backups/").text
    assert (f"ends in {code[-3:]}" in page, "own disk" in page) == (True, True)


def test_she_hears_of_a_full_stick_until_there_is_room(browser, stick, monkeypatch):
    def full(backup):
        raise OSError(errno.ENOSPC, "No space left on device")

    sheet(browser)
    browser.post("/backups/", {"folder": stick})
    backups.back_up(backups.automatic_folder() / "later-daily.zip")
    with monkeypatch.context() as patch:
        patch.setattr(recovery, "encrypted", full)
        elsewhere.keep_up()
    assert "The disk is full" in browser.get("/backups/").text
    Staff.objects.update(language="nl")
    assert "De schijf is vol" in browser.get("/backups/").text
    Staff.objects.update(language="en")
    assert REMINDER in browser.get("/classes/").text
    elsewhere.keep_up()
    assert REMINDER not in browser.get("/classes/").text


def test_copies_count_for_nothing_in_the_data_folder_or_once_the_key_is_given_up(browser, settings):
    keys.require_own()
    sheet(browser)
    elsewhere.save_as(settings.DATA_DIR / "school.age")
    assert REMINDER in browser.get("/classes/").text
    browser.post("/backups/download/")
    settings.SECRET_KEY = "another key" * 5
    assert keys.accept()
    assert elsewhere.is_overdue()


def test_she_hears_that_a_second_school_has_ended_the_copying(browser, stick):
    sheet(browser)
    browser.post("/backups/", {"folder": stick})
    (newcomer := Client()).force_login(found_school("Elm School", "elm@elm.example"))
    newcomer.post("/backups/stop-copying/")
    assert "no longer copied" not in newcomer.get("/classes/").text
    assert "no longer copied" in browser.get("/classes/").text
    browser.post("/backups/stop-copying/")
    assert "no longer copied" not in browser.get("/classes/").text


@pytest.mark.parametrize("made_by", ["the page", "the command", "a restore"])
def test_one_schools_sheet_opens_no_backup_of_several(browser, stick, made_by):
    if made_by != "the page":
        call_command("backup", stick / "one.age")
    if made_by == "a restore":
        recovery.make_new_code()
    hers, target = recovery.code() if made_by == "a restore" else sheet(browser), stick / "all.age"
    found_school("Elm School", "elm@elm.example")
    with pytest.raises(CommandError, match="One school may have the recovery code"):
        call_command("backup", target)
    assert not target.exists()
    recovery.path().unlink()
    for _time in range(2):
        call_command("backup", target)
    assert opened(target.read_bytes(), recovery.code()).namelist()
    with pytest.raises(CommandError, match="does not open"):
        opened(target.read_bytes(), hers)


def test_a_folder_that_cannot_serve_is_refused_with_the_reason(browser, stick, settings):
    sheet(browser)
    (stick / f"schoolgames-backups-{keys.key_digest()[:6]}").touch()
    for folder, reason in (
        (stick / "gone", "has no folder"),
        ("tests", "has no folder"),
        (settings.DATA_DIR, "in the data folder"),
        (stick, "Cannot write"),
    ):
        assert reason in browser.post("/backups/", {"folder": folder}).text
    assert (elsewhere.second_folder(), elsewhere.last_copy()) == (None, None)


def test_only_the_administrator_of_the_only_school_gets_a_copy(browser, colleague, stick):
    sheet(browser)
    browser.post("/backups/", {"folder": stick})
    damage.newest_backup().unlink()
    (teacher := Client()).force_login(colleague)

    def assert_refused(client):
        assert sheet(client) == ""
        for path in ("download/", "now/"):
            assert client.post(f"/backups/{path}").status_code == 302
        client.post("/backups/", {"folder": stick.parent})
        assert elsewhere.second_folder().parent == stick
        assert not list(backups.automatic_folder().iterdir())
        assert REMINDER not in client.get("/classes/").text

    teacher.post("/backups/stop-copying/")
    assert_refused(teacher)
    found_school("Elm School", "elm@elm.example")
    assert_refused(browser)
    backups.back_up(backups.automatic_folder() / "both-daily.zip")
    tasks.tend_backups()
    assert len(list(stick.parent.rglob("*.age"))) == 1


def test_only_the_first_schools_link_restores_or_uploads_much():
    link = invitations.invite_school()
    assert "Restore from a backup" in Client().get(link).text
    assert http._largest_request_mb(f"{link}restore/") == 1000
    assert http._largest_request_mb("/set-up/guessed/restore/") == 16
    letter = io.BytesIO(b"Dear parents")
    assert "not a backup" in Client().post(f"{link}restore/", {"file": letter}).text

    found_school("Elm School", "elm@elm.example")
    assert "Restore from a backup" not in Client().get(link).text
    assert Client().get(f"{link}restore/").status_code == 404
    assert http._largest_request_mb(f"{link}restore/") == 16
