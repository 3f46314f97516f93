"""Latency, CPU and memory while pupils play on real sockets and their games are analysed.

Games end and begin throughout, so the figures include each new game's pages and connections.
"""

import argparse
import asyncio
import gc
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from statistics import quantiles

import psutil
import uvloop

from benchmarks.harness.boardgame import Players, boardgame_server
from benchmarks.harness.crowd import Crowd, session
from benchmarks.harness.deployments import Deployment, deployment
from benchmarks.harness.pupils import Pupils
from benchmarks.harness.server import cpu_seconds

SEATS = 4
SETTLE_SECONDS = 3
ARRIVING = 30
STANDING_SECONDS = 35  # by then the worker has begun on games that stand still
AT_REST = 0.1  # of a core
LONGEST_ANALYSIS_SECONDS = 300

Processes = Callable[[], Mapping[str, Sequence[psutil.Process]]]


async def measure(
    label: str, crowd: Crowd, processes: Processes, during: Awaitable[object]
) -> None:
    before = {name: cpu_seconds(group) for name, group in processes().items()}
    first, games, began = len(crowd.latencies), crowd.games, time.perf_counter()
    said = await during
    taken, seconds = crowd.latencies[first:], time.perf_counter() - began
    cuts = quantiles((each * 1000 for each in taken), n=100, method="inclusive")
    cpu = ", ".join(
        f"{name} {(cpu_seconds(group) - before[name]) * 1000 / len(taken):.2f}"
        for name, group in processes().items()
    )
    print(
        f"{label}: {len(taken) / seconds:.0f} moves/s, {crowd.games - games} games ended; "
        f"p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f}, worst {max(taken) * 1000:.0f}; "
        f"CPU ms a move: {cpu}. {said or ''}",
        flush=True,
    )


def make_reports(running: Deployment, seconds: float) -> str:
    """One class's reports, again and again."""
    made, until = 0, time.perf_counter() + seconds
    while time.perf_counter() < until:
        order = {"school_class": running.seeded["classes"][0], "kind": "reports_zip"}
        job = running.api("POST", "reports/", **order)
        while (status := running.api("GET", f"reports/{job['id']}/")["status"]) == "working":
            time.sleep(0.5)
        assert status == "ready"
        made += 1
    return f"Made the class's reports {made} times."


async def sign_in_at_once(running: Deployment) -> str:
    async with session() as http:
        pupils = [pupil for party in running.parties(http) for pupil in party.pupils][-ARRIVING:]
        began = time.perf_counter()
        await asyncio.gather(*(pupil.sign_in() for pupil in pupils))
        return f"All {ARRIVING} were at their home page in {time.perf_counter() - began:.2f} s."


def resident(processes: Sequence[psutil.Process]) -> int:
    return sum(process.memory_info().rss for process in processes)


async def load(running: Deployment, wanted: argparse.Namespace) -> None:
    async with session() as http:
        parties = running.parties(http)[: wanted.pupils // SEATS]
        crowd, processes = Crowd(parties), running.processes
        await Crowd(parties[:8]).gather()  # so that loading code is not counted as the pupils'
        empty = resident(processes()["web"])
        await Crowd(parties[8:]).gather(stagger=True)
        async with crowd.playing(wanted.rate):
            await asyncio.sleep(SETTLE_SECONDS)
            during = partial(measure, crowd=crowd, processes=processes)
            await during("Playing", during=asyncio.sleep(wanted.seconds))
            each = (resident(processes()["web"]) - empty) / (wanted.pupils - 8 * SEATS)
            print(f"Memory: {each / 1000:.0f} KB a connected pupil")
            await during("With reports", during=asyncio.to_thread(make_reports, running, 20))
            await during("With a class signing in", during=sign_in_at_once(running))
        await crowd.leave()


async def analyse_standing_games(running: Deployment) -> None:
    """Stopping a turn leaves every game unfinished. Their analysis belongs to neither's turn."""
    worker = running.processes()["worker"]
    first = cpu_seconds(worker)
    await asyncio.sleep(STANDING_SECONDS)
    async with asyncio.timeout(LONGEST_ANALYSIS_SECONDS):
        while True:
            before = cpu_seconds(worker)
            await asyncio.sleep(SETTLE_SECONDS)
            if cpu_seconds(worker) - before < AT_REST * SETTLE_SECONDS:
                break
    print(f"Games left standing: {cpu_seconds(worker) - first:.1f} s of the worker's CPU")


async def compare(running: Deployment, wanted: argparse.Namespace) -> None:
    """Turn about, on one PostgreSQL server, so that a change in the machine's speed hits both."""
    assert running.postgres
    Pupils.loads_pages = False  # boardgame.io serves none; both still seat and connect each game
    folder, database = running.server.folder / "boardgame", running.postgres.new_database()
    with boardgame_server(folder, database) as (url, node):

        def their_processes() -> Mapping[str, Sequence[psutil.Process]]:
            return {"web": [node], "database": running.processes()["database"]}

        async with session() as http:
            tables = wanted.pupils // SEATS
            ours = Crowd(running.parties(http)[:tables])
            theirs = Crowd([Players(http, seed, url) for seed in range(tables)])
            for crowd in (theirs, ours):
                await crowd.gather(stagger=True)
            for _round in range(3):
                for label, crowd in (("schoolgames", ours), ("boardgame.io", theirs)):
                    async with crowd.playing(wanted.rate):
                        await asyncio.sleep(SETTLE_SECONDS)
                        processes = running.processes if crowd is ours else their_processes
                        await measure(label, crowd, processes, asyncio.sleep(wanted.seconds / 2))
                    if crowd is ours:
                        await analyse_standing_games(running)
            for crowd in (ours, theirs):
                await crowd.leave()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["embedded", "shared", "compare"])
    parser.add_argument("--pupils", type=int, default=1000)
    parser.add_argument("--rate", type=float, default=125, help="moves a second")
    parser.add_argument("--seconds", type=float, default=60)
    wanted = parser.parse_args()
    gc.disable()  # a pause in the crowd would be counted against the server
    with deployment(
        (wanted.pupils + ARRIVING) // SEATS + 1,
        shared=wanted.what != "embedded",
        web_processes=2 if wanted.what == "shared" else 1,
    ) as running:
        uvloop.run((compare if wanted.what == "compare" else load)(running, wanted))
        assert "Traceback" not in running.server.log, running.server.log


if __name__ == "__main__":
    main()
