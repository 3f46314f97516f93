"""The long runs: a hundred kills, a thousand tablets reconnecting, and a ten-minute soak."""

import argparse
import asyncio
import signal
import time
from itertools import cycle, islice

import psycopg
import uvloop

from benchmarks.harness import faults
from benchmarks.harness.crowd import Crowd, session
from benchmarks.harness.deployments import Deployment, deployment

KILLS = 100
SOAK_MINUTES = 10
EMBEDDED = [faults.kill_the_server] * 4 + [faults.kill_the_worker_in_mid_task]
SHARED = [faults.kill_a_web_process] * 6 + [
    faults.kill_the_server,
    faults.kill_the_worker_in_mid_task,
    faults.restart_redis_empty,
    faults.restart_postgres,
]


def kills(shared: bool) -> None:
    """Half of the hundred. The other deployment has the other half."""
    with deployment(10, shared=shared, web_processes=1 + shared, past_games=150) as running:
        struck = list(islice(cycle(SHARED if shared else EMBEDDED), KILLS // 2))
        parties = uvloop.run(faults.play_through(running, struck, rate=60))
        moves = faults.check_the_promise(running, parties)
        print(f"{len(struck)} faults: all {moves} acknowledged moves are in the log, once each.")


async def reconnect(running: Deployment) -> None:
    async with session() as http:
        parties = running.parties(http)
        crowd, pupils = Crowd(parties), [pupil for party in parties for pupil in party.pupils]
        await crowd.gather()
        async with crowd.playing(125):
            await asyncio.sleep(5)
            await asyncio.to_thread(running.server.stop, signal.SIGKILL)
            killed_at = time.monotonic()
            await asyncio.to_thread(running.server.start)
            while min(pupil.heard_at for pupil in pupils) < killed_at:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            print(
                f"All {len(pupils)} were back {time.monotonic() - killed_at:.1f} s after the kill."
            )
        await crowd.finish()
        await crowd.leave()
    moves = faults.check_the_promise(running, parties)
    print(f"All {moves} acknowledged moves are in the log, once each.")


def database_connections(running: Deployment) -> int:
    if running.postgres is None:
        files = (f for process in running.server.web_processes() for f in process.open_files())
        return sum(file.path.endswith("-wal") for file in files)
    with psycopg.connect(running.postgres.url) as connection:
        ours = "SELECT 1 FROM pg_stat_activity WHERE application_name = 'schoolgames'"
        return len(connection.execute(ours).fetchall())


async def soak(running: Deployment) -> None:
    async with session() as http:
        crowd = running.crowd(http)
        await crowd.gather(stagger=True)
        async with crowd.playing(125):
            for minute in range(1, SOAK_MINUTES + 1):
                await asyncio.sleep(60)
                web, worker = running.server.web_processes(), running.server.workers()
                print(
                    f"Minute {minute}: {crowd.moves} moves; "
                    f"web {sum(p.memory_info().rss for p in web) / 1e6:.1f} MB, "
                    f"{sum(p.num_fds() for p in web)} files, "
                    f"{sum(p.num_threads() for p in web)} threads; "
                    f"worker {sum(p.memory_info().rss for p in worker) / 1e6:.1f} MB; "
                    f"{database_connections(running)} database connections",
                    flush=True,
                )
        await crowd.leave()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["kills", "reconnect", "soak"])
    parser.add_argument("deployment", choices=["embedded", "shared"])
    wanted = parser.parse_args()
    shared = wanted.deployment == "shared"
    if wanted.what == "kills":
        kills(shared)
        return
    with deployment(250, shared=shared, web_processes=1 + shared) as running:
        uvloop.run((soak if wanted.what == "soak" else reconnect)(running))


if __name__ == "__main__":
    main()
