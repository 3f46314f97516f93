"""The toy game on a real server, with the script and the style from its own folder."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness.server import ROOT
from tests.system.browsing import address, has_ended, play_until
from tests.system.visitors import Teacher


@pytest.mark.own_deployment
def test_a_pupil_plays_it_to_the_end_against_a_bot(serve, device):
    server = serve(DJANGO_SETTINGS_MODULE="tests.system.toy_settings", PYTHONPATH=str(ROOT))
    teacher = Teacher(server)
    (code,) = teacher.set_up(["Ana"])
    work = {"school_class": teacher.class_path.split("/")[2], "game": "doubles", "options": {}}
    headers = {"Authorization": f"Bearer {teacher.token()}"}
    teacher.http.post("/api/v1/assignments/", json=work, headers=headers).raise_for_status()

    page = device("phone")
    page.goto(f"{address(server)}/card/#{code}")
    page.click("#play")
    expect(page.locator(".say")).to_be_visible()
    say = "document.querySelector('.my-turn .say')?.click()"
    play_until(lambda: has_ended(page), [lambda: page.evaluate(say)], seconds=60)

    (game,) = teacher.get("/api/v1/games/").json()["results"]
    assert (game["game"], game["status"]) == ("doubles", "finished")
