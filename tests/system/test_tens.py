"""Teaching in Tens, in a real browser: a missed set, the growing score, and working it out."""

import json

import pytest
from playwright.sync_api import expect

from games.catalogue.tens.rules import smallest_set
from tests.system.browsing import (
    address,
    assert_accessible,
    assert_fits,
    numbers_in,
    press,
    take_a_step,
)
from tests.system.conftest import SCREENS
from tests.system.visitors import Teacher

pytestmark = [pytest.mark.slow, pytest.mark.own_deployment]

SCROLLS = "cover => cover.scrollHeight > cover.clientHeight"


def assert_fits_every_screen(page):
    for width, height in ((768, 1024), SCREENS["tablet"], (640, 360), SCREENS["phone"]):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(
            "() => !document.querySelector('#hand').getAnimations({subtree: true}).length"
        )
        assert_fits(page)
        assert not page.locator("#cover").evaluate(SCROLLS)
    assert_accessible(page)


def sit_with_robots(server, page, seats=2):
    teacher = Teacher(server)
    (code,) = teacher.set_up(["Ana"])
    teacher.assign(game="tens", hand_size=5, seats=seats)
    page.goto(f"{address(server)}/card/#{code}")
    page.click("text=Play with robots")
    page.click("text=Skip")
    page.wait_for_selector(".my-turn")


def tile(page, value):
    return page.locator(f'.tile[data-index="{value}"][aria-pressed=false]').first


def snapshot_of(page):
    return page.evaluate("fetch('snapshot/').then((response) => response.json())")


def test_a_missed_set_is_laid_by_keyboard_after_a_reload_and_is_no_move(serve, device):
    page = device("phone")
    sit_with_robots(serve(), page)
    while not (hidden := smallest_set(snapshot_of(page)["view"]["hand"])):
        page.click(".stock")
        page.wait_for_selector(".my-turn")
    page.click(".stock")
    expect(page.locator("#status")).to_have_text("A set was hiding!")
    page.reload()
    expect(page.locator(".tile[aria-current=true]")).to_have_text(str(max(hidden)))
    assert_fits_every_screen(page)

    held = snapshot_of(page)["view"]["hand"]
    for card in reversed(hidden):
        press(page, tile(page, card))
    expect(page.locator("#announcements")).to_contain_text(f"= {sum(hidden)}")
    page.wait_for_selector(".my-turn")
    assert snapshot_of(page)["view"]["hand"] == held

    take_a_step(page, None)
    expect(page.locator("#own-seat .seat-score")).to_have_text(str(sum(smallest_set(held))))


@pytest.mark.exhaustive
def test_the_child_works_out_the_score_before_it_is_shown_and_a_pause_loses_nothing(serve, device):
    page = device("phone")
    page.route_web_socket("**/socket/", lambda socket: socket.close())
    sit_with_robots(serve(), page)
    snapshot = snapshot_of(page)
    page.route("**/snapshot/", lambda route: route.fulfill(body=json.dumps(snapshot)))

    def change(**fields):
        snapshot.update(fields, seq=snapshot["seq"] + 1)

    sets = [[3, 7], [6, 7, 7], [1, 9], [2, 3, 5], [4, 6]]
    snapshot["view"]["tally"] = {"face_up": sets, "hand": [2, 5, 8], "missed": [[2, 8]]}
    scores = [45 if seat == snapshot["seat"] else 30 for seat in range(2)]
    change(status="finished", turn=None, scores=scores, winners=[snapshot["seat"]])

    page.wait_for_selector(".tally .missed-set")
    assert_fits_every_screen(page)
    tile(page, 8).click()
    tile(page, 5).click()
    expect(page.locator(".tile[aria-current=true]")).to_have_text("2")
    tile(page, 2).click()

    page.wait_for_selector(".grouping")
    assert_fits_every_screen(page)
    for card in (7, 2, 1):  # not as they were laid
        tile(page, card).click()
    change(paused=True)
    expect(page.get_by_text("Eyes on the teacher")).to_be_visible()
    change(paused=False)
    expect(page.locator(".shelf")).to_have_attribute("aria-label", "2 tens")
    for card in (3, 7, 3, 7, 9, 6, 5):
        tile(page, card).click()

    expect(page.locator(".asked")).to_contain_text("6 tens")
    assert_fits_every_screen(page)
    page.keyboard.type("60\n")
    expect(page.locator(".asked")).to_contain_text("60 − 2 − 5 − 8")
    page.keyboard.type("44\n")
    assert numbers_in(" ".join(page.locator(".stop b").all_inner_texts())) == [60, 58, 53]
    assert_fits_every_screen(page)
    assert "45" not in page.inner_text("body")
    page.keyboard.type("45\n")

    expect(page.locator(".working mark")).to_have_text("45")
    assert_fits_every_screen(page)
    page.click("text=Who won?")
    expect(page.get_by_role("heading", name="You win!")).to_be_visible()


def test_the_first_hint_covers_no_robot_on_a_phone(serve, device):
    page = device("phone")
    sit_with_robots(serve(), page, seats=4)
    hint = page.locator("#centre .coach").bounding_box()
    faces = [face.bounding_box() for face in page.locator(".seat img").all()]
    assert len(faces) >= 3
    for face in faces:
        assert any(
            max(face[at], hint[at]) >= min(face[at] + face[size], hint[at] + hint[size])
            for at, size in (("x", "width"), ("y", "height"))
        )
