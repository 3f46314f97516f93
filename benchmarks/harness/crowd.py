"""Tables of four that play at a set rate, on any server for which there is a `Party`."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from random import Random

import aiohttp

from benchmarks.harness.server import IDLE_SECONDS

SETTING_UP_AT_ONCE = 4


class Party(ABC):
    """Four players who stay together, game after game."""

    moves_a_game = 40

    def __init__(self, http: aiohttp.ClientSession, seed: int) -> None:
        self.http, self.rng = http, Random(seed)
        self.news = asyncio.Event()  # set whenever any of the four hears something

    @abstractmethod
    async def sit_down(self) -> None:
        """Starts a new game, and returns once all four are connected to it."""

    @abstractmethod
    async def move(self) -> None:
        """Makes the next move, and returns once every seat has it."""

    @abstractmethod
    async def leave(self) -> None: ...

    @property
    @abstractmethod
    def finished(self) -> bool: ...

    async def until(self, holds: Callable[[], bool]) -> None:
        while not holds():
            self.news.clear()
            await self.news.wait()


class Crowd:
    def __init__(self, parties: Sequence[Party]) -> None:
        self.parties = parties
        self.moves = self.games = 0
        self.latencies: list[float] = []

    async def gather(self, *, stagger: bool = False) -> None:
        """Seats everyone. Staggered, the games are at all stages, and so end one by one."""
        room = asyncio.Semaphore(SETTING_UP_AT_ONCE)

        async def seat(party: Party) -> None:
            async with room:
                await party.sit_down()
                for _ in range(party.rng.randrange(party.moves_a_game) if stagger else 0):
                    await party.move()

        await asyncio.gather(*map(seat, self.parties))

    @asynccontextmanager
    async def playing(self, moves_a_second: float) -> AsyncIterator[None]:
        """Everyone plays while the block runs. On leaving it, moves under way are completed."""
        over = asyncio.Event()
        pause = len(self.parties) / moves_a_second

        async def play(party: Party) -> None:
            # By the clock, so that a slow server gets no fewer moves.
            due = time.perf_counter() + party.rng.uniform(0, pause)
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(due - time.perf_counter()):
                        await over.wait()
                if over.is_set():
                    return
                await self._step(party)
                if party.finished:
                    await party.sit_down()
                due = max(due, time.perf_counter() - pause) + party.rng.uniform(0.5, 1.5) * pause

        async with asyncio.TaskGroup() as group:
            for party in self.parties:
                group.create_task(play(party))
            yield
            over.set()

    async def _step(self, party: Party) -> None:
        began = time.perf_counter()
        await party.move()
        self.latencies.append(time.perf_counter() - began)
        self.moves += 1
        self.games += party.finished

    async def more_moves(self, count: int) -> None:
        wanted = self.moves + count
        while self.moves < wanted:  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    async def finish(self) -> None:
        async def play_out(party: Party) -> None:
            while not party.finished:
                await self._step(party)

        await asyncio.gather(*map(play_out, self.parties))

    async def leave(self) -> None:
        await asyncio.gather(*(party.leave() for party in self.parties))


def session() -> aiohttp.ClientSession:
    """Without a cookie jar, since it serves many pupils."""
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=IDLE_SECONDS),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=None, sock_read=60),
    )
