"""deploy/Caddyfile, run for real with TLS."""

import shutil
import subprocess

import httpx
import pytest
from playwright.sync_api import expect

from benchmarks.harness.server import ROOT
from benchmarks.harness.waiting import eventually, free_port
from tests.helpers import PASSWORD
from tests.needs import needed
from tests.system.browsing import assert_accessible
from tests.system.conftest import SCHOOL_HOST

pytestmark = [pytest.mark.slow, pytest.mark.own_deployment]


@pytest.fixture
def behind_caddy(serve, tmp_path):
    caddy, port = needed(shutil.which("caddy"), "Caddy"), free_port()
    server = serve(SCHOOLGAMES_PUBLIC_URL=f"https://{SCHOOL_HOST}:{port}")
    site = (ROOT / "deploy" / "Caddyfile").read_text()
    for theirs, ours in {
        "skip_install_trust": "skip_install_trust\nadmin off\nauto_https disable_redirects",
        "games.school.example": f"{SCHOOL_HOST}:{port}",
        "# tls internal": "tls internal\nbind 127.0.0.1",
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
    }.items():
        assert theirs in site
        site = site.replace(theirs, ours)
    (tmp_path / "Caddyfile").write_text(site)
    log, home = tmp_path / "caddy.log", {"HOME": str(tmp_path)}
    with (
        log.open("w") as output,
        subprocess.Popen([caddy, "run"], cwd=tmp_path, env=home, stderr=output) as process,
    ):
        try:
            eventually(lambda: "certificate obtained" in log.read_text())
            yield server
        finally:
            process.terminate()


def test_a_school_is_set_up_and_a_game_dealt_over_tls_and_no_secret_is_logged(
    behind_caddy, device, tmp_path
):
    teacher, child, frames = device(), device("phone"), []
    (link,) = behind_caddy.printed(r"https://\S+/set-up/\S+")
    assert "max-age=" in teacher.goto(link).headers["strict-transport-security"]
    details = {"school": "Oak", "name": "Ms Vale", "email": "v@oak.example", "password": PASSWORD}
    for name, value in details.items():
        teacher.fill(f"[name={name}]", value)
    teacher.click("text=Create the school")
    teacher.fill("[name=name]", "5a")
    teacher.fill("[name=names]", "Ana Novak")
    teacher.get_by_role("button", name="Save the class list").click()
    expect(teacher.locator(".login-card")).to_have_count(1)

    child.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: frames.append(text))
    )
    child.goto(f"{link.partition('/set-up/')[0]}/card/#{teacher.inner_text('.login-card .code')}")
    child.click("#play")
    eventually(lambda: child.wait_for_timeout(50) or any("snapshot" in frame for frame in frames))
    assert all(c["secure"] for page in (teacher, child) for c in page.context.cookies())
    teacher.get_by_role("link", name="Reports").click()
    teacher.click("text=Ana Novak")
    teacher.click("text=Make a link")
    assert_accessible(teacher)
    assert teacher.input_value("#address").startswith(f"https://{SCHOOL_HOST}:")
    assert behind_caddy.http.get("/card/").headers["Location"].startswith("https://")

    child.close()
    behind_caddy.stop()
    with httpx.Client(verify=False, trust_env=False) as client:
        url = link.replace(SCHOOL_HOST, "127.0.0.1")
        away = client.get(
            url, headers={"Host": SCHOOL_HOST}, extensions={"sni_hostname": SCHOOL_HOST}
        )
    assert away.status_code == 502
    eventually(lambda: "502" in (tmp_path / "caddy.log").read_text().partition("refused")[2])
    assert link.split("/")[-2] not in (tmp_path / "caddy.log").read_text()
