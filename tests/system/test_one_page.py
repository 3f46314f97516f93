"""A lesson's tablet keeps one page and one socket from signing in to the bell."""

import re

import pytest
from playwright.sync_api import expect

from tests.helpers import LESSON
from tests.system.browsing import address, answer, play_until
from tests.system.visitors import Teacher

pytestmark = [pytest.mark.slow, pytest.mark.own_deployment]


@pytest.mark.parametrize("blocked", [False, pytest.param(True, marks=pytest.mark.exhaustive)])
def test_a_friend_a_game_a_pause_and_the_closing_round_load_nothing(serve, device, blocked):
    teacher, tablet = Teacher(server := serve()), device()
    ana, bo = teacher.set_up(["Ana", "Bo"])
    board = teacher.post(f"{teacher.class_path}lessons/new/", **LESSON).url.path
    control = board.replace("projector/", "control/")
    sockets = []
    tablet.on("websocket", lambda socket: sockets.append(socket.url))
    if blocked:
        tablet.route_web_socket("**/socket/", lambda socket: socket.close())
    tablet.goto(f"{address(server)}/card/#{ana}")
    expect(tablet.get_by_text("You’re in!")).to_be_visible()
    tablet.evaluate("window.isTheSamePage = true")

    scanned = tablet.context.new_page()
    scanned.goto(f"{address(server)}/card/?friend#{bo}")
    expect(tablet.locator(".on-this-tablet li")).to_have_count(2)
    scanned.close()
    play_until(lambda: "Here: 2 of" in teacher.get(board).text, [])

    teacher.post(control, do="deal")
    expect(tablet.locator("#table :focus")).to_have_count(1)
    first_game = tablet.url
    teacher.post(control, do="pause")
    expect(tablet.locator("#paused")).to_be_visible()

    teacher.post(control, do="closing")
    tablet.click(".rounds .handover button")
    answer(tablet, 7)
    expect(tablet).to_have_title(re.compile("^Fact round: "))
    assert tablet.url != first_game
    assert tablet.evaluate("window.isTheSamePage")
    assert blocked or len(sockets) == 1

    tablet.get_by_role("button", name="Home").click()
    tablet.click("text=Back to the game")
    expect(tablet.locator(".rounds .handover")).to_be_visible()
    teacher.post(control, do="end")
    expect(tablet.locator(".rounds .handover")).to_be_hidden()
