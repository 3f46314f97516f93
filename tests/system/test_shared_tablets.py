"""A lesson in which children pass tablets round, and what must fit on their screens."""

import json
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.helpers import LESSON, PASSWORD
from tests.system.browsing import (
    address,
    assert_accessible,
    assert_fits,
    has_ended,
    play_until,
    take_a_step,
)
from tests.system.conftest import SCREENS
from tests.system.visitors import Teacher

pytestmark = [pytest.mark.slow, pytest.mark.own_deployment]

# Notes every moment at which the page holds cards while nobody has said who they are.
WATCH = """
window.seen = {leaks: [], tallies: [], handovers: 0};
let holder = null;
addEventListener("click", ({target}) => {
  if (target.closest(".handover button")) holder = target.textContent.replace("I am ", "");
}, true);
new MutationObserver(() => {
  const nobodyHasIt = document.querySelector(".handover, .is-paused, .ending");
  if (nobodyHasIt && holder) [holder, seen.handovers] = [null, seen.handovers + 1];
  const owner = document.querySelector("#own-seat .seat-name")?.textContent;
  const secret = document.querySelector("#hand .card, .lesson-note, .track-note, .tally")
    ?? document.querySelector("#tray *");
  if (secret && owner !== holder) seen.leaks.push([owner, holder, secret.className]);
  for (const _ of document.querySelectorAll(".tally")) {
    if (seen.tallies.at(-1) !== holder) seen.tallies.push(holder);
  }
}).observe(document, {childList: true, subtree: true});
"""


def sign_in(page, server, codes):
    for code in codes:
        page.goto(f"{address(server)}/card/?friend#{code}")
        page.wait_for_url("**/play/**")


def teachers_page(page, server, path):
    page.goto(address(server) + path)
    page.get_by_label("E-mail address").fill("vale@oak.example")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(f"**{path}")
    return page


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "game",
    [{}, {"preset": "jumps"}, {"game": "tens", "hand_size": 5}],
    ids=["classic", "jumps", "tens"],
)
def test_four_children_play_a_lesson_on_two_tablets_and_see_only_their_own_cards(
    serve, device, game
):
    server = serve()
    teacher = Teacher(server)
    codes = teacher.set_up(["Ana", "Bo", "Cy", "Di"])
    board = teacher.post(f"{teacher.class_path}lessons/new/", **LESSON | game)
    control = board.url.path.replace("projector/", "control/")
    tablets = {("Ana", "Bo"): device(), ("Cy", "Di"): device("phone")}
    pages = list(tablets.values())
    for page, own in zip(pages, (codes[:2], codes[2:]), strict=True):
        page.add_init_script(WATCH)
        sign_in(page, server, own)
        expect(page.locator(".on-this-tablet li")).to_have_count(2)
    play_until(lambda: "Here: 4 of 4" in teacher.get(board.url.path).text, [])
    teacher.post(control, do="deal")
    teacher.post(control, do="last_game")
    steps = [partial(take_a_step, page, 7, careless="preset" in game) for page in pages]

    # The teacher pauses in the middle of a turn.
    play_until(pages[0].locator(".my-turn").count, steps[::-1])
    teacher.post(control, do="pause")
    for page in pages:
        expect(page.get_by_text("Eyes on the teacher")).to_be_visible()
    teacher.post(control, do="resume")
    expect(pages[0].locator(".handover")).to_be_visible()
    assert_fits(pages[0])
    assert_accessible(pages[0])

    play_until(lambda: all(map(has_ended, pages)), steps)
    for names, page in tablets.items():
        seen = page.evaluate("seen")
        assert (seen["leaks"], seen["handovers"] > 5) == ([], True)
        assert sorted(seen["tallies"]) == (list(names) if "game" in game else [])
        page.click("text=Look back")
        for name in names:
            expect(page.get_by_text("Who wants to look back?")).to_be_visible()
            expect(page.locator(".moment")).to_have_count(0)
            page.get_by_role("link", name=name, exact=True).click()
            expect(page.locator("h2")).to_have_text([name])
            page.click("text=Pass the tablet on")


@pytest.mark.exhaustive
def test_a_hand_of_tens_fits_every_screen_however_long_it_is(serve, device):
    server, page = serve(), device()
    teacher = Teacher(server)
    codes = teacher.set_up(["Ana"])
    teacher.assign(game="tens", hand_size=5, seats=2)
    page.route_web_socket("**/socket/", lambda socket: socket.close())
    page.goto(f"{address(server)}/card/#{codes[0]}")
    page.click("text=Play with robots")
    page.click("text=Skip")
    page.wait_for_selector(".my-turn")
    snapshot = page.evaluate("fetch('snapshot/').then((response) => response.json())")
    page.route("**/snapshot/", lambda route: route.fulfill(body=json.dumps(snapshot)))

    for length in (10, 21, 715):  # the longest fan, the longest rows, and all of twenty decks
        snapshot["view"]["hand"] = [index % 9 + 1 for index in range(length)]
        snapshot["seq"] += 1
        snapshot["turn_number"] += 2
        expect(page.locator(".my-turn #hand .card")).to_have_count(length)
        for value in (1, 1, 9):
            page.locator(f'#hand [data-index="{value}"][aria-pressed=false]:visible').first.click()
        expect(page.locator("#hand [aria-pressed=true]")).to_have_count(3)
        for width, height in (*SCREENS.values(), (1024, 762), (768, 1024), (640, 360)):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_function(
                "() => !document.querySelector('#hand').getAnimations({subtree: true}).length"
            )
            assert_fits(page)


def test_start_is_not_stopped_in_silence_by_a_field_that_is_out_of_sight(serve, device):
    server = serve()
    teacher = Teacher(server)
    teacher.set_up(["Ana"])
    page = teachers_page(device(), server, f"{teacher.class_path}lessons/new/")
    start = page.get_by_role("button", name="Start", exact=True)
    page.check("[name=multiple][value='7']")
    page.click("text=Seating, teams and variants")
    page.check("[name=layout][value=projector]")
    page.fill("[name=projector_teams]", "999")

    page.click("text=Seating, teams and variants")
    start.click()
    expect(page.locator("[name=projector_teams]")).to_be_focused()

    page.check("[name=layout][value=tables]")
    start.click()
    expect(page.locator(".lesson-code")).to_be_visible()
