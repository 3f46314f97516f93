"""A child in WebKit and a child in Firefox play each card game at one table."""

import json
import shutil
from contextlib import suppress
from functools import partial

import pytest
from playwright.sync_api import Error

from games.rules.records import outcome
from games.spec.registry import replay
from tests.helpers import LESSON
from tests.needs import needed
from tests.system import other_browsers
from tests.system.browsing import has_ended, play_until, take_a_step
from tests.system.visitors import Teacher

pytestmark = [pytest.mark.exhaustive, pytest.mark.own_deployment]

NOTE_TROUBLE = """() => {
  window.trouble = [];
  addEventListener("error", (event) => trouble.push(event.message));
  addEventListener("unhandledrejection", (event) => trouble.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => trouble.push(event.blockedURI));
  console.error = (error) => trouble.push(String(error));
}"""
SCORES = "() => [...document.querySelectorAll('.results b')].map((b) => Number(b.textContent))"


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    names = ("WebKitWebDriver", "xvfb-run", "firefox-esr")
    driver, xvfb_run, firefox = (needed(shutil.which(name), name) for name in names)
    with (
        other_browsers.webkit(driver, xvfb_run, tmp_path_factory.mktemp("webkit")) as first,
        other_browsers.firefox(firefox, tmp_path_factory.mktemp("firefox")) as second,
    ):
        yield first, second


def shows(page, selector):
    with suppress(Error):  # between two pages
        return page.locator(selector).count()


@pytest.mark.parametrize(
    "game",
    [{"multiple": 7, "preset": "jumps"}, {"game": "tens", "hand_size": 5}],
    ids=["multiples", "tens"],
)
def test_webkit_and_firefox_play_a_whole_game_together(serve, pages, game):
    server = serve()
    teacher = Teacher(server)
    codes = teacher.set_up(["Ana", "Bo"])
    lesson = LESSON | game | {"bots": ""}
    board = teacher.post(f"{teacher.class_path}lessons/new/", **lesson).url.path
    for page, code in zip(pages, codes, strict=True):
        page.goto(f"{server.url}/card/#{code}")
    play_until(lambda: all(shows(page, ".on-this-tablet") for page in pages), [])
    play_until(lambda: "Here: 2 of 2" in teacher.get(board).text, [])
    for action in ("deal", "last_game"):
        teacher.post(board.replace("projector/", "control/"), do=action)
    play_until(lambda: all(shows(page, "#own-seat .seat, .intro") for page in pages), [])

    for page in pages:
        page.evaluate(NOTE_TROUBLE)

    def step(page):  # a miss early on brings the teaching
        take_a_step(page, 7, careless=page.locator("#hand .card").count() == 8)

    play_until(lambda: all(map(has_ended, pages)), [partial(step, page) for page in pages], 300)

    record = json.loads(server.run("export_games").stdout)
    played = outcome(replay(record))
    assert played["finished"]
    assert "bot" not in {event["by"] for event in record["events"]}
    for page in pages:
        assert (page.evaluate(SCORES), page.evaluate("() => trouble")) == (played["scores"], [])
