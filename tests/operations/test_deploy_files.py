import re

import pytest
import yaml
from django.conf import settings
from django.db import connection

from benchmarks.harness.server import ROOT, Server

pytestmark = pytest.mark.own_deployment

COMPOSE = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]


def test_compose_passes_every_documented_setting_to_every_process():
    table = (ROOT / "docs/running.md").read_text().partition("## Settings")[2].partition("\n##")[0]
    documented = set(re.findall(r"`([A-Z]+_[A-Z_]+)`", table)) - {"SCHOOLGAMES_DATA_DIR"}
    for service in ("web", "worker", "backup"):
        assert set(COMPOSE[service]["environment"]) == documented


def test_a_worker_knows_every_periodic_job_and_takes_an_empty_setting_as_unset(tmp_path):
    empty = dict.fromkeys(COMPOSE["worker"]["environment"], "")
    mail = {"EMAIL_URL": "smtp://127.0.0.1", "SCHOOLGAMES_PUBLIC_URL": "https://oak.example"}
    script = (
        "from django.conf import settings; from schoolgames.celery import app;"
        "app.loader.import_default_modules(); print(settings.DEFAULT_FROM_EMAIL, *app.tasks)"
    )
    done = Server(tmp_path, **empty | mail).run("shell", "--no-imports", "--command", script)
    sender, *known = done.stdout.split()
    assert sender == "schoolgames@oak.example"
    assert {entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()} <= set(known)


def test_every_unit_has_the_settings_and_a_home_that_it_may_read():
    units = [unit.read_text() for unit in ROOT.glob("deploy/*.service")]
    for line in ("EnvironmentFile=/etc/schoolgames.env", "Environment=HOME=/var/lib/schoolgames"):
        assert [line in unit for unit in units] == [True] * 3


@pytest.mark.django_db
def test_sqlite_flushes_a_commit_past_the_drives_cache():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
