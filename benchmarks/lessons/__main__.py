"""What whole lessons cost an embedded server, and how quickly it answers during them."""

import argparse
import asyncio
import gc
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles

import uvloop

from benchmarks.harness.crowd import session
from benchmarks.harness.deployments import Deployment, deployment
from benchmarks.harness.seed import TABLES_A_CLASS, TEACHER
from benchmarks.harness.server import ROOT, cpu_seconds
from benchmarks.lessons.browser import Browser
from benchmarks.lessons.classroom import Agenda, Classroom


async def school_day(label: str, running: Deployment, plan: Agenda, spread_seconds: float) -> None:
    server, tables = running.server, running.seeded["tables"]
    async with session() as http:
        teacher = Browser(http, server.url)
        await teacher.open("/sign-in/")
        await teacher.open("/sign-in/", TEACHER)
        rooms = []
        for number, class_id in enumerate(running.seeded["classes"]):
            own = tables[number * TABLES_A_CLASS :][:TABLES_A_CLASS]
            cards = [card for _assignment, four in own for card in four]
            rooms.append(Classroom(teacher, class_id, cards, plan))

        processes = {"web": server.web_processes(), "worker": server.children()}
        before = {name: cpu_seconds(group) for name, group in processes.items()}
        async with asyncio.TaskGroup() as lessons:
            for room in rooms:
                lessons.create_task(room.hold_lesson())
                await asyncio.sleep(spread_seconds / len(rooms))
    used = {name: cpu_seconds(group) - before[name] for name, group in processes.items()}
    report(label, rooms, used)


def report(label: str, rooms: list[Classroom], used: dict[str, float]) -> None:
    minutes = sum(room.pupil_minutes for room in rooms)
    taken = [each * 1000 for room in rooms for tablet in room.tablets for each in tablet.latencies]
    cuts = quantiles(taken, n=100, method="inclusive")
    dealing = [room.dealing_seconds for room in rooms]
    cpu = ", ".join(f"{name} {seconds * 1000 / minutes:.1f}" for name, seconds in used.items())
    print(
        f"{label}: {len(rooms)} lessons, {minutes:.0f} pupil-minutes, {len(taken)} moves\n"
        f"  CPU a pupil-minute: {sum(used.values()) * 1000 / minutes:.1f} ms ({cpu})\n"
        f"  A move: p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f}, worst {max(taken):.0f}\n"
        f"  From Deal to every tablet: median {median(dealing):.2f} s, worst {max(dealing):.2f}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="+", choices=["default", "classic", "big_totals"])
    parser.add_argument(
        "--beside", type=Path, help="an installed checkout, to play its default too"
    )
    parser.add_argument("--lessons", type=int, default=3, help="of 28 pupils, on each server")
    parser.add_argument("--games", type=int, default=2)
    parser.add_argument("--lobby", type=float, default=60, help="seconds until Deal")
    parser.add_argument("--spread", type=float, default=60, help="seconds in which all begin")
    wanted = parser.parse_args()

    usual = Agenda(wanted.games, wanted.lobby)
    contenders = {
        kind: (ROOT, replace(usual, preset=None if kind == "default" else kind))
        for kind in wanted.kinds
    }
    if wanted.beside:
        contenders[f"default on {wanted.beside}"] = (wanted.beside.resolve(), usual)

    gc.disable()  # a pause in the crowd would be counted against the server
    with ExitStack() as stack:
        servers = {
            label: stack.enter_context(deployment(wanted.lessons * TABLES_A_CLASS, checkout=source))
            for label, (source, _plan) in contenders.items()
        }

        async def all_at_once() -> None:
            """So that a change in the machine's speed hits them all."""
            async with asyncio.TaskGroup() as days:
                for label, (_source, plan) in contenders.items():
                    days.create_task(school_day(label, servers[label], plan, wanted.spread))

        uvloop.run(all_at_once())
        for running in servers.values():
            assert "Traceback" not in running.server.log, running.server.log


if __name__ == "__main__":
    main()
