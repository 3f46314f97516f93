import re
import subprocess
import sys

import pytest
import yaml
from django.conf import settings
from django.db import connection

from benchmarks.harness.server import ROOT, Server
from scripts import windows_zip

pytestmark = pytest.mark.own_deployment

COMPOSE = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text())["services"]
UNITS = {unit.name: unit.read_text() for unit in ROOT.glob("deploy/*.service")}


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
    units = [text for text in UNITS.values() if "User=schoolgames" in text]
    for line in ("EnvironmentFile=/etc/schoolgames.env", "Environment=HOME=/var/lib/schoolgames"):
        assert [line in unit for unit in units] == [True] * 3


def test_a_start_installs_missing_requirements_first():
    assert "scripts/bootstrap.py prepare" in UNITS["schoolgames-prepare.service"]
    for name in ("schoolgames.service", "schoolgames-worker@.service"):
        assert "Requires=schoolgames-prepare.service\nAfter=schoolgames-prepare." in UNITS[name]
    assert {service["pull_policy"] for service in COMPOSE.values() if "build" in service} == {
        "build"
    }


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "Give the server's name."),
        (["oak.example", "elm.example"], "only one name"),
        (["oak.example", "--fast"], "no option --fast"),
        (["oak.example", "--own-proxy", "--local-authority"], "only one option"),
        (["https://oak.example"], "name alone"),
        (["oak.example:8443"], "name alone"),
        (["192.0.2.7"], "IP address"),
        (["games.oak.lan"], "add --local-authority"),
        *(
            ([name, "--local-authority"], "not a full host name")
            for name in ("oak", "*.oak.example", "škola.example", "oak-.example", "oak..example")
        ),
        (["oak.example {\n}"], "not a full host name"),
    ],
)
def test_the_installer_refuses_bad_input_before_it_runs_anything(arguments, complaint, tmp_path):
    no_programs = {"PATH": str(tmp_path)}
    script = (ROOT / "deploy/install").read_text().partition("\ncheck_machine\n")
    command = ["/bin/bash", "-c", script[0], "install", *arguments]
    assert script[1], "only the part that checks the arguments may be run"
    done = subprocess.run(command, env=no_programs, capture_output=True, text=True)
    assert (done.returncode, complaint in done.stderr) == (1, True)


def test_the_installer_waits_for_words_that_the_server_prints():
    (words,) = re.findall(r'until .* == \*"(.+)"\*', (ROOT / "deploy/install").read_text())
    assert f'_("{words} ' in (ROOT / "schoolgames/operations/server/welcome.py").read_text()


def test_the_windows_zip_takes_the_pins_for_windows_each_with_its_hashes():
    pins = windows_zip.requirements()
    names = [pin.partition("==")[0] for pin in pins]
    assert {"colorama", "django", "numpy"} <= set(names)
    assert ("uvloop" in names, len(set(names))) == (False, len(names))
    assert all(" --hash=sha256:" in pin for pin in pins)


def test_a_missing_requirement_is_named_with_the_way_to_get_it(tmp_path):
    script = "import sys; sys.modules['msgspec'] = None; from schoolgames.cli import main; main()"
    done = Server(tmp_path, program=[sys.executable, "-c", script]).run("serve")
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert re.search("msgspec.*bootstrap.py prepare", done.stderr)


@pytest.mark.django_db
def test_sqlite_flushes_a_commit_past_the_drives_cache():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)
