"""Moves and pages with 100,000 stored moves and with a million, turn about.

Of a thousand pupils, one class has the same past at both sizes. In the others it grows.
"""

import argparse
import asyncio
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from statistics import median

import httpx
import uvloop

from benchmarks.harness.crowd import session
from benchmarks.harness.deployments import Deployment, deployment
from benchmarks.harness.pupils import Pupils

STORED_MOVES = (100_000, 1_000_000)
ROUNDS = 6
REPEATS = 10


def signed_in(running: Deployment, path: str, **form: str) -> httpx.Client:
    browser = running.server.client()
    browser.get(path)
    browser.post(path, data=form, headers={"X-CSRFToken": browser.cookies["schoolgames_csrf"]})
    return browser


def pages_of(running: Deployment) -> Iterator[tuple[str, httpx.Client, str]]:
    teacher = signed_in(running, "/sign-in/", email="t@school.example", password="pw")
    for past, school_class in zip(("same", "growing"), running.seeded["classes"], strict=False):
        child = running.api("GET", f"pupils/?school_class={school_class}")["results"][0]["id"]
        pupil = signed_in(
            running, "/card/", code=running.api("GET", f"pupils/{child}/card/")["code"]
        )
        yield f"class page, {past} past", teacher, f"/classes/{school_class}/"
        yield f"child's page, {past} past", teacher, f"/pupils/{child}/"
        yield f"assignments, {past} past", teacher, f"/classes/{school_class}/assignments/"
        yield f"pupil's home, {past} past", pupil, "/play/"


async def measure(both: list[Deployment]) -> None:
    seconds: defaultdict[str, list[list[float]]] = defaultdict(lambda: [[], []])
    pages = [list(pages_of(running)) for running in both]
    async with session() as http:
        crowds = [running.crowd(http) for running in both]
        for crowd in crowds:
            await crowd.gather()
        for _round in range(ROUNDS):
            for size, crowd in enumerate(crowds):
                async with crowd.playing(125):
                    await asyncio.sleep(5)
                seconds["move"][size] = crowd.latencies
            for same_page in list(zip(*pages, strict=True)) * REPEATS:
                for size, (name, browser, path) in enumerate(same_page):
                    began = time.perf_counter()
                    (await asyncio.to_thread(browser.get, path)).raise_for_status()
                    seconds[name][size].append(time.perf_counter() - began)
        for crowd in crowds:
            await crowd.leave()
    for name, times in seconds.items():
        few, many = (median(each) * 1000 for each in times)
        print(f"{name}: median {few:.1f} ms, then {many:.1f} ms ({many / few - 1:+.0%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deployment", choices=["embedded", "shared"])
    shared = parser.parse_args().deployment == "shared"
    with ExitStack() as stack:
        both = [
            stack.enter_context(
                deployment(250, shared=shared, past_games=moves // Pupils.moves_a_game)
            )
            for moves in STORED_MOVES
        ]
        uvloop.run(measure(both))


if __name__ == "__main__":
    main()
