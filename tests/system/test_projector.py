"""A screen that was the projector, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.helpers import LESSON
from tests.system.browsing import assert_accessible
from tests.system.test_shared_tablets import teachers_page
from tests.system.visitors import SocketPupil, Teacher

pytestmark = [pytest.mark.slow, pytest.mark.own_deployment]


def expect_curtain(page):
    expect(page.get_by_role("heading", name="Can the class see this screen?")).to_be_visible()
    assert "Anabel" not in page.content()


def lift(page):
    page.get_by_role("button", name="Only I can see this screen").click()


def test_no_way_leads_from_the_pile_to_a_childs_name_until_she_says_so(serve, device):
    server = serve()
    teacher = Teacher(server)
    teacher.set_up(["Anabel"])
    page = teachers_page(device("projector"), server, f"{teacher.class_path}cards/")
    page.on("dialog", lambda dialog: dialog.accept())
    page.click("text=Start a lesson")
    page.check("[name=multiple][value='7']")
    page.click("text=Seating, teams and variants")
    page.check("[name=layout][value=projector]")
    page.click("text=Start with these choices")
    page.get_by_role("link", name="The wall").click()
    expect_curtain(page)
    assert_accessible(page)
    page.reload()
    expect_curtain(page)

    page.get_by_role("link", name="Projector").click()
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_text("Eyes on the teacher")).to_be_visible()
    page.get_by_role("button", name="End now").click()
    page.click("text=Most-missed positions")
    page.get_by_role("link", name="Close").click()
    expect_curtain(page)
    new_tab = page.context.new_page()
    new_tab.goto(page.url)
    expect_curtain(new_tab)
    while not page.url.endswith("/cards/"):
        page.go_back()
    expect_curtain(page)

    lift(page)
    expect(page.locator(".login-card")).to_contain_text("Anabel")


def test_one_laptop_keeps_the_wall_in_one_window_and_the_projector_in_another(serve, device):
    server = serve()
    teacher = Teacher(server)
    (code,) = teacher.set_up(["Anabel"])
    path = teacher.post(f"{teacher.class_path}lessons/new/", **LESSON).url.path
    SocketPupil(server, code).check_in()
    board = teachers_page(device("projector"), server, path.removesuffix("projector/"))
    wall, address = board.context.new_page(), board.url
    wall.on("dialog", lambda dialog: dialog.accept())
    board.get_by_role("link", name="Projector").click()
    expect(board.get_by_role("link", name="The wall")).to_be_visible()
    wall.goto(address)
    expect_curtain(wall)
    lift(wall)

    wall.click("text=Deal the cards")
    expect(board.get_by_text("Every right answer pushes the robot back!")).to_be_visible()
    assert_accessible(board)
    scene = board.locator("#robot").element_handle()
    wall.get_by_role("button", name="Pause").click()
    expect(board.get_by_text("Eyes on the teacher")).to_be_visible()
    assert (scene.evaluate("scene => scene.isConnected"), scene.is_hidden()) == (True, True)
    expect(wall.locator(".wall-seats")).to_contain_text("Anabel")
    wall.reload()
    board.go_back()
    expect_curtain(board)
    board.go_forward()

    wall.click("text=End now")
    expect(board.get_by_text("Well played, everyone!")).to_be_visible()
    expect(wall.get_by_role("heading", name="Who needs you")).to_be_visible()
    wall.click("text=Most-missed positions")
    expect(wall.get_by_role("link", name="Close")).to_be_visible()
    wall.go_back()
    expect_curtain(wall)
