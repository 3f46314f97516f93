"""Things that go wrong during play, and the promise that must hold through all of them."""

import asyncio
import json
import signal
import time
from collections.abc import Callable, Sequence
from random import choice

import psutil

from benchmarks.harness.crowd import Crowd, session
from benchmarks.harness.deployments import Deployment
from benchmarks.harness.pupils import Pupils
from benchmarks.harness.waiting import eventually

Fault = Callable[[Deployment], None]

DOWN_SECONDS = 2
TINY_DISK = 64 * 1024
# Has every game analysed again, and strikes once the first batch is done and the next begun.
KILL_AT_WORK = """import os, time
finished = Table.objects.filter(status="finished")
finished.update(analysed_seq=0)
while not finished.exclude(analysed_seq=0).exists():
    time.sleep(0.01)
os.kill({}, 9)"""


def _wait_until_failing(running: Deployment, check: str) -> None:
    eventually(lambda: running.server.health()["checks"][check] == "failing")


def kill_the_server(running: Deployment) -> None:
    """Starting it again stands for the service manager."""
    running.server.stop(signal.SIGKILL)
    running.server.start()


def kill_a_web_process(running: Deployment) -> None:
    eventually(lambda: len(running.server.web_processes()) > 1)
    choice(running.server.web_processes()).kill()


def kill_the_worker_in_mid_task(running: Deployment) -> None:
    (worker,) = eventually(running.server.workers)
    assert running.server.run("shell", "--command", KILL_AT_WORK.format(worker.pid)).returncode == 0


def restart_redis_empty(running: Deployment) -> None:
    assert running.redis
    running.redis.stop()
    _wait_until_failing(running, "redis")
    time.sleep(DOWN_SECONDS)
    running.redis.start()


def restart_postgres(running: Deployment) -> None:
    assert running.postgres
    running.postgres.stop()
    _wait_until_failing(running, "database")
    time.sleep(DOWN_SECONDS)
    running.postgres.start()


def fill_the_disk(running: Deployment) -> None:
    """A limit on the size of files makes writes fail as they do on a full disk, also for root."""
    processes = [*running.server.web_processes(), *running.server.workers()]
    for process in processes:
        process.rlimit(psutil.RLIMIT_FSIZE, (TINY_DISK, psutil.RLIM_INFINITY))
    _wait_until_failing(running, "database")
    time.sleep(DOWN_SECONDS)
    for process in processes:
        process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))


async def play_through(running: Deployment, faults: Sequence[Fault], rate: float) -> list[Pupils]:
    """After each fault, every table must move again before the next one strikes."""
    async with session() as http:
        parties = running.parties(http)
        crowd = Crowd(parties)
        await crowd.gather(stagger=True)
        async with crowd.playing(rate):
            for fault in faults:
                await _every_table_moves(parties)
                await asyncio.to_thread(fault, running)
            await _every_table_moves(parties)
        async with asyncio.timeout(180):
            await crowd.finish()
        await crowd.leave()
    return parties


async def _every_table_moves(parties: Sequence[Pupils]) -> None:
    before = [len(party.acknowledged) for party in parties]
    async with asyncio.timeout(90):
        for party, count in zip(parties, before, strict=True):
            while len(party.acknowledged) == count:  # noqa: ASYNC110
                await asyncio.sleep(0.02)


def check_the_promise(running: Deployment, parties: Sequence[Pupils]) -> int:
    """Nothing lost or doubled, all games finished, the same figures. Returns the moves compared."""

    def has_settled() -> bool:
        health = running.server.health()
        return bool(health and health["status"] == "ok" and not health["job_backlog"])

    eventually(has_settled, seconds=120)
    found = json.loads(running.server.python("benchmarks.harness.audit"))
    acknowledged = [list(each) for party in parties for each in party.acknowledged]
    assert sorted(found["moves"]) == sorted(acknowledged)
    assert (found["unfinished"], found["unlike_their_log"]) == ([], [])
    assert found["figures"]
    assert not found["figures_unlike_a_rebuild"]
    assert {reason for party in parties for reason in party.refusals} <= {"unavailable"}
    return len(acknowledged)
