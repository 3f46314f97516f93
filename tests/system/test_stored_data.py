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

FORMATS = sorted((Path(__file__).parents[1] / "stored").iterdir())


@pytest.mark.own_deployment
@pytest.mark.parametrize("stored", FORMATS, ids=lambda folder: folder.name)
@pytest.mark.parametrize("way", ["data folder", "backup into PostgreSQL"])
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
    server = serve(**env)

    token = {"Authorization": f"Bearer {expected['token']}"}
    for path, then in expected["api"].items():
        now = server.http.get(f"/api/v1/{path}", headers=token).json()
        assert as_far_as_known(now, then) == then, path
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
