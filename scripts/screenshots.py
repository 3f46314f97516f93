"""Takes the docs' pictures from the demo, in Chromium: `python -m scripts.screenshots`."""

import re
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.harness.server import ROOT, Server
from benchmarks.harness.waiting import eventually
from games.catalogue.multiples.cards import busts, jumped

IMAGES = ROOT / "docs" / "images"


def take(name: str, view: Page | Locator) -> None:
    view.screenshot(path=IMAGES / f"{name}.png")


def scroll_to(part: Locator) -> None:
    part.evaluate("part => scrollBy(0, part.getBoundingClientRect().top - 24)")


def follow(page: Page, link: str) -> None:
    page.get_by_role("link", name=link, exact=True).click()
    page.wait_for_load_state()
    page.mouse.move(0, 0)


def has_a_plan(page: Page) -> bool:
    """The demo's worker adds it some time after the figures."""
    page.reload()
    return not page.get_by_text("No plan is running").count()


def teachers_pages(page: Page, server: Server) -> None:
    page.goto(f"{server.url}/sign-in/")
    page.fill("[name=email]", server.printed(r"E-mail: (\S+)")[0])
    page.fill("[name=password]", server.printed(r"Password: (\S+)")[0])
    page.keyboard.press("Enter")
    page.click(".tile")
    page.wait_for_selector("#grid")
    scroll_to(page.locator("#monday-title"))
    take("dashboard", page)
    take("fact-map", page.locator("#fact-map"))

    page.set_viewport_size({"width": 900, "height": 550})
    follow(page, "Login cards")
    take("login-card", page.locator(".login-card").first)
    follow(page, "Plan")
    eventually(lambda: has_a_plan(page), seconds=120)
    page.set_viewport_size({"width": 900, "height": 680})
    scroll_to(page.locator(".panel", has_text="Where do they do it?"))
    take("plan", page)
    follow(page, "Start a lesson")
    page.check("[name=multiple][value='7']")
    start = page.get_by_role("button", name="Start", exact=True)
    take("start-a-lesson", page.locator(".panel", has=start))
    start.click()
    page.wait_for_selector("#do-deal")
    take("projector", page)


def shows_a_fine_jump(page: Page) -> bool:
    """Its question is up, some way along the track, and somebody leads."""
    parts = (".one-leap", "#centre .leap:nth-child(n+4):last-child .trap", ".leads")
    return all(page.locator(part).count() for part in parts)


def play_on(child: Page) -> None:
    """Jumps with the smallest card that will do, and names the fact."""
    multiple = int(child.get_attribute("#table", "data-topic") or 0)
    if child.locator(".intro").count():
        child.click("#cover .quiet")
    elif child.locator(".table:not(.guarded) .jumped").count():
        asked = child.inner_text("#tray .asked")
        small, large = sorted(map(int, re.findall(r"\d+", asked)))
        is_product = not child.locator("#tray .asked .trap").count()
        child.keyboard.type(f"{small * large if is_product else large // small}\n")
        child.wait_for_selector(".praise")
    elif child.locator(".my-turn").count():
        total = int(child.inner_text(".total b"))
        held = map(int, child.locator("#hand .card-value").all_inner_texts())
        card = min(
            held,
            key=lambda card: (busts(total, card, multiple), not jumped(total, card, multiple)),
        )
        child.click(f'#hand [data-index="{card}"]')
        child.wait_for_selector(f'#hand [data-index="{card}"]', state="detached")
    child.wait_for_timeout(200)


def table(page: Page, server: Server) -> None:
    """One child in the picture, at a table with classmates."""
    browser = page.context.browser
    assert browser
    pages = [page, *(browser.new_page(reduced_motion="reduce") for _ in range(3))]
    for child, link in zip(pages, server.printed(r"http\S+/card/#\S+"), strict=True):
        child.goto(link)
        child.click("text=Play with classmates")
    page.wait_for_timeout(2000)
    if (start := page.locator("text=Start now")).is_visible():  # a classmate had other homework
        start.click()
    while not shows_a_fine_jump(page):
        if page.locator(".ending").count():
            raise SystemExit("This game had no jump worth a picture. Run it again.")
        for child in pages:
            if not shows_a_fine_jump(page):
                play_on(child)
    page.mouse.move(0, 0)
    take("table", page)


def robot(page: Page, server: Server) -> None:
    """From the lobby that `teachers_pages` left open, until the class has pushed it some way."""
    browser = page.context.browser
    assert browser
    children = [each for context in browser.contexts for each in context.pages if each is not page]
    for child in children:
        child.goto(f"{server.url}/play/lesson/")
    page.get_by_text(f"Here: {len(children)} of").wait_for()
    page.click("#do-deal")
    for child in children:
        child.wait_for_selector("#table")
    while not page.locator("[data-mood=straining]").count():
        for child in children:
            play_on(child)
    take("robot", page.locator("#robot"))


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), "--demo") as server,
        sync_playwright() as playwright,
    ):
        eventually(lambda: not server.health()["job_backlog"], seconds=120)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        teacher = browser.new_page(viewport={"width": 1000, "height": 740}, reduced_motion="reduce")
        child = browser.new_page(
            viewport={"width": 1024, "height": 700},
            device_scale_factor=0.5,  # or the felt makes a large file
            reduced_motion="reduce",
        )
        # A lesson would call the children away from their table, so it comes last.
        table(child, server)
        teachers_pages(teacher, server)
        robot(teacher, server)


if __name__ == "__main__":
    main()
