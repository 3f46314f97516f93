"""The API over real HTTP: the documentation's example, and generated requests."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.harness.waiting import eventually
from tests.system.browsing import address, assert_accessible
from tests.system.visitors import SocketPupil, Teacher

pytestmark = [pytest.mark.slow, pytest.mark.own_deployment]

DOCS = Path(__file__).parents[2] / "docs"
ON_LOOPBACK = os.environ | {"no_proxy": "127.0.0.1"}


def test_the_worked_example_runs_as_printed(serve, tmp_path):
    teacher = Teacher(server := serve())
    teacher.set_up(["Ana"])
    (example,) = re.findall(r"```python\n(.*?)```", (DOCS / "api.md").read_text(), re.DOTALL)
    env = ON_LOOPBACK | {"SCHOOLGAMES_URL": server.url, "SCHOOLGAMES_TOKEN": teacher.token()}
    said = subprocess.check_output(
        [sys.executable, "-c", example], env=env, cwd=tmp_path, text=True
    )
    assert said.splitlines() == ["Noor has not played yet", "Tomáš has not played yet"]
    assert [file.read_bytes()[:4] for file in tmp_path.glob("*.pdf")] == [b"%PDF"] * 2


@pytest.mark.exhaustive
def test_schemathesis_finds_no_failure_and_no_reply_outside_the_schema(serve, tmp_path):
    teacher = Teacher(server := serve(SCHOOLGAMES_API_RATE="100000"))
    codes = teacher.set_up(["Ana", "Bo", "Cy"])
    for code, game in zip(codes, ("multiples", "tens"), strict=False):
        teacher.assign(game=game)
        pupil = SocketPupil(server, code).sit("bots")
        pupil.play_on()
        pupil.close()
    eventually(lambda: teacher.metrics()[1]["tens"])
    teacher.open_lesson()
    teacher.post(f"{teacher.class_path}files/", kind="reports_pdf")

    # Real ids, or most requests would end at 404. The last pupil is there to be erased.
    config, own_class = "", f'"body.school_class" = "{teacher.class_path.split("/")[2]}"'
    for name in ("classes", "pupils", "assignments", "lessons", "games", "reports"):
        row = teacher.get(f"/api/v1/{name}/").json()["results"][0]
        config += f'[[operations]]\ninclude-path-regex = "/{name}/"\n'
        config += f'parameters = {{ "path.id" = "{row["id"]}", {own_class} }}\n'
    erased = teacher.metrics()[-1]["id"]
    erasing = f'[[operations]]\ninclude-method = "DELETE"\nparameters = {{ id = "{erased}" }}\n'
    (tmp_path / "schemathesis.toml").write_text(erasing + config)
    checks = "not_a_server_error,status_code_conformance,content_type_conformance"
    command = [Path(sys.executable).parent / "schemathesis", "run", f"{server.url}/api/v1/schema/"]
    command += ["--header", f"Authorization: Bearer {teacher.token()}", "--seed", "1"]
    command += [
        "--checks",
        f"{checks},response_schema_conformance",
        "--generation-database",
        "none",
    ]
    command += ["--max-examples", os.environ.get("SCHEMATHESIS_EXAMPLES", "8"), "--no-color"]
    run = subprocess.run(command, env=ON_LOOPBACK, cwd=tmp_path, capture_output=True, text=True)
    print(run.stdout, run.stderr)
    assert run.returncode == 0


def test_the_reference_is_served_from_here_and_can_be_browsed(serve, device):
    server, page, requested = serve(), device(), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{address(server)}/api/v1/")
    page.get_by_text("/api/v1/reports/{id}/file/").click()
    expect(page.get_by_text("Not there, or not yours")).to_be_visible()
    assert_accessible(page)
    assert all(url.startswith(address(server)) for url in requested)
