"""Takes the README's pictures from the demo, in Chromium: `python -m scripts.screenshots`."""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.harness.server import ROOT, Server
from benchmarks.harness.waiting import eventually

IMAGES = ROOT / "docs" / "images"
ROUNDS_PLAYED = 2


def dashboard(page: Page, server: Server) -> None:
    eventually(lambda: not server.health()["job_backlog"])
    page.goto(f"{server.url}/sign-in/")
    page.fill("[name=email]", server.printed(r"E-mail: (\S+)")[0])
    page.fill("[name=password]", server.printed(r"Password: (\S+)")[0])
    page.keyboard.press("Enter")
    page.click(".tile")
    page.wait_for_selector("#grid")
    page.screenshot(path=IMAGES / "dashboard.png")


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
    played = 0
    while played < ROUNDS_PLAYED or not page.locator(".my-turn").count():
        for child in pages:
            if child.locator(".intro, .check").count():
                child.click("#cover .quiet")
            elif child.locator("#tray .skip").count():
                child.locator("#tray .skip").dispatch_event("click")
            elif child.locator(".my-turn").count() and (
                child is not page or played < ROUNDS_PLAYED
            ):
                child.locator("#hand .card").nth(2 + pages.index(child)).click()
                played += child is page
            child.wait_for_timeout(200)
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / "table.png")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), "--demo") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for take, width, height in ((dashboard, 1180, 820), (table, 1024, 700)):
            page = browser.new_page(
                viewport={"width": width, "height": height}, reduced_motion="reduce"
            )
            take(page, server)


if __name__ == "__main__":
    main()
