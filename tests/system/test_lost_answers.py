"""On poor Wi-Fi a request can hang for minutes, while the socket beside it works."""

import pytest
from playwright.sync_api import expect

from tests.helpers import LESSON, PASSWORD
from tests.system.browsing import address
from tests.system.visitors import SocketPupil, Teacher


@pytest.mark.slow
def test_the_wall_and_the_projector_ask_again_when_an_answer_is_lost(serve, device):
    teacher = Teacher(server := serve())
    (code,) = teacher.set_up(["Ana"])
    board = teacher.post(f"{teacher.class_path}lessons/new/", **LESSON).url.path
    projector = device("projector")
    projector.goto(address(server) + board)
    projector.get_by_label("E-mail address").fill("vale@oak.example")
    projector.get_by_label("Password").fill(PASSWORD)
    projector.get_by_role("button", name="Sign in").click()
    expect(projector.get_by_text("Here: 0 of 1")).to_be_visible()
    wall = projector.context.new_page()
    wall.goto(projector.url.removesuffix("projector/"))
    asked = set()

    def lose_the_first(route):
        if route.request.url in asked:
            route.continue_()
        asked.add(route.request.url)

    projector.context.route("**/?stage=*", lose_the_first)
    (ana := SocketPupil(server, code)).check_in()
    for page in (projector, wall):
        expect(page.get_by_text("Here: 0 of 1")).to_be_hidden(timeout=15_000)
    ana.close()
