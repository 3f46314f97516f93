"""What a child does in a real browser."""

import time

from axe_playwright_python.sync_playwright import Axe

from games.rules.multiples import CARDS, busting
from tests.system.conftest import SCHOOL_HOST


def address(server):
    return f"http://{SCHOOL_HOST}:{server.port}"


def hand(page):
    return [int(text) for text in page.locator("#hand .card-value").all_inner_texts()]


def take_a_step(page, multiple, *, careless=False):
    """Does whatever the screen asks for, if anything."""
    if page.locator(".check").count():
        for card in busting(int(page.inner_text(".check-total b")), CARDS, multiple):
            page.click(f'.check [data-index="{card}"]')
        page.click("text=Done")
        page.wait_for_selector(".check", state="detached")
    elif page.locator(".my-turn").count():
        held = hand(page)
        bad = busting(int(page.inner_text(".total b")), held, multiple)
        wanted = [card for card in held if (card in bad) is careless]
        page.click(f'#hand [data-index="{(wanted or held)[0]}"]')


def play_until(done, steps, seconds=180):
    deadline = time.monotonic() + seconds
    while not done():
        assert time.monotonic() < deadline, "the game is stuck"
        for step in steps:
            step()
        time.sleep(0.02)


def has_ended(page):
    return page.locator(".ending").count() > 0


def assert_accessible(page):
    page.wait_for_load_state()
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def assert_fits(page):
    """Everything that can be tapped is on the screen, and large enough for a small finger."""
    size = page.viewport_size
    for button in page.locator("button:visible").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 47.9
        assert 0 <= box["x"] <= size["width"] - box["width"]
        assert 0 <= box["y"] <= size["height"] - box["height"]
