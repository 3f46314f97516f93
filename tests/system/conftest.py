import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
import redis
from playwright.sync_api import expect, sync_playwright

from tests.system.processes import Server, eventually, free_port, needed

SCHOOL_HOST = "school-server.test"  # what tablets see: plain HTTP, and not localhost
SCREENS = {"phone": (360, 640), "tablet": (1024, 768), "projector": (1920, 1080)}


@pytest.fixture
def serve(tmp_path):
    servers = []

    def start(*options, command="serve", **env):
        servers.append(Server(tmp_path, *options, **env))
        return servers[-1].start(command)

    yield start
    for server in servers:
        server.stop()
    for server in servers:
        assert "Traceback" not in server.log


@pytest.fixture(scope="module")
def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    path = needed(found, "Chromium")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        rules = (
            f"--host-resolver-rules=MAP {SCHOOL_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        )
        browser = playwright.chromium.launch(
            executable_path=path, args=[rules, "--no-proxy-server"]
        )
        yield browser
        browser.close()


@pytest.fixture
def device(chromium):
    """Opens a page in a browser context of its own. Any script error fails the test."""
    contexts, errors = [], []

    def note(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(screen="tablet", reduced_motion="reduce"):
        width, height = SCREENS[screen]
        context = chromium.new_context(
            viewport={"width": width, "height": height}, reduced_motion=reduced_motion
        )
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", note)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def redis_url(tmp_path):
    program, port = needed(shutil.which("redis-server"), "Redis"), free_port()
    options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", tmp_path]
    with subprocess.Popen([program, *options], stdout=subprocess.DEVNULL) as process:

        def answers():
            try:
                with redis.Redis(port=port) as client:
                    return client.ping()
            except redis.ConnectionError:
                return False

        try:
            eventually(answers)
            yield f"redis://127.0.0.1:{port}/0"
        finally:
            process.terminate()


@pytest.fixture
def postgres_url():
    found = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=shutil.which("initdb"))
    programs, port = Path(needed(found, "PostgreSQL")).parent, free_port()
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, capture_output=True)

        run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--no-sync")
        run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield f"postgresql://postgres@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")
