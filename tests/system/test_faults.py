"""Faults that similar products have shipped, in a real browser on a plain-HTTP host name."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tests.system.browsing import (
    address,
    assert_accessible,
    assert_fits,
    go_straight_to_homework,
    hand,
    has_ended,
    play_until,
    take_a_step,
    wait_for_turn,
)
from tests.system.visitors import SocketPupil, Teacher

pytestmark = [pytest.mark.slow, pytest.mark.own_deployment]


@pytest.fixture
def school(serve):
    def set_up(env=None, **work):
        server = serve(**env or {})
        teacher = server.teacher = Teacher(server)
        codes = teacher.set_up(["Ana", "Bo"])
        teacher.assign(**{"seats": 2, "checks": False} | work)
        return server, codes

    return set_up


def sit_with_robots(page, server, code):
    page.goto(f"{address(server)}/card/#{code}")
    go_straight_to_homework(page)
    wait_for_turn(page)


def own_events(server):
    events = json.loads(server.run("export_games").stdout)["events"]
    return [event for event in events if event["by"] == "solo"]


def test_a_lost_sign_in_costs_neither_seat_nor_score(school, device):
    (server, codes), page = school(), device("phone")
    sit_with_robots(page, server, codes[0])
    play_until(lambda: len(hand(page)) == 6, [partial(take_a_step, page, 3, careless=True, keep=6)])
    wait_for_turn(page)
    held, score = hand(page), page.inner_text("#own-seat .seat-score")
    page.context.clear_cookies()
    page.reload()
    page.get_by_label("Type the code").fill(codes[0])
    page.click("text=Go")
    page.click("text=Carry on")
    wait_for_turn(page)
    assert (hand(page), page.inner_text("#own-seat .seat-score")) == (held, score)


def test_a_double_tap_plays_one_card_and_a_wrong_clock_times_it_right(school, device):
    (server, codes), page = school(), device()
    page.add_init_script("let t = 2e12; Date.now = () => (t -= 3.6e6);")
    sit_with_robots(page, server, codes[0])
    page.evaluate("for (const n of [0, 0, 1]) document.querySelectorAll('#hand .card')[n].click()")
    expect(page.locator("#hand .card")).to_have_count(9)
    (event,) = own_events(server)
    assert event["card"] == 1
    assert 0 <= event["think_ms"] < 60_000


def test_a_socket_that_looks_open_and_is_dead_is_replaced(school, device):
    (server, codes), page = school(), device()
    lines = []

    def through_a_sleeping_radio(socket):
        upstream, line = socket.connect_to_server(), {"dead": False}
        lines.append(line)
        socket.on_message(lambda message: line["dead"] or upstream.send(message))
        upstream.on_message(lambda message: line["dead"] or socket.send(message))

    page.route_web_socket("**/socket/", through_a_sleeping_radio)
    sit_with_robots(page, server, codes[0])
    lines[0]["dead"] = True
    play_until(partial(has_ended, page), [partial(take_a_step, page, 3)])
    assert len(lines) > 1
    assert len(own_events(server)) == 10


def test_back_and_an_old_tab_do_not_act_as_the_previous_child(school, device):
    (server, codes), old_tab = school(), device()
    sit_with_robots(old_tab, server, codes[0])
    page = old_tab.context.new_page()
    page.goto(f"{address(server)}/play/")
    expect(page.get_by_text("Hello, Ana!")).to_be_visible()
    page.click("text=Sign out")
    page.get_by_label("Type the code").fill(codes[1])
    page.click("text=Go")
    expect(page.get_by_text("Hello, Bo!")).to_be_visible()
    with suppress(Error):  # it may already be on its way out
        old_tab.evaluate("document.querySelector('#hand .card')?.click()")
    expect(old_tab.locator("#table")).to_have_count(0)
    expect(old_tab.locator("body")).not_to_contain_text("Ana")
    for _ in range(2):
        page.go_back()
        expect(page.locator("body")).not_to_contain_text("Ana")
    assert own_events(server) == []
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0


@pytest.mark.exhaustive
def test_tens_is_played_to_the_end_with_websockets_blocked(school, device):
    (server, codes), page = school(game="tens", hand_size=5, deals=2), device("phone")
    page.route_web_socket("**/socket/", lambda socket: socket.close())
    sit_with_robots(page, server, codes[0])
    assert_fits(page)
    assert_accessible(page)
    step = partial(take_a_step, page, None)
    page.evaluate(
        """() => new MutationObserver(() => {
          window.working ??= document.querySelector(".working .sum")?.textContent;
        }).observe(document.body, {childList: true, subtree: true})"""
    )
    expect(page.locator("#offline")).to_be_hidden()
    play_until(partial(has_ended, page), [step])
    assert re.fullmatch(r"\d+( − .+)?", page.evaluate("window.working"))  # a hand may end empty
    page.click("text=Look back")
    expect(page.locator(".moment")).to_have_count(len(own_events(server)))
    assert_accessible(page)


@pytest.mark.slow
@pytest.mark.exhaustive
def test_a_game_finishes_when_every_broadcast_is_dropped(school):
    root = str(Path(__file__).parents[2])
    server, codes = school(
        {"DJANGO_SETTINGS_MODULE": "tests.system.deaf_settings", "PYTHONPATH": root}
    )
    pupils = [SocketPupil(server, code).sit() for code in codes]
    with ThreadPoolExecutor(2) as pool:
        endings = list(pool.map(SocketPupil.play_on, pupils))
    for pupil in pupils:
        pupil.close()
    assert [ending["status"] for ending in endings] == ["finished", "finished"]


@pytest.mark.parametrize("game", ["multiples", "tens"])
def test_the_table_page_weighs_under_150_kb_and_comes_from_our_server_alone(school, device, game):
    (server, codes), page = school(game=game, seats=4), device()
    sit_with_robots(page, server, codes[0])
    fresh, requests = device(), []
    fresh.context.add_cookies(page.context.cookies())
    fresh.on("requestfinished", lambda request: requests.append(request))
    fresh.goto(page.url)
    wait_for_turn(fresh)
    weight = sum(r.sizes()["responseBodySize"] for r in requests if r.resource_type != "font")
    print(f"{game}: {weight} bytes")
    assert 20_000 < weight < 150_000
    assert all(request.url.startswith(address(server)) for request in requests)


def test_nothing_can_be_tapped_before_the_script_that_listens_has_come(school, device):
    (server, _codes), page, held = school(), device(), []
    page.goto(address(server) + server.teacher.open_lesson())
    page.route("**/{pictures,pages}.js", lambda route: held.append(route))
    page.get_by_role("link", name="Ana").click(no_wait_after=True)
    while len(held) < 2:
        page.wait_for_timeout(50)
    page.wait_for_timeout(500)
    assert page.get_by_alt_text("Sun").count() == 0
    for route in held:
        route.continue_()
    page.get_by_alt_text("Sun").click()
    expect(page.locator(".tapped .filled")).to_have_count(1)
