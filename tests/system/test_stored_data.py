"""Data stored by each released format opens whole. Never change tests/stored/: add to it."""

import json
import zipfile
from pathlib import Path

import pyotp
import pytest

from benchmarks.harness.server import Server
from benchmarks.harness.waiting import eventually
from tests.helpers import PASSWORD, as_far_as_known
from tests.system.visitors import SocketPupil, Teacher

CORRECTED = ("skill", "level", "sure", "facts", "trouble", "level_days", "quick_on_large_totals")
FORMATS = sorted((Path(__file__).parents[1] / "stored").iterdir())


def api_at_rest(server, paths, token):
    """Before it serves: a running server closes old homework, as the years go by."""
    script = f"""
import json
from django.test import Client
api = Client(headers={token | {"Host": "localhost"}})
print(json.dumps({{path: api.get("/api/v1/" + path).json() for path in {list(paths)}}}))
"""
    assert server.run("migrate").returncode == 0
    return json.loads(server.run("shell", "--no-imports", "--command", script).stdout)


def without_figures(path, answer):
    """Those are made again from the log, by the worker."""
    if path.endswith("metrics/"):
        return [child["id"] for child in answer["pupils"]]
    return {key: value for key, value in answer.items() if key != "figures"}


def assert_same_counts(now, then):
    """Of two exports. What the child knows is corrected, and so may tell of more tables."""
    by_subject = {(each["game"], each["topic"]): each["figures"] for each in now["figures"]}
    for each in then["figures"]:
        found = by_subject[each["game"], each["topic"]]
        assert as_far_as_known(found, each["figures"], CORRECTED) == each["figures"]
    assert all(award in now["awards"] for award in then.get("awards", ()))


@pytest.mark.own_deployment
@pytest.mark.parametrize("stored", FORMATS, ids=lambda folder: folder.name)
@pytest.mark.parametrize(
    "way", ["data folder", pytest.param("backup into PostgreSQL", marks=pytest.mark.exhaustive)]
)
@pytest.mark.slow
def test_stored_data_opens_whole(request, serve, tmp_path, stored, way):
    expected, env = json.loads((stored / "expected.json").read_text()), {}
    if way == "data folder":
        (tmp_path / "data").mkdir()
        with zipfile.ZipFile(stored / "backup.zip") as backup:
            for member, name in (
                ("database.sqlite3", "schoolgames.sqlite3"),
                ("key", "secret-key"),
            ):
                (tmp_path / "data" / name).write_bytes(backup.read(member))
    else:
        env = request.getfixturevalue("shared")
        assert Server(tmp_path, **env).run("restore", str(stored / "backup.zip")).returncode == 0
    token = {"Authorization": f"Bearer {expected['token']}"}

    def read(path):
        return server.http.get(f"/api/v1/{path}", headers=token).json()

    at_first = api_at_rest(Server(tmp_path, **env), expected["api"], token)
    for path, answer in expected["api"].items():
        now, then = (without_figures(path, each) for each in (at_first[path], answer))
        assert as_far_as_known(now, then, wrong=()) == then, path

    server = serve(**env)
    (metrics,) = (path for path in expected["api"] if path.endswith("metrics/"))
    eventually(
        lambda: read(metrics)["pupils"][0]["multiples"] and not server.health()["job_backlog"]
    )
    then = expected["api"][metrics]
    assert as_far_as_known(read(metrics), then, CORRECTED) == then
    for path in (path for path in expected["api"] if path.endswith("export/")):
        assert_same_counts(read(path), expected["api"][path])
    assert [server.http.get(link).status_code for link in expected["links"]] == [200, 200]
    colleague = Teacher(server)
    colleague.post("/sign-in/", email="colleague@demo.example", password=PASSWORD)
    assert (
        "4.A"
        in colleague.post("/sign-in/code/", code=pyotp.TOTP(expected["authenticator"]).now()).text
    )
    assert "/play/" in SocketPupil(server, expected["card"]).get("/").url.path

    pupil = SocketPupil(server, expected["card_in_a_game"])
    pupil.table_path = f"/play/tables/{expected['table']}/"
    assert pupil.connect().play_on()["status"] == "finished"
    pupil.close()
    eventually(lambda: not server.health()["job_backlog"])
