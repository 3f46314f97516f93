"""What a child waits for in a lesson, in Chromium with a slowed CPU and on poor Wi-Fi.

The teacher goes back and forth between a card game and the closing round, since those are the deals
whose moment she chooses. Each is timed from her tap to the frame that shows the new table. In each
game the child makes one move, which is timed to the frame that shows the tap, and to the frame
after the server's answer.
"""

import argparse
import asyncio
import os
import shutil
from collections import defaultdict
from pathlib import Path
from statistics import median
from time import time

from playwright.async_api import Page, async_playwright

from benchmarks.harness.crowd import session
from benchmarks.harness.deployments import Deployment, deployment
from benchmarks.harness.seed import TEACHER
from benchmarks.harness.server import ROOT
from benchmarks.lessons.browser import Browser
from benchmarks.lessons.classroom import USUAL_LESSON
from benchmarks.lessons.wifi import Wifi

CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
SETTLING_SECONDS = 1.5
LOOK_EVERY_MS = 250  # seldom, since looking takes from the same CPU


class TimedLesson:
    def __init__(self, teacher: Browser, path: str, tablet: Page) -> None:
        self.teacher, self.path, self.tablet = teacher, path, tablet
        self.times: defaultdict[str, list[float]] = defaultdict(list)

    async def hold(self, games: int) -> None:
        await self._deal("From the lobby to the first game", "deal")
        await self.tablet.click("text=Skip")
        for _game in range(games):
            await self._tap("A card", ".my-turn #hand .card >> nth=-1")
            await self._deal("From a card game to a fact round", "closing")
            await self._until('document.querySelector(".my-turn .keys")')
            await self.tablet.click('[data-key="1"]')
            await self._tap("A typed answer", ".my-turn .enter")
            await self._control("more_games")
            await self._deal("From a fact round to a card game", "deal")

    async def _control(self, wanted: str) -> None:
        await self.teacher.open(f"{self.path}control/", {"do": wanted})

    async def _deal(self, label: str, control: str) -> None:
        shown = await self.tablet.evaluate("location.pathname")
        began = time() * 1000
        await self._control(control)
        is_new = f"location.pathname !== '{shown}'"
        drawn = await self._until(f"{is_new} && stopwatch.tables[location.pathname]")
        self.times[label].append(float(str(drawn)) - began)
        await asyncio.sleep(SETTLING_SECONDS)

    async def _tap(self, label: str, target: str) -> None:
        await self.tablet.wait_for_selector(target)
        await asyncio.sleep(SETTLING_SECONDS)
        await self.tablet.click(target)
        await self._until("stopwatch.shown && stopwatch.answered")
        at = await self.tablet.evaluate("stopwatch")
        self.times[f"{label}, until the tap shows"].append(at["shown"] - at["tapped"])
        self.times[f"{label}, until the server's answer shows"].append(
            at["answered"] - at["tapped"]
        )
        await asyncio.sleep(SETTLING_SECONDS)

    async def _until(self, expression: str) -> object:
        found = await self.tablet.wait_for_function(f"() => {expression}", polling=LOOK_EVERY_MS)
        return await found.json_value()


async def measure(running: Deployment, wanted: argparse.Namespace) -> dict[str, list[float]]:
    chromium = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, CHROMIUMS)), None)
    wifi = await Wifi(running.server.port, wanted.round_trip / 1000).listen()
    async with session() as http, async_playwright() as playwright:
        teacher = Browser(http, running.server.url)
        await teacher.open("/sign-in/")
        await teacher.open("/sign-in/", TEACHER)
        new = f"/classes/{running.seeded['classes'][0]}/lessons/new/"
        projector = await teacher.open(new, USUAL_LESSON)

        browser = await playwright.chromium.launch(executable_path=chromium)
        tablet = await browser.new_page(viewport={"width": 1024, "height": 768})
        await tablet.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        card, port = running.seeded["tables"][0][1][0], wifi.sockets[0].getsockname()[1]
        await tablet.goto(f"http://127.0.0.1:{port}/card/#{card}")
        await tablet.wait_for_url("**/lesson/", wait_until="networkidle")
        devtools = await tablet.context.new_cdp_session(tablet)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": wanted.slowdown})

        lesson = TimedLesson(teacher, projector.path.removesuffix("projector/"), tablet)
        await lesson.hold(wanted.games)
        await browser.close()
    wifi.close()
    return lesson.times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkout", type=Path, default=ROOT, help="another installed one")
    parser.add_argument("--games", type=int, default=8)
    parser.add_argument("--slowdown", type=float, default=6, help="of the CPU")
    parser.add_argument("--round-trip", type=float, default=60, help="in ms, give or take half")
    wanted = parser.parse_args()
    with deployment(1, checkout=wanted.checkout.resolve()) as running:
        for label, taken in asyncio.run(measure(running, wanted)).items():
            print(f"{label}: median {median(taken):.0f} ms, worst {max(taken):.0f}")


if __name__ == "__main__":
    main()
