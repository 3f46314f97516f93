"""What a child does in a real browser."""

import time

from axe_playwright_python.sync_playwright import Axe

from games.rules.multiples import CARDS, busting
from games.rules.tens import smallest_set
from tests.system.conftest import SCHOOL_HOST


def address(server):
    return f"http://{SCHOOL_HOST}:{server.port}"


def hand(page):
    return [int(text) for text in page.locator("#hand .card-value").all_inner_texts()]


def take_a_step(page, multiple, *, careless=False):
    """Does whatever the screen asks for, if anything."""
    if page.locator(".handover, .tally").count():
        page.click(".handover button, .tally button")
    elif page.locator(".intro").count():
        page.click("text=Skip")
    elif page.locator(".tens.my-turn").count():
        lay_a_set(page)
    elif page.locator(".check").count():
        for card in busting(int(page.inner_text(".check-total b")), CARDS, multiple):
            page.click(f'.check [data-index="{card}"]')
        page.click("text=Done")
        page.wait_for_selector(".check", state="detached")
    elif page.locator(".my-turn").count():
        held = hand(page)
        bad = busting(int(page.inner_text(".total b")), held, multiple)
        wanted = [card for card in held if (card in bad) is careless]
        page.click(f'#hand [data-index="{(wanted or held)[0]}"]')


def lay_a_set(page):
    cards = page.locator("#hand .card").all()
    wanted = list(smallest_set(int(card.get_attribute("data-index")) for card in cards))
    button = ".lay" if wanted else ".stock"
    for card in cards:
        if (value := int(card.get_attribute("data-index"))) in wanted:
            wanted.remove(value)
            card.click()
    page.click(button)


def wait_for_turn(page):
    def clear_the_way():
        if not page.locator(".my-turn").count() and page.locator("#cover:visible").count():
            take_a_step(page, 3)

    play_until(page.locator(".my-turn").count, [clear_the_way])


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
