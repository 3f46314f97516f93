"""The fact round in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.system.browsing import (
    address,
    answer,
    assert_accessible,
    assert_fits,
    press,
    question,
)
from tests.system.visitors import Teacher

pytestmark = [pytest.mark.own_deployment, pytest.mark.slow]


def start_round(page, **sent):
    token = next(c["value"] for c in page.context.cookies() if c["name"].endswith("csrf"))
    start = """async ([sent, token]) => (await fetch("/play/round/", {
        method: "POST", body: new URLSearchParams(sent), headers: {"X-CSRFToken": token}})).url"""
    page.goto(page.evaluate(start, [sent, token]))


def test_a_child_fixes_a_fact_on_a_phone_by_keyboard(serve, device):
    server = serve()
    (code,) = Teacher(server).set_up(["Ana"])
    page = device("phone")
    page.goto(f"{address(server)}/card/#{code}")
    page.wait_for_url("**/play/**")
    start_round(page, purpose="fix", facts="6x7")

    assert question(page).startswith("6 × 7")
    assert_fits(page)
    assert_accessible(page)
    answer(page, 7, off_by=1)
    expect(page.locator(".teaching")).to_contain_text("5 × 7 = 35, and 7 more")
    page.reload()  # which must not skip the teaching
    expect(page.locator(".teaching")).to_be_visible()
    assert_fits(page)
    answer(page, 7)
    assert question(page).startswith("42 =")
    press(page, page.get_by_role("button", name="Help me"))
    expect(page.locator(".way .hops")).to_be_visible()
    page.reload()  # which must not forget the help
    press(page, page.get_by_role("button", name="Show rows of dots"))
    expect(page.locator(".dot-row i")).to_have_count(42)
    assert_fits(page)
    answer(page, 7)

    assert question(page).startswith("6 × 7")
    press(page, page.get_by_role("button", name="Help me"))
    expect(page.locator(".way")).to_have_text("5 × 7 = 35, and 7 more")  # the line has faded
    answer(page, 7)
    expect(page.locator(".ending")).to_contain_text("You fixed 6 × 7 = 42")

    start_round(page, purpose="introduction", table=2)
    picture = page.get_by_role("button", name="Count on")
    expect(page.locator("#announcements")).to_contain_text("2 plates of 2. How many altogether?")
    assert "×" not in page.locator(".asking").inner_text()
    for totals in (["2", ""], ["2", "?"], ["2", "4"]):
        press(page, picture)
        expect(picture.locator("b")).to_have_text(totals)
    assert_fits(page)
    assert_accessible(page)
