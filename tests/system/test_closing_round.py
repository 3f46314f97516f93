"""Nobody misses the closing round, wherever it finds them."""

import pytest
from playwright.sync_api import expect

from tests.helpers import LESSON, PASSWORD
from tests.system.browsing import address, answer, play_until
from tests.system.test_shared_tablets import sign_in
from tests.system.visitors import Teacher

pytestmark = [pytest.mark.slow, pytest.mark.own_deployment]


def deal(server, tablet, names):
    """Returns the children's codes, and a function that begins the closing round."""
    teacher = Teacher(server)
    codes = dict(zip(names, teacher.set_up(names), strict=True))
    board = teacher.post(f"{teacher.class_path}lessons/new/", **LESSON).url.path
    sign_in(tablet, server, codes.values())
    play_until(lambda: f"Here: {len(names)} of" in teacher.get(board).text, [])
    control = board.replace("projector/", "control/")
    teacher.post(control, do="deal")
    tablet.click("text=Skip")
    return codes, lambda: teacher.post(control, do="closing")


def test_it_fetches_a_child_who_has_tapped_home(serve, device):
    tablet = device()
    _codes, begin = deal(serve(), tablet, ["Ana"])
    with tablet.expect_websocket(lambda socket: "/where/" in socket.url) as opened:
        tablet.get_by_role("button", name="Home").click()
    tablet.wait_for_load_state("networkidle")
    assert not opened.value.is_closed()
    expect(tablet.get_by_text("Back to the game")).to_be_visible()
    begin()
    expect(tablet.locator(".asked")).to_be_visible()


def test_a_child_who_moves_off_a_dead_shared_tablet_is_asked_too(serve, device):
    server, shared = serve(), device()
    codes, begin = deal(server, shared, ["Ana", "Bo"])
    begin()
    first = shared.locator(".rounds .handover button").inner_text().removeprefix("I am ")
    shared.close()
    for name in sorted(codes, key=lambda name: name == first):
        spare = device("phone")
        sign_in(spare, server, [codes[name]])
        for _question in range(3):
            answer(spare, 7)
        expect(spare.locator(".ending")).to_contain_text("You made it across!")


@pytest.mark.exhaustive
def test_the_robot_does_not_show_how_a_child_is_doing_in_it(serve, device):
    server, tablet, board = serve(), device(), device("projector")
    _codes, begin = deal(server, tablet, ["Ana"])
    board.goto(address(server) + begin().url.path + "projector/")
    board.get_by_label("E-mail address").fill("vale@oak.example")
    board.get_by_label("Password").fill(PASSWORD)
    board.get_by_role("button", name="Sign in").click()
    scene = board.locator("#robot")
    expect(scene).to_have_attribute("data-story", "closing")

    answer(tablet, 7)
    expect(scene.locator("[data-meter=pushes]")).to_have_text("1")
    expect(scene.locator(".distance")).to_be_hidden()
    expect(scene).to_have_css("--along", "0")

    answer(tablet, 7)
    answer(tablet, 7)
    expect(scene).to_have_attribute("data-story", "finale")
    expect(scene).not_to_have_css("--along", "0")
