"""A new computer restores on its set-up page, and goes on without a restart."""

import json

import pyrage
import pytest
from pyrage.x25519 import Identity

from benchmarks.harness.server import Server
from benchmarks.harness.waiting import eventually
from tests.system.test_stored_data import FORMATS
from tests.system.visitors import SocketPupil

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "stored",
    [FORMATS[-1], *(pytest.param(older, marks=pytest.mark.exhaustive) for older in FORMATS[:-1])],
    ids=lambda folder: folder.name,
)
def test_a_copy_and_its_sheet_bring_the_school_back(serve, stored, tmp_path):
    expected, code = json.loads((stored / "expected.json").read_text()), Identity.generate()
    copy = pyrage.encrypt((stored / "backup.zip").read_bytes(), [code.to_public()])
    server = serve()
    page = server.printed(r"/set-up/\S+")[-1] + "restore/"

    def restore(typed):
        return server.http.post(page, data={"code": typed}, files={"file": copy}, timeout=120)

    assert "is encrypted" in restore("").text
    assert "does not open" in restore(str(Identity.generate())).text
    assert 'href="/sign-in/"' in restore(str(code)).text
    assert "the first time has worked" in restore(str(code)).text

    pupil = SocketPupil(server, expected["card_in_a_game"])
    pupil.table_path = f"/play/tables/{expected['table']}/"
    assert pupil.connect().play_on()["status"] == "finished"
    pupil.close()
    eventually(lambda: not server.health()["job_backlog"])

    # The old sheet opens the new computer's copies, for the commands too.
    assert server.run("backup", "next.age").returncode == 0
    third = Server(tmp_path, SCHOOLGAMES_DATA_DIR=str(tmp_path / "third"))
    assert "is encrypted" in third.run("restore", "next.age", input="\n").stderr
    assert third.run("restore", "next.age", input=f"{code}\n").returncode == 0


@pytest.mark.own_deployment
@pytest.mark.exhaustive
def test_the_sheet_of_a_trial_school_goes_with_it(tmp_path):
    server, code = Server(tmp_path), Identity.generate()
    trial, real = (stored / "backup.zip" for stored in FORMATS[:2])
    (tmp_path / "real.age").write_bytes(pyrage.encrypt(real.read_bytes(), [code.to_public()]))
    assert server.run("restore", trial).returncode == 0
    assert server.run("backup", "trial.age").returncode == 0
    done = server.run("restore", "real.age", "--force", input=f"{code}\n")
    assert f"ends in {str(code)[-3:]}" in done.stdout
    assert (tmp_path / "data" / "recovery-code").read_text() == str(code)
    assert not (tmp_path / "data" / "last-copy").exists()
