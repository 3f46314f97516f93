import os
import re
import shutil
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.harness.server import Server
from benchmarks.harness.services import INITDB, REDIS_SERVER, Postgres, Redis
from tests.needs import needed

SCHOOL_HOST = "school-server.test"  # what tablets see: plain HTTP, and not localhost
# Chromium and htmx log each refusal and each lost connection. Tests cause those on purpose.
LOST_OR_REFUSED = (
    r"Failed to load resource: (net::|.* (40[0349]|503) )|WebSocket conn"
    r"|htmx:(send|afterRequest|timeout)"
)
SCREENS = {"phone": (360, 640), "tablet": (1024, 768), "projector": (1920, 1080)}


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    """An empty data folder. Copying it saves each server the seconds that migrating takes."""
    folder = tmp_path_factory.mktemp("migrated")
    assert Server(folder).run("migrate").returncode == 0
    return folder / "data"


@pytest.fixture(scope="session")
def migrated_postgres(postgres, tmp_path_factory):
    """The name of an empty database, for the same purpose."""
    url = postgres.new_database()
    server = Server(tmp_path_factory.mktemp("migrated"), DATABASE_URL=url)
    assert server.run("migrate").returncode == 0
    return url.rpartition("/")[2]


@pytest.fixture
def serve(tmp_path, request):
    """Embedded, unless the test says otherwise or the run is for the shared deployment."""
    servers = []

    @cache
    def usual_deployment():
        fixture = request.getfixturevalue
        if os.environ.get("TEST_DATABASE_URL") and not request.node.get_closest_marker(
            "own_deployment"
        ):
            url = fixture("postgres").new_database(template=fixture("migrated_postgres"))
            return {"DATABASE_URL": url, "REDIS_URL": fixture("redis_url")}
        if not (tmp_path / "data").exists():
            shutil.copytree(fixture("migrated_sqlite"), tmp_path / "data")
        return {}

    def start(*options, command="serve", **env):
        if "DATABASE_URL" not in env:
            env = usual_deployment() | env
        servers.append(Server(tmp_path, *options, **env))
        request.addfinalizer(servers[-1].stop)
        return servers[-1].start(command)

    yield start
    for server in servers:
        server.stop()
    for server in servers:
        assert "Traceback" not in server.log


@pytest.fixture(scope="module")
def chromium():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    path = needed(found, "Chromium")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        rules = (
            f"--host-resolver-rules=MAP {SCHOOL_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        )
        browser = playwright.chromium.launch(
            executable_path=path,
            args=[rules, "--disable-background-networking", "--no-proxy-server", "--disable-gpu"],
        )
        yield browser
        browser.close()


@pytest.fixture
def device(chromium):
    """Opens a page in a browser context of its own. Any error in its console fails the test."""
    contexts, errors = [], []

    def note(message):
        expected = re.match(LOST_OR_REFUSED, message.text)
        is_static = "/static/" in message.location.get("url", "") and " 404 " in message.text
        if message.type == "error" and (is_static or not expected):
            errors.append(message.text)

    def open_page(screen="tablet", reduced_motion="reduce", locale="en"):
        width, height = SCREENS[screen]
        context = chromium.new_context(
            viewport={"width": width, "height": height},
            reduced_motion=reduced_motion,
            locale=locale,
            ignore_https_errors=True,  # the proxy's test makes its own certificate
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
def redis_server():
    needed(REDIS_SERVER, "Redis")
    with Redis() as running:
        yield running


@pytest.fixture
def redis_url(redis_server):
    return redis_server.url


@pytest.fixture(scope="session")
def postgres():
    needed(INITDB, "PostgreSQL")
    with Postgres() as running:
        yield running


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_database()


@pytest.fixture
def shared(postgres_url, redis_url):
    """The settings of a deployment on PostgreSQL and Redis."""
    return {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url}
