"""What a child does in a real browser."""

import re
import time
from contextlib import suppress
from functools import partial

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error

from games.catalogue.multiples.cards import busting, jumped
from games.catalogue.tens.rules import smallest_set
from tests.system.conftest import SCHOOL_HOST

OPEN_QUESTION = ".my-turn .asking:not([inert]):not(:has(.solved)) .asked"


def address(server):
    return f"http://{SCHOOL_HOST}:{server.port}"


def hand(page):
    return [int(text) for text in page.locator("#hand .card-value").all_inner_texts()]


# One look at the whole screen, since it changes between any two questions put to it.
LOOK = """() => ({
  panel: document.querySelector("#cover > .panel")?.className.split(" ").pop(),
  tray: document.querySelector(".table:not(.guarded) #tray > .panel")?.classList[1],
  typed: document.querySelector("#tray .answer-slot")?.textContent,
  sum: [...document.querySelector("#tray .asked")?.childNodes ?? []]
    .map((part) => (part.matches?.(".answer-slot") ? "?" : part.textContent)).join(""),
  myTurn: Boolean(document.querySelector(".my-turn")),
  total: document.querySelector("#centre .total b")?.textContent,
  hand: [...document.querySelectorAll("#hand .card")].map((card) => Number(card.dataset.index)),
})"""


def numbers_in(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def missing_in(sentence):
    """The number that "?" stands for, in any of a fact's forms."""
    first, second = numbers_in(sentence)[:2]
    is_product = "×" in sentence and sentence.strip().endswith("?")
    return first * second if is_product else max(first, second) // min(first, second)


def card_for(total, held, multiple, *, careless=False):
    """The smallest card that jumps. A careless child busts whenever she can."""
    bad = busting(total, held, multiple)
    if careless and bad:
        return bad[0]
    return min(held, key=lambda card: (card in bad, not jumped(total, card, multiple)))


def press(page, target):
    """Tabs to the target, and presses Enter."""
    wanted = target.element_handle(timeout=3000)
    for _stop in range(60):
        if wanted.evaluate("part => part === document.activeElement"):
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise Error("it cannot be reached by keyboard, or has gone")


def take_a_step(page, multiple, *, careless=False, keep=0, keyboard=False):
    """Does whatever the screen asks for, but plays no card once down to `keep`."""

    def tap(target):
        target = page.locator(target).first if isinstance(target, str) else target
        return press(page, target) if keyboard else target.click(timeout=3000)

    def choose(cards):
        for card in cards:
            if card.get_attribute("aria-pressed", timeout=3000) == "false":
                tap(card)

    def type_in(number):
        # A question that steps aside for a turn comes back with what was typed so far.
        for digit in str(number)[len(seen["typed"]) :]:
            page.keyboard.press(digit) if keyboard else tap(f'#tray [data-key="{digit}"]')
        if not page.locator("#tray .solved").count():
            tap("#tray .enter")

    with suppress(Error):  # the page moved on meanwhile; the next look will see that
        seen = page.evaluate(LOOK)
        held = seen["hand"]
        if seen.get("panel") == "handover":
            tap("#cover button")
        elif seen.get("panel") == "tally":
            tap(".tally .big, .tally .skip")
        elif seen.get("tray") == "hidden-set":
            tap("#tray .skip")
        elif seen.get("panel") == "intro":
            tap(".intro .quiet")
        elif seen.get("tray") in ("jumped", "lesson"):
            type_in(missing_in(seen["sum"]) + (careless and seen["tray"] == "jumped"))
        elif not seen["myTurn"] or len(held) <= keep:
            return
        elif seen.get("total") is None:
            cards = held[:2] if careless and len(held) > 1 and held[0] % 2 else smallest_set(held)
            choose(
                page.locator(f'#hand [data-index="{card}"]').nth(cards[:index].count(card))
                for index, card in enumerate(cards)
            )
            tap(".lay" if cards else ".stock")
        else:
            card = card_for(int(seen["total"]), held, multiple, careless=careless)
            tap(f'#hand [data-index="{card}"]')


def question(page):
    """Waits until one of a fact round can be answered."""
    return page.locator(OPEN_QUESTION).inner_text()


def answer(page, table, *, off_by=0):
    """By keyboard alone."""
    asked = question(page)
    panel = page.locator(".asking").element_handle()
    if groups := page.locator(".picture .group").count():
        right = groups * table
    else:
        first = numbers_in(asked)[0]
        right = first * table if asked.split()[1] == "×" else first // table
    page.keyboard.type(f"{right + off_by}\n")
    page.wait_for_function("panel => !panel.isConnected", arg=panel)


def wait_for_turn(page):
    play_until(page.locator(".my-turn").count, [partial(take_a_step, page, 3, keep=100)])


def play_until(done, steps, seconds=280):
    deadline = time.monotonic() + seconds
    while not done():
        assert time.monotonic() < deadline, "the game is stuck"
        for step in steps:
            step()
        time.sleep(0.1 if steps else 0.3)


def has_ended(page):
    return page.locator(".ending").count() > 0


def violations(page):
    page.wait_for_load_state()
    found = Axe().run(page).response["violations"]
    return [f"{each['id']}: {node['html'][:150]}" for each in found for node in each["nodes"]]


def assert_accessible(page):
    found = violations(page)
    assert not found, (page.url, found)


def assert_fits(page):
    """Everything that can be tapped is on the screen, and large enough for a small finger."""
    size = page.viewport_size
    for button in page.locator("button:visible").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 47.9
        assert 0 <= box["x"] <= size["width"] - box["width"]
        assert 0 <= box["y"] <= size["height"] - box["height"]


def go_straight_to_homework(page, company="bots"):
    """Past the introduction of its table, which the child is offered first."""
    page.locator("form.task-actions").first.evaluate(
        "(form, company) => { form.action = form.action.replace('bots', company); form.submit(); }",
        company,
    )
    page.wait_for_url("**/tables/**")
