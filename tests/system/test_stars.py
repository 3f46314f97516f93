"""Jumps, stars and teaching in a real browser, and what an iPad needs of the table."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.helpers import LESSON
from tests.system.browsing import (
    address,
    assert_accessible,
    assert_fits,
    go_straight_to_homework,
    has_ended,
    numbers_in,
    play_until,
    take_a_step,
)
from tests.system.conftest import SCREENS
from tests.system.visitors import SocketPupil, Teacher

pytestmark = [pytest.mark.slow, pytest.mark.own_deployment]

# Refuses sockets as older Safari can, and drops speech until a tap has started it, as iOS does.
LIKE_AN_IPAD = """
window.WebSocket = function () { throw new DOMException("It is insecure.", "SecurityError"); };
window.heard = [];
let mayTalk = false;
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.getVoices = () => [{localService: true, lang: "en-GB"}];
speechSynthesis.speak = ({text}) => {
  mayTalk ||= window.event?.type === "click";
  if (mayTalk) heard.push(text);
};
"""


def play_to(page, selector, **how):
    play_until(page.locator(selector).count, [partial(take_a_step, page, 7, **how)])


def assert_fits_every_screen(page):
    for width, height in ((768, 1024), SCREENS["tablet"], (640, 360), SCREENS["phone"]):
        page.set_viewport_size({"width": width, "height": height})
        assert_fits(page)
        assert page.locator("#centre .total b").bounding_box()["y"] >= 0
    assert_accessible(page)


def start_homework(server, page, code):
    page.goto(f"{address(server)}/card/#{code}")
    go_straight_to_homework(page)
    page.wait_for_selector(".intro")


def test_a_missed_jump_is_taught_and_the_ending_is_the_childs_own(serve, device):
    server, page = serve(), device("phone")
    teacher = Teacher(server)
    (code,) = teacher.set_up(["Ana"])
    teacher.assign(multiple=7, preset="jumps")
    start_homework(server, page, code)

    play_to(page, ".jumped")
    assert_fits_every_screen(page)
    card, start, missed, landed = numbers_in(page.locator(".one-leap").inner_text())
    assert start < missed < landed == start + card
    assert numbers_in(page.locator("#tray .asked").inner_text()) == [7, missed]
    page.keyboard.type("99\n")
    expect(page.locator(".lesson .hops")).to_be_visible()
    assert_fits_every_screen(page)
    page.keyboard.type("99\n")
    expect(page.locator(".stop").last).to_contain_text(f"{missed // 7} × 7")
    page.keyboard.type(f"{missed // 7}\n")

    play_until(partial(has_ended, page), [partial(take_a_step, page, 7, keyboard=True)])
    stars = len(answers(teacher, page)) - 1
    expect(page.locator(".highlight").first).to_contain_text(f"{stars} star")
    assert_accessible(page)


def answers(teacher, page):
    game = teacher.api("GET", f"games/{page.url.split('/')[-2]}/")
    return [each for each in game["events"] if (each["type"], each["by"]) == ("recall", "solo")]


def test_help_outlasts_a_reload_and_makes_the_answer_practice(serve, device):
    server, page = serve(), device("phone")
    teacher = Teacher(server)
    (code,) = teacher.set_up(["Ana"])
    teacher.assign(multiple=7, preset="jumps")
    start_homework(server, page, code)

    play_to(page, ".jumped")
    page.click(".jumped .help")
    expect(page.locator(".jumped .way")).to_be_visible()
    page.reload()
    expect(page.locator(".jumped .way")).to_be_visible()
    play_to(page, "#own-seat .stars:has-text('1')")
    (answer,) = answers(teacher, page)
    assert (answer["practice"], answer["flags"]) == (True, ["interrupted"])


def test_a_teams_question_is_on_one_childs_tablet_and_the_other_is_told_whose(serve, device):
    server = serve()
    teacher = Teacher(server)
    pages = {"Ana": device("phone"), "Bo": device("phone")}
    codes = teacher.set_up(list(pages))
    chosen = LESSON | {"preset": "jumps", "teams": "twos"}
    board = teacher.post(f"{teacher.class_path}lessons/new/", **chosen).url.path
    for page, code in zip(pages.values(), codes, strict=True):
        page.goto(f"{address(server)}/card/#{code}")
    play_until(lambda: "Here: 2 of 2" in teacher.get(board).text, [])
    teacher.post(board.replace("projector/", "control/"), do="deal")
    for page in pages.values():
        page.click("text=Skip")

    def play_a_card():
        if pages["Ana"].locator(".my-turn").count():
            take_a_step(pages["Ana"], 7)

    play_until(
        lambda: any(page.locator(".jumped").count() for page in pages.values()), [play_a_card]
    )
    name, other = sorted(pages, key=lambda name: -pages[name].locator(".jumped").count())
    expect(pages[name].locator(".for-whom")).to_have_text(f"Just you, {name}")
    expect(pages[other].locator("#status")).to_have_text(f"This star is for {name}")
    assert_fits_every_screen(pages[name])

    def miss_the_question():  # but bust nothing, which the whole team is taught
        is_asked = pages[name].locator(".jumped").count()
        pages[name].keyboard.type("99\n") if is_asked else play_a_card()

    play_until(pages[name].locator(".lesson").count, [miss_the_question])
    assert_fits_every_screen(pages[name])
    expect(pages[other].locator(".lesson")).to_have_count(0)


@pytest.mark.parametrize("size", [2, 3])
def test_the_scores_of_teams_stay_on_a_phones_screen(serve, device, size):
    server, page = serve(), device("phone")
    teacher = Teacher(server)
    own, *codes = teacher.set_up([f"Child{letter}" for letter in "abcdefghij"[: 3 * size + 1]])
    chosen = LESSON | {"preset": "jumps", "teams": "tablet"}
    board = teacher.post(f"{teacher.class_path}lessons/new/", **chosen).url.path
    page.goto(f"{address(server)}/card/#{own}")
    for first in range(0, len(codes), size):
        tablet = SocketPupil(server, codes[first])
        for code in codes[first + 1 : first + size]:
            tablet.post("/card/?friend", code=code)
        tablet.check_in()
        tablet.close()
    play_until(lambda: f"Here: {3 * size + 1} of" in teacher.get(board).text, [])
    teacher.post(board.replace("projector/", "control/"), do="deal")
    page.click("text=Skip")
    edges = page.evaluate("""() => [...document.querySelectorAll("#seats .seat")].flatMap(seat => {
      seat.classList.add("to-move");
      seat.querySelector(".seat-score").lastChild.textContent = "38";
      seat.getAnimations({subtree: true}).forEach(each => each.finish());
      const boxes = [...seat.querySelectorAll(".faces > span")].map(b => b.getBoundingClientRect());
      return boxes.flatMap(box => [box.left, box.right]);
    })""")
    assert len(edges) == 12
    assert 0 <= min(edges) < max(edges) <= page.viewport_size["width"]


def test_an_ipad_plays_without_sockets_speaks_and_remembers_each_childs_sound(serve, device):
    server, page = serve(), device()
    page.add_init_script(LIKE_AN_IPAD)
    teacher = Teacher(server)
    ana, bo = teacher.set_up(["Ana", "Bo"])
    pupil = next(each for each in teacher.metrics() if each["given"] == "Ana")
    teacher.post(f"/pupils/{pupil['id']}/aids/", read_aloud="on")
    teacher.assign(multiple=7, preset="jumps")
    start_homework(server, page, ana)
    sound = page.get_by_role("button", name="Sound")

    sound.click()
    page.reload()
    expect(sound).to_have_attribute("aria-pressed", "true")
    page.wait_for_selector(".intro")
    assert page.evaluate("heard") == []
    page.click('.intro [data-index="2"]')  # a tap that has nothing to say
    play_to(page, ".jumped", keyboard=True)
    assert any("You jumped over" in text for text in page.evaluate("heard"))

    start_homework(server, page, bo)
    expect(sound).to_have_attribute("aria-pressed", "false")
